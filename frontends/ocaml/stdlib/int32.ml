(* Integers of 32 bits. Each is held as an [int] in that range, so an operation that may leave the
   range ends with [of_int]. *)

type t = int32

external to_int : int32 -> int = "%cast"
external logand : int32 -> int32 -> int32 = "%int.and"
external logor : int32 -> int32 -> int32 = "%int.or"
external logxor : int32 -> int32 -> int32 = "%int.xor"
external rem : int32 -> int32 -> int32 = "%int.rem"
external single__ : float -> float = "%float.single"

let of_int (n : int) : int32 = cast__ ((n lsl 31) asr 31)
let unsigned__ (n : int32) : int = to_int n land 0xFFFF_FFFF
let unsigned_to_int (n : int32) : int option = Some (unsigned__ n)
let zero : int32 = 0l
let one : int32 = 1l
let minus_one : int32 = -1l
let max_int : int32 = 0x7FFF_FFFFl
let min_int : int32 = of_int 0x8000_0000
let add (a : int32) (b : int32) : int32 = of_int (to_int a + to_int b)
let sub (a : int32) (b : int32) : int32 = of_int (to_int a - to_int b)
let mul (a : int32) (b : int32) : int32 = of_int (to_int a * to_int b)
let div (a : int32) (b : int32) : int32 = of_int (to_int a / to_int b)
let unsigned_div (a : int32) (b : int32) : int32 = of_int (unsigned__ a / unsigned__ b)
let unsigned_rem (a : int32) (b : int32) : int32 = of_int (unsigned__ a mod unsigned__ b)
let neg (n : int32) : int32 = sub 0l n
let succ (n : int32) : int32 = add n 1l
let pred (n : int32) : int32 = sub n 1l
let abs (n : int32) : int32 = of_int (abs (to_int n))
let lognot (n : int32) : int32 = logxor n (-1l)
let shift_left (n : int32) (count : int) : int32 = of_int (to_int n lsl count)
let shift_right (n : int32) (count : int) : int32 = of_int (to_int n asr count)
let shift_right_logical (n : int32) (count : int) : int32 = of_int (unsigned__ n lsr count)
let equal (a : int32) (b : t) : bool = a == b
let compare (a : int32) (b : t) : int = compare_ints__ a b
let unsigned_compare (a : t) (b : t) : int = compare_ints__ (unsigned__ a) (unsigned__ b)
let to_string (n : int32) : string = string_of_int (to_int n)

let of_string (text : string) : int32 =
  of_int (narrow__ (parse_integer__ "Int32.of_string" 32 text))

let of_string_opt (text : string) : int32 option = attempt__ of_string text
let to_float (n : int32) : float = float (to_int n)

(* OCaml leaves the result out of range open; this is what it gives on x86-64. *)
let of_float (x : float) : int32 =
  if float_less__ (abs_float x) 2147483648. then of_int (truncate x) else min_int

(* Single precision: a sign bit, 8 bits of exponent biased by 127, and 23 of fraction. *)

let bits_of_float (x : float) : int32 =
  let size = single__ (abs_float x) in
  let unsigned =
    match classify_float size with
    | FP_nan -> 0x7FC0_0000
    | FP_infinite -> 0x7F80_0000
    | FP_zero -> 0
    | _ ->
        (* A normal number's leading bit carries into the exponent field, adding the missing one. *)
        let exponent = max (snd (frexp size)) (-125) in
        ((exponent + 125) lsl 23) + truncate (ldexp size (24 - exponent))
  in
  of_int (if float_less__ (copysign 1. x) 0. then unsigned lor 0x8000_0000 else unsigned)

let float_of_bits (bits : int32) : float =
  let fraction = to_int bits land 0x7F_FFFF in
  let size =
    match (to_int bits lsr 23) land 255 with
    | 255 -> if fraction = 0 then infinity else nan
    | 0 -> ldexp (float fraction) (-149)
    | exponent -> ldexp (float (fraction lor 0x80_0000)) (exponent - 150)
  in
  if to_int bits < 0 then -.size else size

let min (a : int32) (b : t) : t = min a b
let max (a : int32) (b : t) : t = max a b
