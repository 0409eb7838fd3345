(* Repeats one operation on resident integers, waiting for each result: OPERATION LENGTH REPEATS. *)
let n = int_of_string Sys.argv.(2)
let xs = Par.init n (fun i -> i land 1023)
let limit = Par.get xs (n - 1) + (1 lsl 50)

let checked_add a b =
  let sum = a + b in
  assert (sum >= 0 && sum < limit);
  sum

let run k =
  match Sys.argv.(1) with
  | "map" -> Par.get (Par.map (fun x -> x + k) xs) 0
  | "reduce" -> Par.reduce ( + ) 0 xs
  | "scan" -> Par.get (Par.scan ( + ) 0 xs) (n - 1)
  | "checked-map" -> Par.get (Par.map (fun x -> checked_add x k) xs) 0
  | "checked-reduce" -> Par.reduce checked_add 0 xs
  | _ -> Par.get (Par.scan checked_add 0 xs) (n - 1)

let () =
  for _ = 1 to 2 do
    let last = ref 0 in
    for k = 1 to int_of_string Sys.argv.(3) do last := run k done;
    Printf.printf "%d\n%!" !last
  done
