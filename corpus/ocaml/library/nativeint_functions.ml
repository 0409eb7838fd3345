open Nativeint

let () =
  List.iter (Printf.printf "%nd ")
    [ zero; one; minus_one; max_int; min_int; abs (-3n); neg 4n; add 1n 2n; sub 1n 2n; mul max_int 2n; div 7n (-2n);
      rem 7n (-2n); succ max_int; pred 0n; logand 6n 3n; logor 6n 3n; logxor 6n 3n; lognot 6n; shift_left 1n 62;
      shift_right (-8n) 1; shift_right_logical (-8n) 1; unsigned_div (-1n) 2n; unsigned_rem (-1n) 7n; min 1n 2n;
      max 1n 2n; of_int 5; of_float 2.7; of_int32 (-1l); of_string "0xffffffffffffffff"; Int64.to_nativeint 9L ];
  Printf.printf "\n%d %d %g %ld %s %Ld\n" size (to_int 3n) (to_float 3n) (to_int32 0x1_0000_0001n) (to_string (-5n)) (Int64.of_nativeint 1n);
  Printf.printf "%d %d %B %B %B\n" (compare 1n (-1n)) (unsigned_compare 1n (-1n)) (equal 1n 1n) (of_string_opt "x" = None) (unsigned_to_int (-1n) = None);
  match 2n with 1n -> () | 2n -> print_endline "two" | _ -> ()
