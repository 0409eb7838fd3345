type shape = Point | Circle of float | Rect of float * float | Boxed of (float * float)
let area = function
  | Point -> 0.
  | Circle r -> 3. *. r *. r
  | Rect (w, h) -> w *. h
  | Boxed pair -> fst pair *. snd pair
let is_rect = function Rect _ | Boxed _ -> true | Point | Circle _ -> false
let () =
  let pair = (2., 5.) in
  [ Point; Circle 1.; Rect (2., 3.); Boxed pair; Boxed (1., 1.) ]
  |> List.iter (fun s -> Printf.printf "%g %b\n" (area s) (is_rect s))

type row = [] | ( :: ) of string * row
let rec show = function [] -> "." | s :: rest -> s ^ show rest
let () = print_endline (show [ "a"; "b" ]); print_int (List.length [ 1; 2; 3 ])
