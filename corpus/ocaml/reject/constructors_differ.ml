module M : sig
  type t = A | B of int
end = struct
  type t = A | B of string
end
