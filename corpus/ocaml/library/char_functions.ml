let attempt f =
  try ignore (f ()); print_endline "no exception" with e -> print_endline (Printexc.to_string e)

let () =
  String.iter
    (fun c -> Printf.printf "%s %d %C %C\n" (Char.escaped c) (Char.code c) (Char.uppercase_ascii c) (Char.lowercase c))
    "aZ'\"\\\n\000\201";
  Printf.printf "%d %b %c\n" (Char.compare 'a' 'z') (Char.equal 'a' 'a') (char_of_int 65);
  attempt (fun () -> Char.chr 256);
  attempt (fun () -> char_of_int (-1))
