(* What an operator may do: loops, local references, helpers, options, records and captured data. *)
type range = { low : float; high : float }

let rec gcd a b = if b = 0 then a else gcd b (a mod b)

let steps n =
  let count = ref 0 and x = ref n in
  while !x <> 1 do
    x := if !x land 1 = 0 then !x / 2 else (3 * !x) + 1;
    incr count
  done;
  !count

let halve n = if n mod 2 = 0 then Some (n / 2) else None
let weights = Array.init 40 (fun i -> (i * i, float_of_int i))
let text = "parallel arrays"

let () =
  let xs = Par.init 20_000 (fun i -> 6 * steps (i + 2)) in
  Printf.printf "%d %d\n" (Par.reduce gcd 0 xs) (Par.get (Par.scan gcd 0 xs) 19_999);
  let ranges =
    Par.map
      (fun x ->
        let square, weight = weights.(x mod 40) in
        let y = match halve (x / 6) with Some half -> half + square | None -> -Char.code text.[x mod 15] in
        { low = float_of_int y *. weight; high = sqrt weight })
      xs
  in
  let widen a b = { low = min a.low b.low; high = max a.high b.high } in
  let all = Par.reduce widen { low = infinity; high = neg_infinity } ranges in
  Printf.printf "%.17g %.17g\n" all.low all.high;
  (* One element goes round far more often than any driver lets a lane. *)
  let long = Par.init 3 (fun i -> let sum = ref 0 in for k = 1 to i * 40_000 do sum := (!sum * 31) + k done; !sum) in
  Array.iter (Printf.printf "%d ") (Par.to_array long);
  let keys = Par.of_array (Array.init 20_000 (fun i -> (i mod 6) - 1)) in
  let show bins = print_newline (); Array.iter (Printf.printf "%d ") (Par.to_array bins) in
  show (Par.hist max 0 4 keys xs);
  show (Par.hist gcd 0 4 keys xs);
  print_newline ()
