module M = struct type t = A end
module N : sig type t = A end = M
let x : N.t = (M.A : M.t)
