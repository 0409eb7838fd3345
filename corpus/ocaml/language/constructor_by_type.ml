module Token = struct type t = End | Number of int | Pair of int * int end
let weigh (token : Token.t) = match token with End -> 0 | Number n -> n | Pair _ -> 9
let () = Printf.printf "%d %d %d\n" (weigh End) (weigh (Number 4)) (weigh (Pair (1, 2)))
