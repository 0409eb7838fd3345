let () =
  at_exit (fun () -> print_endline "registered first");
  at_exit (fun () -> print_endline "registered last");
  print_string "end of the program, "
