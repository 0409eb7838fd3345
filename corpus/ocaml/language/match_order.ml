(* A tuple that is matched at once is the only one whose parts go from left to right. *)
let say text value = print_string text; value
let done_ () = print_newline ()

let () = match say "a" 1, 0, say "b" 2, say "c" 3 with 1, _, _, _ -> done_ () | _ -> ()
let () = match say "a" 1, say "b" 2 with whole -> ignore whole; done_ ()
let () = match (say "a" 1, say "b" 2 : int * int) with _, _ -> done_ ()
let () = match (say "a" 1, say "b" 2), say "c" 3 with (_, _), _ -> done_ ()
let () = match say "a" 1, say "b" 2 with _, _ -> done_ () | exception Exit -> ()
let () = let _a, _b = say "a" 1, say "b" 2 in done_ ()

let () =
  let cell = ref 0 in
  match !cell, (incr cell; !cell) with before, after -> Printf.printf "%d %d\n" before after

type first = Same of int | Other
type second = Same of int

let () = match (Same (say "a" 1), say "b" 2 : first * _) with (Other | Same _), _ -> done_ ()
