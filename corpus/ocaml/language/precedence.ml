let r = ref (0, 0) and n = ref 0 and a = [| 0 |]
let () =
  r := 1, 2;
  if true then n := 1 else n := 2; print_int !n;
  if false then a.(0) <- 5; print_int a.(0);
  if true then if false then print_int 1 else print_int 2;
  let x, y = if true then 1, 2 else 3, 4 in
  print_int (x + y + 1 + if false then 10 else 20 + 100);
  print_int (2 * match fst !r with 1 -> 3 + 4 | _ -> 0);
  print_int (List.length (1 :: [ 2 ] @ 3 :: []));
  print_int (10 - 3 - 2 + - 1 * - succ 1);
  print_string (string_of_bool (not true || 1 < 2 = true && "a" ^ "b" = "ab"));
  (match 1, 2 with 0, _ | _, 2 as p -> print_int (fst p) | _ -> ());
  print_int (List.length [ (fun () -> ()); fun () -> print_int 1; print_int 2 ])
