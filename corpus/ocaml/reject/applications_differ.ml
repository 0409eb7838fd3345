module A = Set.Make (struct type t = int let compare = compare end)
module B = Set.Make (struct type t = int let compare = compare end)
let both = A.union A.empty B.empty
