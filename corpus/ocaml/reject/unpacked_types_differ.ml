module type S = sig type t val x : t val show : t -> string end
let mix (module A : S) (module B : S) =
  A.show B.x
