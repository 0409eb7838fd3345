module type S = sig val x : int end
module type T = sig val y : int end
let f (module M : S) = M.x
let n = f (module struct let y = 1 end : T)
