let each parse show texts =
  List.iter (fun t -> print_string (try show (parse t) with Failure m -> m); print_char ' ') texts;
  print_newline ()

let () =
  each int_of_string string_of_int [ "0"; "-12"; "+7"; "1_000"; "0xFf"; "-0b101"; "0o17"; "0u12" ];
  each int_of_string string_of_int [ ""; "-"; "0x"; "_1"; " 1"; "1 "; "1.0"; "0b2" ];
  each int_of_string string_of_int
    [ "4611686018427387903"; "4611686018427387904"; "-4611686018427387904"; "0x7fffffffffffffff"; "0x8000000000000000" ];
  each float_of_string string_of_float [ "1"; "-.5"; "1_0.2_5"; "1e3"; " 2"; "0x1.8p1"; "inf"; "nan"; ""; "1e"; "2 " ];
  each Fun.id string_of_float [ 0.1; 100.; -0.; 1e15; 1e-7; 1. /. 3.; 123456789012. ];
  each bool_of_string string_of_bool [ "true"; "false" ];
  print_string (string_of_bool (int_of_string_opt "x" = None && float_of_string_opt "2" = Some 2.))
