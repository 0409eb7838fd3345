let () =
  let value = lazy (print_string "once "; 21) in
  print_string "before ";
  print_int (Lazy.force value + Lazy.force value)
