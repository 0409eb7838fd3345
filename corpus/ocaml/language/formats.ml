let twice format = Printf.printf format 1; Printf.printf format 2
let named : (string -> unit, out_channel, unit) format = "<%s>"
let pair channel (a, b) = Printf.fprintf channel "(%d, %d)" a b
let () =
  twice "[%d]";
  Printf.printf named "x";
  Printf.printf (if true then "%c" else "%C") 'c';
  Printf.printf "%a %t %*d %.*f %%\n" pair (1, 2) (fun channel -> output_string channel "t") 4 7 2 0.5;
  print_endline "%d stays a string, as does %z"
