module P = struct type t = { x : int } end
let known (p : P.t) = p.x
let unknown p = p.x
