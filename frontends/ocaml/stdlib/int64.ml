(* Integers of 64 bits. *)

type t = int64

external add : int64 -> int64 -> int64 = "%i64.add"
external sub : int64 -> int64 -> int64 = "%i64.sub"
external mul : int64 -> int64 -> int64 = "%i64.mul"
external div : int64 -> int64 -> int64 = "%i64.div"
external rem : int64 -> int64 -> int64 = "%i64.rem"
external unsigned_div : int64 -> int64 -> int64 = "%i64.udiv"
external unsigned_rem : int64 -> int64 -> int64 = "%i64.urem"
external logand : int64 -> int64 -> int64 = "%i64.and"
external logor : int64 -> int64 -> int64 = "%i64.or"
external logxor : int64 -> int64 -> int64 = "%i64.xor"
external shift_left : int64 -> int -> int64 = "%i64.shl"
external shift_right : int64 -> int -> int64 = "%i64.shr"
external shift_right_logical : int64 -> int -> int64 = "%i64.ushr"
external equal : int64 -> int64 -> bool = "%i64.eq"
external precedes__ : int64 -> int64 -> bool = "%i64.lt"
external of_int : int -> int64 = "%i64.of-int"
external to_int : int64 -> int = "%i64.to-int"
external of_int32 : int32 -> int64 = "%i64.of-int"
external of_nativeint : nativeint -> int64 = "%cast"
external to_nativeint : int64 -> nativeint = "%cast"
external to_float : int64 -> float = "%float.of-i64"
external bits_of_float : float -> int64 = "%float.to-bits"
external float_of_bits : int64 -> float = "%float.of-bits"
external digits__ : int -> int64 -> string = "runtime.text.of-signed"

let zero : int64 = 0L
let one : int64 = 1L
let minus_one : int64 = -1L
let max_int : int64 = 0x7FFF_FFFF_FFFF_FFFFL
let min_int : int64 = add max_int 1L
let neg (n : int64) : int64 = sub 0L n
let succ (n : int64) : int64 = add n 1L
let pred (n : int64) : int64 = sub n 1L
let abs (n : int64) : int64 = if precedes__ n 0L then neg n else n
let lognot (n : int64) : int64 = logxor n (-1L)
let compare (a : t) (b : t) : int = if precedes__ a b then -1 else if equal a b then 0 else 1
let unsigned_compare (a : t) (b : t) : int = compare (sub a min_int) (sub b min_int)
let min (a : t) (b : t) : t = if precedes__ b a then b else a
let max (a : t) (b : t) : t = if precedes__ a b then b else a

let unsigned_to_int (n : int64) : int option =
  if equal (shift_right n 62) 0L then Some (to_int n) else None

let to_int32 (n : int64) : int32 = cast__ ((to_int n lsl 31) asr 31)

(* OCaml leaves the result out of range open; this is what it gives on x86-64. *)
let of_float (x : float) : int64 =
  if float_less__ (abs_float x) 9223372036854775808. then saturate__ x else min_int

let to_string (n : int64) : string = digits__ 10 n
let of_string (text : string) : int64 = parse_integer__ "Int64.of_string" 64 text
let of_string_opt (text : string) : int64 option = attempt__ of_string text
