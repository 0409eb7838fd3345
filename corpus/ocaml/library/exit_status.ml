let () =
  at_exit (fun () -> print_string "once");
  print_string "unflushed, ";
  ignore (exit 3);
  print_string "unreachable"
