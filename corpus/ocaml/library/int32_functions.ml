let attempt f =
  try ignore (f ()); print_endline "no exception" with e -> print_endline (Printexc.to_string e)

open Int32

let show list = print_endline (String.concat " " (List.map to_string list))

let () =
  show [ succ max_int; pred min_int; mul max_int 3l; div min_int minus_one; rem (-7l) 2l; abs min_int ];
  show [ unsigned_div (-1l) 10l; unsigned_rem (-1l) 10l; lognot 5l; logxor 6l (logor 1l (logand 6l 3l)) ];
  show [ shift_left one 31; shift_right (-8l) 1; shift_right_logical (-8l) 1; min 1l (-1l); max 1l 2l ];
  show [ of_int Stdlib.max_int; of_float (-2.9); of_string "0xFFFFFFFF"; of_string (to_string min_int) ];
  let floats = [ 1.; -0.1; 0.; 1e-40; infinity ] in
  show (List.map bits_of_float floats);
  List.iter (fun x -> Printf.printf "%h " (float_of_bits (bits_of_float x))) floats;
  Printf.printf "%d %d %d %g\n" (compare (-1l) 1l) (unsigned_compare (-1l) 1l) (to_int min_int) (to_float max_int);
  Printf.printf "%b %b\n" (unsigned_to_int (-1l) = None) (of_string_opt "2147483648" = None);
  attempt (fun () -> of_string "9223372036854775808");
  attempt (fun () -> div one zero)
