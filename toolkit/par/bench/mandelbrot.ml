(* Sums the escape depths of a 4096 by 4096 picture: LIMIT REPEATS. *)
let limit = int_of_string Sys.argv.(1)

let escape cx cy =
  let rec go x y n =
    if n = limit || (x *. x) +. (y *. y) > 4.0 then n
    else go ((x *. x) -. (y *. y) +. cx) ((2.0 *. x *. y) +. cy) (n + 1)
  in
  go 0.0 0.0 0

let () =
  let side = 4096 in
  let at i = float_of_int i /. 2048.0 in
  for _ = 1 to int_of_string Sys.argv.(2) do
    let depths = Par.init (side * side) (fun i -> escape (at (i mod side) -. 1.5) (at (i / side) -. 1.0)) in
    Printf.printf "%d\n%!" (Par.reduce ( + ) 0 depths)
  done
