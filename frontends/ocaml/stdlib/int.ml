(* Integers of 63 bits. *)

type t = int

let zero : int = 0
let one : int = 1
let minus_one : int = -1
let max_int : int = max_int
let min_int : int = min_int
let neg : int -> int = ( ~- )
let add : int -> int -> int = ( + )
let sub : int -> int -> int = ( - )
let mul : int -> int -> int = ( * )
let div : int -> int -> int = ( / )
let rem : int -> int -> int = ( mod )
let succ : int -> int = succ
let pred : int -> int = pred
let abs : int -> int = abs
let logand : int -> int -> int = ( land )
let logor : int -> int -> int = ( lor )
let logxor : int -> int -> int = ( lxor )
let lognot : int -> int = lnot
let shift_left : int -> int -> int = ( lsl )
let shift_right : int -> int -> int = ( asr )
let shift_right_logical : int -> int -> int = ( lsr )
let equal (a : int) (b : int) : bool = a == b
let compare (a : int) (b : int) : int = compare_ints__ a b
let min (a : int) (b : int) : int = if int_at_most__ a b then a else b
let max (a : int) (b : int) : int = if int_at_most__ b a then a else b
let to_float : int -> float = float_of_int
let of_float : float -> int = int_of_float
let to_string : int -> string = string_of_int
