let attempt f =
  try ignore (f ()); print_endline "no exception" with e -> print_endline (Printexc.to_string e)
let show list = print_endline (String.concat " " (List.map string_of_int list))

let () =
  let open Queue in
  let q = of_seq (List.to_seq [ 1; 2; 3 ]) in
  let other = copy q in
  let first = pop q in
  push 4 q;
  transfer q other;
  add 5 q;
  show ([ first; peek other; length other; fold ( - ) 0 other; take q ] @ List.of_seq (to_seq other));
  iter (fun n -> print_int n; if n = 1 then add 9 other) other;
  attempt (fun () -> peek q)

let () =
  let open Stack in
  let s = of_seq (List.to_seq [ 1; 2; 3 ]) in
  let other = copy s in
  let first = pop s in
  push 4 s;
  show ([ first; top s; length s; fold ( - ) 0 s ] @ List.of_seq (to_seq other));
  clear s;
  print_endline (string_of_bool (is_empty s && pop_opt s = None && top_opt other = Some 3));
  attempt (fun () -> pop s)
