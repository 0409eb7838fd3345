module type S = sig type t end
let chosen = ref (module Int : S)
module F (X : sig end) = (val !chosen : S)
