type tree = Leaf | Node of { left : tree; mutable value : int; right : tree }
exception Bad of { code : int }
let rec sum = function Leaf -> 0 | Node { left; value; right } -> sum left + value + sum right
let bump = function Leaf -> Leaf | Node n -> n.value <- n.value + 1; Node n
let prune = function Node ({ value = 0; _ } as n) -> n.left | Node n -> Node { n with left = Leaf } | t -> t
let one value = Node { left = Leaf; value; right = Leaf }
let () =
  let t = Node { left = one 1; value = 10; right = one 100 } in
  ignore (bump t);
  Printf.printf "%d %d\n" (sum t) (sum (prune t));
  try raise (Bad { code = 7 }) with Bad { code } -> print_int code
