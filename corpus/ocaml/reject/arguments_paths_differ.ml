module Down = struct type t = int let compare a b = compare b a end
module A = Set.Make (Int)
module B = Set.Make (Down)
let both = A.union A.empty B.empty
