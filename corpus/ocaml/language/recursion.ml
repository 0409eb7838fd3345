let rec even n = n = 0 || odd (n - 1)
and odd n = n <> 0 && even (n - 1)

type 'a stream = Cons of 'a * 'a stream Lazy.t
let rec ones = Cons (1, lazy ones)
let rec take n (Cons (x, rest)) = if n = 0 then [] else x :: take (n - 1) (Lazy.force rest)

let rec counted =
  let calls = ref 0 in
  fun n -> incr calls; if n = 0 then !calls else counted (n - 1)

type 'a nested = Flat of 'a | Deep of ('a * 'a) nested
let rec depth : 'a. 'a nested -> int = function Flat _ -> 0 | Deep n -> 1 + depth n
let rec size : type a. a nested -> int = fun (n : a nested) ->
  match n with Flat _ -> 1 | Deep n -> 2 * size n

let () =
  let rec ping n = if n = 0 then "ping" else pong (n - 1) and pong n = ping n in
  let same : 'a. 'a -> 'a = fun v -> v in
  let tree = Deep (Deep (Flat ((1, 2), (3, 4)))) in
  Printf.printf "%b %d %d %d %d %s\n" (even 10) (List.length (take 3 ones)) (counted 4)
    (depth tree) (same (size tree)) (same (ping 3))
