let rec take n = function x :: rest when n > 0 -> print_int x; take (n - 1) rest | _ -> print_newline ()
let rec ones = 1 :: ones
let rec odd = 1 :: 3 :: even and even = 2 :: odd
let () = take 3 ones; take 7 odd

type node = { value : int; mutable before : node; after : node }

let ring value = let rec node = { value; before = node; after = node } in node
let copy old = let rec node = { old with after = node } in node
let () = Printf.printf "%d %b\n" (ring 4).before.after.value (let n = copy (ring 5) in n.after == n)

type value = Int of int | Closure of string * (string * value) list

let extend name env = let rec inner = (name, Closure ("x", inner)) :: env in inner

let () =
  let env = extend "f" [ ("n", Int 1) ] in
  match List.assoc "f" env with Closure (_, own) -> Printf.printf "%b\n" (own == env) | Int _ -> ()

type state = { step : int -> int; exits : state array }

module Machine (X : sig val limit : int end) = struct
  let rec start = { step; exits = [| start; stop |] }
  and stop = { step = Fun.id; exits = [||] }
  and step n = if n < X.limit then start.exits.(0).step (n + 1) else start.exits.(1).step n
end

module M = Machine (struct let limit = 3 end)

let () = Printf.printf "%d\n" (M.start.step 0)
