(* Complex numbers. *)

type t = { re : float; im : float }

let zero : t = { re = 0.; im = 0. }
let one : t = { re = 1.; im = 0. }
let i : t = { re = 0.; im = 1. }
let neg (z : t) : t = { re = -.z.re; im = -.z.im }
let conj (z : t) : t = { re = z.re; im = -.z.im }
let add (a : t) (b : t) : t = { re = a.re +. b.re; im = a.im +. b.im }
let sub (a : t) (b : t) : t = { re = a.re -. b.re; im = a.im -. b.im }

let mul (a : t) (b : t) : t =
  { re = (a.re *. b.re) -. (a.im *. b.im); im = (a.re *. b.im) +. (a.im *. b.re) }

(* Smith's method: scaling by the divisor's larger part avoids needless overflow. *)
let div (a : t) (b : t) : t =
  if abs_float b.re >= abs_float b.im then
    let ratio = b.im /. b.re in
    let scale = b.re +. (ratio *. b.im) in
    { re = (a.re +. (ratio *. a.im)) /. scale; im = (a.im -. (ratio *. a.re)) /. scale }
  else
    let ratio = b.re /. b.im in
    let scale = b.im +. (ratio *. b.re) in
    { re = ((ratio *. a.re) +. a.im) /. scale; im = ((ratio *. a.im) -. a.re) /. scale }

let inv (z : t) : t = div one z
let norm2 (z : t) : float = (z.re *. z.re) +. (z.im *. z.im)

(* The hypotenuse of a right triangle with sides 1 and [ratio]. *)
let stretch__ (ratio : float) : float = sqrt (1. +. (ratio *. ratio))

let norm (z : t) : float =
  let x = abs_float z.re and y = abs_float z.im in
  if x = 0. then y
  else if y = 0. then x
  else if x >= y then x *. stretch__ (y /. x)
  else y *. stretch__ (x /. y)

let arg (z : t) : float = atan2 z.im z.re
let polar (size : float) (angle : float) : t = { re = cos angle *. size; im = sin angle *. size }

(* The root's larger part is sqrt ((|re| + norm) / 2), scaled as in [norm]; the other follows. *)
let sqrt (z : t) : t =
  let x = abs_float z.re and y = abs_float z.im in
  if x = 0. && y = 0. then zero
  else
    let large =
      if x >= y then sqrt x *. sqrt (0.5 *. (1. +. stretch__ (y /. x)))
      else sqrt y *. sqrt (0.5 *. ((x /. y) +. stretch__ (x /. y)))
    in
    if z.re >= 0. then { re = large; im = 0.5 *. z.im /. large }
    else { re = 0.5 *. y /. large; im = (if z.im >= 0. then large else -.large) }

let exp (z : t) : t = polar (exp z.re) z.im
let log (z : t) : t = { re = log (norm z); im = arg z }
let pow (base : t) (power : t) : t = exp (mul power (log base))
