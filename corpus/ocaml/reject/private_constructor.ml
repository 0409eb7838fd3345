module M : sig type t = private A end = struct type t = A end
let is_a = function M.A -> true
let a = M.A
