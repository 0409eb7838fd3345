module type S = sig type t val x : t end
module M : S with type t := int = struct let x = 1 end
type u = M.t
