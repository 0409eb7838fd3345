module type S = sig
  type t
  type t
end
