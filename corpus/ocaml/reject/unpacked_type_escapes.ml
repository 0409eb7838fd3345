module type S = sig type t val x : t end
let leak (module M : S) = M.x
