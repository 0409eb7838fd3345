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

let zero = 0.
let one = 1.
let minus_one = -1.
let pi = 3.141592653589793

(* Other names for what [Stdlib] has *)

let infinity = infinity
let neg_infinity = neg_infinity
let nan = nan
let max_float = max_float
let min_float = min_float
let epsilon = epsilon_float
let neg = ( ~-. )
let add = ( +. )
let sub = ( -. )
let mul = ( *. )
let div = ( /. )
let pow = ( ** )
let rem = mod_float
let abs = abs_float
let copy_sign = copysign
let of_int = float_of_int
let to_int = int_of_float
let of_string = float_of_string
let of_string_opt = float_of_string_opt
let to_string = string_of_float
let classify_float = classify_float
let sqrt = sqrt
let exp = exp
let expm1 = expm1
let log = log
let log10 = log10
let log1p = log1p
let cos = cos
let sin = sin
let tan = tan
let acos = acos
let asin = asin
let atan = atan
let atan2 = atan2
let hypot = hypot
let cosh = cosh
let sinh = sinh
let tanh = tanh
let acosh = acosh
let asinh = asinh
let atanh = atanh
let ceil = ceil
let floor = floor
let frexp = frexp
let ldexp = ldexp
let modf = modf

(* Kinds of float *)

let is_nan (x : float) = not (float_equal__ x x)
let is_finite x = float_less__ (abs x) infinity
let is_infinite x = float_equal__ (abs x) infinity
let is_integer x = is_finite x && float_equal__ (trunc x) x
let sign_bit x = narrow__ (shift64__ (bits__ x) 63) = 1

(* Floats of one sign are ordered as their bits are, so a neighbour is one step away. *)
let next_after x target =
  if is_nan x || is_nan target then x +. target
  else if float_equal__ x target then target
  else if float_equal__ x 0. then copy_sign (float_of_bits__ 1L) target
  else
    let outward = float_less__ x target == float_less__ 0. x in
    float_of_bits__ (sub64__ (bits__ x) (if outward then -1L else 1L))

let succ x = next_after x infinity
let pred x = next_after x neg_infinity

(* Comparison. [compare] puts a NaN first; the others put -0 before +0. *)

let compare x y =
  if float_less__ x y then -1
  else if float_less__ y x then 1
  else compare_ints__ (is_nan y) (is_nan x)

let equal x y = compare x y = 0
let hash x = hash__ 10 100 0 x
let before__ x y = float_less__ x y || (float_equal__ x y && sign_bit x)
let min x y = if is_nan x || before__ x y then x else y
let max x y = if is_nan x || before__ y x then x else y
let min_max x y = (min x y, max x y)
let min_num x y = if is_nan y || before__ x y then x else y
let max_num x y = if is_nan y || before__ y x then x else y
let min_max_num x y = (min_num x y, max_num x y)
