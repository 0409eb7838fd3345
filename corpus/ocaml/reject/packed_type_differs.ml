module type S = sig type t end
let m = (module struct type t = int end : S with type t = string)
