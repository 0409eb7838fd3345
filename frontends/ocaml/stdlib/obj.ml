(* Casts that the type checker does not see. *)

type t

external magic : 'a -> 'b = "%cast"
external repr : 'a -> t = "%cast"
external obj : t -> 'a = "%cast"
external is_int : t -> bool = "%value.immediate?"

let is_block (value : t) : bool = not (is_int value)
