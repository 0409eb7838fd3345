let () =
  at_exit (fun () -> print_string "farewell");
  print_string "unflushed, ";
  failwith "the end"
