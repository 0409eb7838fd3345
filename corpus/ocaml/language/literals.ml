(* Comments (* nest *), and hold "strings *)" and '"'. *)
let () =
  List.iter (Printf.printf "%d ") [ 1_000; 0xFF; 0o17; 0b101; -0x1; 0x7fff_ffff_ffff_ffff; -4611686018427387904 ];
  List.iter (Printf.printf "%g ") [ 1.; 1e3; 1.5E-2; 0x1.8p1; 1_0.2_5; -0.; +2. ];
  Printf.printf "%ld %Ld\n" 0xffff_ffffl (-9223372036854775808L);
  List.iter (fun c -> print_int (Char.code c); print_char ' ') [ '\\'; '\''; '"'; '\065'; '\x41'; '\o101'; '\b'; '\ ' ];
  Printf.printf "%S\n" "tab\t\"(*\" \u{e9} é \
                        joined \q 100%";
  print_endline {|raw \n "|};
  print_endline {id|a |} b|id}
