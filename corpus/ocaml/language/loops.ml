let () =
  for i = (print_string "from "; 1) to (print_string "to "; 3) do print_int i done;
  for i = 3 downto 1 do print_int i done;
  for _ = 1 to 0 do print_string "never" done;
  for _ = max_int - 1 to max_int do print_char '+' done;
  for _ = min_int + 1 downto min_int do print_char '-' done;
  let thunks = ref [] in
  for i = 1 to 3 do thunks := (fun () -> i) :: !thunks done;
  List.iter (fun f -> print_int (f ())) !thunks;
  let n = ref 0 in
  while !n < 3 do incr n; if !n = 2 then print_char '!' done;
  print_int !n
