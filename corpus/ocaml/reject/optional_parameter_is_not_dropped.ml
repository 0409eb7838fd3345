module M : sig
  val f : int -> int
end = struct
  let f ?(by = 1) x = x + by
end
