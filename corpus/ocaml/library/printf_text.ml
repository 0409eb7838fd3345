let () =
  Printf.printf "[%s][%5s][%-5s][%2s][%*s][%S][%7S]\n" "a" "b" "c" "long" 3 "d" "\"\n" "e";
  Printf.printf "[%c][%C][%b][%6B][100%%][%@][a%,b][@[x@]]%!\n" 'a' '\'' true false;
  Printf.printf ("%d" ^^ " and %s\n") 1 "two";
  print_endline (string_of_format (Pervasives.format_of_string "%5d"));
  Printf.eprintf "%s\n" "not on standard output"
