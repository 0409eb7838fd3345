let attempt f =
  try ignore (f ()); print_endline "no exception" with e -> print_endline (Printexc.to_string e)

let () =
  let open Buffer in
  let b = create 1 in
  add_string b "hello";
  add_char b ' ';
  add_substring b "a world" 2 5;
  add_buffer b b;
  Printf.printf "%s %d %c %s\n" (contents b) (length b) (nth b 4) (sub b 6 3);
  truncate b 2;
  add_seq b (String.to_seq "y ");
  add_substitute b String.uppercase_ascii "$a-${b{c}}-$(d) \\$e \\f\n";
  output_buffer stdout b;
  reset b;
  attempt (fun () -> nth b 0);
  attempt (fun () -> sub b 0 1);
  attempt (fun () -> truncate b 1);
  attempt (fun () -> add_substring b "" 0 1);
  attempt (fun () -> add_substitute b Fun.id "${open")
