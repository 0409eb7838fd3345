let attempt f =
  try ignore (f ()); print_endline "no exception" with e -> print_endline (Printexc.to_string e)
let show list = print_endline (String.concat " " (List.map string_of_int list))

let quoted = List.iter (Printf.printf "%S\n")
let s = "hello, world"

let () =
  let open String in
  quoted [ make 2 'x'; init 3 (fun i -> s.[2 * i]); sub s 7 5; concat "--" [ "a"; ""; "b" ]; cat s empty ];
  quoted (split_on_char ',' ",a,,b" @ split_on_char ',' "");
  quoted [ trim " \t a b\n"; trim "  "; escaped "\"'\\\b\127\200"; of_seq (to_seq s) ];
  quoted [ uppercase_ascii s; lowercase_ascii "AbC\201"; capitalize_ascii s; uncapitalize_ascii "" ];
  quoted [ uppercase "a\233\247"; mapi (fun i c -> if i mod 2 = 0 then c else '_') s ];
  show [ index s 'o'; rindex s 'o'; index_from s 5 'o'; rindex_from s 7 'o'; compare "a" "ab"; compare "b" "ab" ];
  show [ fold_left (fun n c -> Char.code c - n) 0 s; fold_right (fun c n -> Char.code c - n) s 0 ];
  show (List.map Bool.to_int [ contains s 'w'; contains_from s 12 'd'; rcontains_from s 0 'h'; equal s s ]);
  show (List.map Bool.to_int [ index_opt s 'z' = None; rindex_opt "" 'z' = None; exists (( = ) ',') s ]);
  attempt (fun () -> s.[12]);
  attempt (fun () -> sub s 10 3);
  attempt (fun () -> make (-1) 'x');
  attempt (fun () -> index s 'z');
  attempt (fun () -> index_from s 13 'z');
  attempt (fun () -> rindex_from_opt s 12 'z');
  attempt (fun () -> rcontains_from s (-1) 'z')
