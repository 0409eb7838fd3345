let attempt f =
  try ignore (f ()); print_endline "no exception" with e -> print_endline (Printexc.to_string e)
let show list = print_endline (String.concat " " (List.map string_of_int list))

let () =
  show [ max_int + 1; abs min_int; -7 / 2; -7 mod 2; min_int / -1; succ 1; pred 1; ~+3 ];
  show [ 6 land 3; 6 lor 3; 6 lxor 3; lnot 6; 1 lsl 62; -8 asr 1; -8 lsr 60 ];
  show [ truncate 2.9; truncate (-2.9); int_of_float 1e18; Int.of_float (float 7) ];
  show Int.[ add one minus_one; rem 7 3; shift_left 1 4; compare 5 2; min 1 2; max 1 2; neg (abs 3) ];
  show [ Bool.compare false true; Bool.to_int (Bool.not false); Unit.compare () () ];
  attempt (fun () -> 1 / 0);
  attempt (fun () -> Int.rem 1 0)
