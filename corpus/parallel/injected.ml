(* Seeded runs, each with a failure at a random place and then an operation that must be right.
   The arguments are the number of runs and the greatest length. *)
exception Element of int
exception Operand

let argument n default = if Array.length Sys.argv > n then int_of_string Sys.argv.(n) else default
let runs = argument 1 40
let longest = argument 2 9000
let seed = ref 2026

let random bound =
  seed := (!seed * 2862933555777941757) + 3037000493;
  (!seed lsr 24) mod bound

let add a b = if a < 0 || b < 0 then raise Operand else a + b
let merge (count, sum) (count', sum') = (add count count', sum + sum')

(* Ones, but for [bad] at [first] and every [gap] places after it. Zero raises. *)
let ones n first gap bad =
  Par.init n (fun i -> if i < first || (i - first) mod gap <> 0 then 1 else if bad = 0 then raise (Element i) else bad)

let total kind n xs =
  let keys () = Par.init n (fun i -> i mod 3) in
  match kind with
  | 0 -> Par.get (Par.scan add 0 xs) (n - 1)
  | 1 -> Par.reduce add 0 xs
  | 2 -> Array.fold_left ( + ) 0 (Par.to_array (Par.hist add 0 3 (keys ()) xs))
  | _ ->
    let bins = Par.hist merge (0, 0) 3 (keys ()) (Par.map (fun x -> (x, 2)) xs) in
    Array.fold_left (fun all (count, sum) -> all + sum - count) 0 (Par.to_array bins)

let () =
  let kept = Par.scan add 0 (ones 1000 1000 1 1) and wrong = ref 0 in
  for _ = 1 to runs do
    let n = 1 + random longest and kind = random 4 and bad = if random 3 = 0 then 0 else -1 in
    let near = random (min n 100) in
    let first = match random 3 with 0 -> near | 1 -> random n | _ -> n - 1 - near in
    let gap = if random 4 = 0 then 1 + random 3 else n in
    (match total kind n (ones n first gap bad) with
     | _ -> incr wrong
     | exception Element i -> if bad <> 0 || i <> first then incr wrong
     | exception Operand -> if bad = 0 then incr wrong);
    if total (random 4) n (ones n n 1 1) <> n then incr wrong
  done;
  Printf.printf "%d runs, %d wrong, %d kept\n" runs !wrong (Par.reduce add 0 kept)
