let () =
  let print e = print_endline (Printexc.to_string e) in
  List.iter print [ Not_found; Exit; Failure "a \"b\""; Stack_overflow; Out_of_memory; Queue.Empty ];
  List.iter print [ Match_failure ("f.ml", 1, 2); Assert_failure ("f.ml", 3, 4); Fun.Finally_raised (Failure "") ];
  Printexc.register_printer (function Failure text -> Some ("failed: " ^ text) | _ -> None);
  Printexc.register_printer (fun _ -> raise Exit);
  List.iter print [ Failure "x"; End_of_file ]
