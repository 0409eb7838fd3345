(* Arithmetic at its edges, which a driver must not be allowed to approximate. *)
let ints = [| 0; 1; -1; 7; -7; 63; 1 lsl 32; (1 lsl 53) + 1; max_int; min_int |]
let floats = [| 0.; -0.; 0.1; -2.5; 3.; 1e-310; 1e300; 1.0000000001; infinity; nan |]
let bits x = if x <> x then 0L else Int64.bits_of_float x

let of_ints i =
  let a = ints.(i / 10) and b = ints.(i mod 10) in
  let d = if b = 0 then 3 else b in
  (a * b, a / d, a mod d, (a lsl (b land 31)) + (a lsr (b land 31)) - (a asr 3), float_of_int a)

let of_floats i =
  let x = floats.(i / 10) and y = floats.(i mod 10) in
  ((x *. x) -. (y *. y), x /. y, sqrt x, floor x, ceil y, (x < y, x >= y, x = y))

let () =
  Par.to_array (Par.init 100 of_ints)
  |> Array.iteri (fun i result -> if result <> of_ints i then Printf.printf "integers %d\n" i);
  let exactly (a, b, c, d, e, tests) = (List.map bits [ a; b; c; d; e ], tests) in
  Par.to_array (Par.init 100 of_floats)
  |> Array.iteri (fun i result -> if exactly result <> exactly (of_floats i) then Printf.printf "floats %d\n" i);
  let of_index i = (i > 20, i < 20, i > -5, 100 / (i + 1), (if i < 10 then ints.(i) else ints.(3)), "abc".[1]) in
  Par.to_array (Par.init 100 of_index)
  |> Array.iteri (fun i result -> if result <> of_index i then Printf.printf "index %d\n" i);
  print_endline "compared"
