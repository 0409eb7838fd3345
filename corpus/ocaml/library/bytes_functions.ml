let attempt f =
  try ignore (f ()); print_endline "no exception" with e -> print_endline (Printexc.to_string e)

let quoted b = Printf.printf "%S\n" (Bytes.to_string b)

let () =
  let open Bytes in
  let b = of_string "abcdef" in
  let before = to_string b and copies = [ copy b; escaped b; trim b; cat b empty; concat empty [ b ] ] in
  set b 0 'A';
  fill b 1 2 '-';
  blit b 3 b 4 2;
  blit_string "xyz" 2 b 3 1;
  print_endline before;
  List.iter quoted ((b :: copies) @ [ sub b 1 3; extend b (-1) (-2); uppercase_ascii b ] @ split_on_char '-' b);
  Printf.printf "%d %d %s\n" (index b 'z') (compare b empty) (sub_string (extend b 2 1) 2 6);
  attempt (fun () -> blit b 0 b 1 6);
  attempt (fun () -> blit_string "" 0 b 0 1);
  attempt (fun () -> fill b 6 1 'x');
  attempt (fun () -> create (-1))
