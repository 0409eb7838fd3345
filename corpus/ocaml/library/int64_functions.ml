let attempt f =
  try ignore (f ()); print_endline "no exception" with e -> print_endline (Printexc.to_string e)

open Int64

let show list = print_endline (String.concat " " (List.map to_string list))

let () =
  show [ succ max_int; pred min_int; mul max_int 3L; div min_int minus_one; rem (-7L) 2L; abs min_int ];
  show [ unsigned_div (-1L) 10L; unsigned_rem (-1L) 10L; lognot 5L; logxor 6L (logor 1L (logand 6L 3L)) ];
  show [ shift_left one 63; shift_right (-8L) 1; shift_right_logical (-8L) 1; min 1L (-1L); max 1L 2L ];
  show [ of_int Stdlib.max_int; of_float (-2.9); of_string "0xFFFFFFFF"; of_string (to_string min_int) ];
  let floats = [ 1.; -0.1; 0.; 1e-40; infinity ] in
  show (List.map bits_of_float floats);
  List.iter (fun x -> Printf.printf "%h " (float_of_bits (bits_of_float x))) floats;
  Printf.printf "%d %d %d %g\n" (compare (-1L) 1L) (unsigned_compare (-1L) 1L) (to_int min_int) (to_float max_int);
  Printf.printf "%b %b\n" (unsigned_to_int (-1L) = None) (of_string_opt "2147483648" = None);
  attempt (fun () -> of_string "9223372036854775808");
  attempt (fun () -> div one zero)
