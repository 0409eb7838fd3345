module M : sig
  type t = string
end = struct
  type t = int
end
