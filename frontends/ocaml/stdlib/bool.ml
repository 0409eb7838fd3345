(* Truth values. *)

type t = bool

let not : bool -> bool = not
let ( && ) : bool -> bool -> bool = ( && )
let ( || ) : bool -> bool -> bool = ( || )
let equal (a : bool) (b : bool) : bool = a == b
let compare (a : bool) (b : bool) : int = compare_ints__ a b
let to_int (b : bool) : int = if b then 1 else 0
let to_float (b : bool) : float = if b then 1. else 0.
let to_string : bool -> string = string_of_bool
