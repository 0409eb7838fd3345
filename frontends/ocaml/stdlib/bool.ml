(* Truth values. *)

type t = bool

let not = not
let equal (a : bool) b = a == b
let compare (a : bool) b = compare_ints__ a b
let to_int b = if b then 1 else 0
let to_float b = if b then 1. else 0.
let to_string = string_of_bool
