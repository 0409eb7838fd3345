(* What a kernel cannot do runs on the CPU, once and in order. *)
let rec fib n = if n < 2 then n else fib (n - 1) + fib (n - 2)

let () =
  let xs = Par.init 4 (fun i -> if i > 1 then print_int i; i) in
  print_endline (Par.reduce ( ^ ) "" (Par.map string_of_int xs));
  let cells = Par.init 2 ref in
  incr (Par.get cells 1);
  Printf.printf "%d %d\n" !(Par.get cells 1) (Par.get (Par.init 12 fib) 11)
