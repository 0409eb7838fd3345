module type S = sig val x : int end
let m = (module struct let x = "" end : S)
