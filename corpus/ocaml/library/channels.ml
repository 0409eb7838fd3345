let attempt f =
  try ignore (f ()); print_endline "no exception" with e -> print_endline (Printexc.to_string e)

let () =
  let count = read_int () in
  let scale = read_float () in
  print_float (float count *. scale);
  print_char (input_char stdin);
  print_endline (really_input_string stdin 3);
  (try while true do Printf.printf "%S\n" (read_line ()) done with End_of_file -> ());
  attempt (fun () -> input_char stdin);
  print_int (input stdin (Bytes.create 4) 0 4);
  output_substring stdout "a part" 1 5;
  output_binary_int stdout 0x2061620A;
  attempt (fun () -> output_substring stdout "" 0 1);
  close_in stdin;
  attempt read_line
