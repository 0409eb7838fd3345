let () =
  let once = Lazy.from_fun (fun () -> print_endline "computed"; 20) in
  let next = Lazy.map succ once in
  print_endline "nothing yet";
  print_int (Lazy.force next + Lazy.force once + Lazy.force (Lazy.from_val 1));
  let knot = ref (lazy 0) in
  knot := lazy (Lazy.force !knot);
  try print_int (Lazy.force !knot) with Lazy.Undefined as e -> print_string (Printexc.to_string e)
