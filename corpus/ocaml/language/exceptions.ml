exception Empty
exception Pair of int * string
exception Same = Empty
let attempt f = try f () with Same -> "empty" | Pair (n, s) when n > 0 -> s | Failure m -> m
let () =
  print_endline (attempt (fun () -> raise Empty));
  print_endline (attempt (fun () -> raise (Pair (1, "pair"))));
  print_endline (try attempt (fun () -> raise (Pair (0, ""))) with Pair _ -> "passed on");
  print_endline (try string_of_int (1 / 0) with Division_by_zero -> "zero");
  (try assert (1 > 2) with Assert_failure (_, line, column) -> Printf.printf "%d:%d\n" line column);
  (try print_string (assert false) with Assert_failure _ -> print_endline "false");
  try print_int ((function [@warning "-8"] 0 -> 0) 1)
  with Match_failure (_, line, column) -> Printf.printf "%d:%d\n" line column
