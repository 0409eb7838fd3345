(* The result of a call is polymorphic in what it can only give out. *)
type 'a stream = Done | More of 'a * (unit -> 'a stream)

let empty = List.rev []
let nothing = Fun.id Done
let is_done = function Done -> true | More _ -> false

let () =
  Printf.printf "%d %d\n" (List.length (1 :: empty)) (List.length ("a" :: "b" :: empty));
  Printf.printf "%b %b\n" (is_done (More (1, fun () -> nothing))) (is_done (nothing : string stream))
