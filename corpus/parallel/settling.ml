(* A queued failure is raised before any effect, inside its own handler, and in the program's order. *)
exception At of int

let failing at = Par.init 5000 (fun i -> if i >= at then raise (At i) else i)
let report f = try f (); print_endline "passed" with At i -> Printf.printf "at %d\n" i

let () =
  let earlier = Par.map succ (failing 5000) in
  report (fun () -> ignore (failing 7));
  report (fun () -> ignore (failing 8); print_endline "too late");
  report (fun () -> ignore (failing 9); raise (At (-1)));
  report (fun () -> let first = failing 4000 in let second = failing 3 in ignore (Par.get second 0 + Par.length first));
  report (fun () -> ignore (failing 10); try ignore (failing 5000) with At _ -> print_endline "the wrong handler");
  let written = ref 0 in
  report (fun () -> ignore (failing 11); incr written);
  let delayed = lazy (failing 12) in
  report (fun () -> ignore (Lazy.force delayed));
  report (fun () -> ignore (Lazy.force delayed));
  (* An element that never ends comes after one that fails. *)
  let rec spin n = if n = 0 then 0 else spin (n lor 1) in
  report (fun () -> ignore (Par.init 500 (fun i -> if i = 13 then raise (At i) else spin (i / 20))));
  Printf.printf "%d %d\n" !written (Par.get earlier 4999)
