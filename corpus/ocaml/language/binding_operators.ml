let ( let* ) = Option.bind
let ( let+ ) o f = Option.map f o
let ( and+ ) a b = match a, b with Some a, Some b -> Some (a, b) | _ -> None
let sum a b c =
  let* a in
  let+ x = b and+ y, z = c and+ w = Some 1000 in
  a + x + y + z + w
let show o = print_endline (match o with Some n -> string_of_int n | None -> "none")
let () = show (sum (Some 1) (Some 20) (Some (100, 200))); show (sum (Some 1) None (Some (0, 0)))
