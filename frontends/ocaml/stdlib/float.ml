(* IEEE 754 double precision. *)

type t = float
type fpclass = Stdlib.fpclass = FP_normal | FP_subnormal | FP_zero | FP_infinite | FP_nan

external trunc : float -> float = "%float.trunc"
external round : float -> float = "runtime.math.round"
external cbrt : float -> float = "runtime.math.cbrt"
external exp2 : float -> float = "runtime.math.exp2"
external log2 : float -> float = "runtime.math.log2"
external bits__ : float -> int64 = "%float.to-bits"
external hash__ : int -> int -> int -> float -> int = "runtime.value.hash"

let zero : float = 0.
let one : float = 1.
let minus_one : float = -1.
let pi : float = 3.141592653589793

(* Other names for what [Stdlib] has *)

let infinity : float = infinity
let neg_infinity : float = neg_infinity
let nan : float = nan
let max_float : float = max_float
let min_float : float = min_float
let epsilon : float = epsilon_float
let neg : float -> float = ( ~-. )
let add : float -> float -> float = ( +. )
let sub : float -> float -> float = ( -. )
let mul : float -> float -> float = ( *. )
let div : float -> float -> float = ( /. )
let pow : float -> float -> float = ( ** )
let rem : float -> float -> float = mod_float
let abs : float -> float = abs_float
let copy_sign : float -> float -> float = copysign
let of_int : int -> float = float_of_int
let to_int : float -> int = int_of_float
let of_string : string -> float = float_of_string
let of_string_opt : string -> float option = float_of_string_opt
let to_string : float -> string = string_of_float
let classify_float : (float [@unboxed]) -> fpclass = classify_float
let sqrt : float -> float = sqrt
let exp : float -> float = exp
let expm1 : float -> float = expm1
let log : float -> float = log
let log10 : float -> float = log10
let log1p : float -> float = log1p
let cos : float -> float = cos
let sin : float -> float = sin
let tan : float -> float = tan
let acos : float -> float = acos
let asin : float -> float = asin
let atan : float -> float = atan
let atan2 : float -> float -> float = atan2
let hypot : float -> float -> float = hypot
let cosh : float -> float = cosh
let sinh : float -> float = sinh
let tanh : float -> float = tanh
let acosh : float -> float = acosh
let asinh : float -> float = asinh
let atanh : float -> float = atanh
let ceil : float -> float = ceil
let floor : float -> float = floor
let frexp : float -> float * int = frexp
let ldexp : (float [@unboxed]) -> (int [@untagged]) -> (float [@unboxed]) = ldexp
let modf : float -> float * float = modf

(* Kinds of float *)

let is_nan (x : float) : bool = not (float_equal__ x x)
let is_finite (x : float) : bool = float_less__ (abs x) infinity
let is_infinite (x : float) : bool = float_equal__ (abs x) infinity
let is_integer (x : float) : bool = is_finite x && float_equal__ (trunc x) x
let sign_bit (x : float [@unboxed]) : bool = narrow__ (shift64__ (bits__ x) 63) = 1

(* Floats of one sign are ordered as their bits are, so a neighbour is one step away. *)
let next_after (x : float) (target : float) : float =
  if is_nan x || is_nan target then x +. target
  else if float_equal__ x target then target
  else if float_equal__ x 0. then copy_sign (float_of_bits__ 1L) target
  else
    let outward = float_less__ x target == float_less__ 0. x in
    float_of_bits__ (sub64__ (bits__ x) (if outward then -1L else 1L))

let succ (x : float) : float = next_after x infinity
let pred (x : float) : float = next_after x neg_infinity

(* Comparison. [compare] puts a NaN first; the others put -0 before +0. *)

let compare (x : t) (y : t) : int =
  if float_less__ x y then -1
  else if float_less__ y x then 1
  else compare_ints__ (is_nan y) (is_nan x)

let equal (x : t) (y : t) : bool = compare x y = 0
let hash (x : t) : int = hash__ 10 100 0 x
let before__ (x : float) (y : float) : bool = float_less__ x y || (float_equal__ x y && sign_bit x)
let min (x : t) (y : t) : t = if is_nan x || before__ x y then x else y
let max (x : float) (y : float) : float = if is_nan x || before__ y x then x else y
let min_max (x : float) (y : float) : float * float = (min x y, max x y)
let min_num (x : t) (y : t) : t = if is_nan y || before__ x y then x else y
let max_num (x : t) (y : t) : t = if is_nan y || before__ y x then x else y
let min_max_num (x : float) (y : float) : float * float = (min_num x y, max_num x y)
