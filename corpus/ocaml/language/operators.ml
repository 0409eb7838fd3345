let ( +! ) a b = (a * 10) + b
let ( ^^^ ) a b = "(" ^ a ^ b ^ ")"
let ( **> ) a b = a - b
let ( !! ) r = !r * 2
let ( ~~ ) n = n + 1
let ( #+ ) a b = a * b
let trace name value = print_string name; value
let () =
  Printf.printf "%d %s %d\n" (1 +! 2 +! 3 * 2) ("a" ^^^ "b" ^^^ "c") (9 **> 4 **> 1);
  Printf.printf "%d %d %d\n" !!(ref 4) ~~1 (succ 2 #+ 3);
  Printf.printf "%d %d %d %g %g\n" (- 2 * 3) (1 lsl 2 lsl 1) (7 land 3 + 1) (-. 2. ** 2.) (- (1.5));
  ignore (trace "a" false && trace "b" true || trace "c" true || trace "d" true);
  ignore (( && ) (trace "e" false) (trace "f" true));
  trace "g" 1 |> trace "h" succ |> print_int;
  print_int @@ List.fold_left ( * ) 1 @@ [ 2; 3 ];
  let ( && ) a b = a + b and ( ~- ) n = n * 100 in
  let three = 3 in
  print_int (1 && -three)
