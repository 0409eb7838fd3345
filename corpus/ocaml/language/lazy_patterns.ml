(* A lazy pattern forces its value when it is tried. *)
type 'a cell = Nil | Cons of 'a * 'a cell Lazy.t

let rec from n = lazy (print_int n; Cons (n, from (n + 1)))
let rec take n (lazy cell) = match cell with Cons (x, rest) when n > 1 -> x :: take (n - 1) rest | Cons (x, _) -> [ x ] | Nil -> []
let second = function lazy (Cons (_, lazy (Cons (x, _)))) when x > 0 -> x | lazy _ -> -1

let () = Printf.printf " %d" (List.length (take 3 (from 1))); Printf.printf " %d" (second (from 5)); Printf.printf " %d %d\n" (second (lazy Nil)) __LINE__
