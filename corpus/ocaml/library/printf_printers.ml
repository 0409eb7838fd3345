open Printf

let pair channel (a, b) = fprintf channel "(%d, %d)" a b
let log format = ksprintf (fun text -> print_endline ("log: " ^ text)) format

let () =
  printf "a %a b %t c\n" pair (1, 2) (fun channel -> output_string channel "t");
  print_endline (sprintf "%a|%t" (fun () -> string_of_int) 3 (fun () -> "t"));
  let buffer = Buffer.create 8 in
  bprintf buffer "%s %a" "in" Buffer.add_string "buffer";
  kbprintf (fun b -> print_endline (Buffer.contents b)) buffer " %d" 4;
  print_int (kfprintf (fun _ -> 7) stdout "%s " "k");
  ifprintf stdout "%d %a" 1 pair (0, 0);
  ikfprintf (fun _ -> print_endline " ignored") stdout "%s" "x";
  log "%d of %s" 1 "two";
  try ksprintf failwith "code %d" 5 with Failure message -> print_endline message
