(* Complex numbers. *)

type t = { re : float; im : float }

let zero = { re = 0.; im = 0. }
let one = { re = 1.; im = 0. }
let i = { re = 0.; im = 1. }
let neg z = { re = -.z.re; im = -.z.im }
let conj z = { re = z.re; im = -.z.im }
let add a b = { re = a.re +. b.re; im = a.im +. b.im }
let sub a b = { re = a.re -. b.re; im = a.im -. b.im }
let mul a b = { re = (a.re *. b.re) -. (a.im *. b.im); im = (a.re *. b.im) +. (a.im *. b.re) }

(* Smith's method: scaling by the divisor's larger part avoids needless overflow. *)
let div a b =
  if abs_float b.re >= abs_float b.im then
    let ratio = b.im /. b.re in
    let scale = b.re +. (ratio *. b.im) in
    { re = (a.re +. (ratio *. a.im)) /. scale; im = (a.im -. (ratio *. a.re)) /. scale }
  else
    let ratio = b.re /. b.im in
    let scale = b.im +. (ratio *. b.re) in
    { re = ((ratio *. a.re) +. a.im) /. scale; im = ((ratio *. a.im) -. a.re) /. scale }

let inv z = div one z
let norm2 z = (z.re *. z.re) +. (z.im *. z.im)

(* The hypotenuse of a right triangle with sides 1 and [ratio]. *)
let stretch__ ratio = sqrt (1. +. (ratio *. ratio))

let norm z =
  let x = abs_float z.re and y = abs_float z.im in
  if x = 0. then y
  else if y = 0. then x
  else if x >= y then x *. stretch__ (y /. x)
  else y *. stretch__ (x /. y)

let arg z = atan2 z.im z.re
let polar size angle = { re = cos angle *. size; im = sin angle *. size }

(* The root's larger part is sqrt ((|re| + norm) / 2), scaled as in [norm]; the other follows. *)
let sqrt z =
  let x = abs_float z.re and y = abs_float z.im in
  if x = 0. && y = 0. then zero
  else
    let large =
      if x >= y then sqrt x *. sqrt (0.5 *. (1. +. stretch__ (y /. x)))
      else sqrt y *. sqrt (0.5 *. ((x /. y) +. stretch__ (x /. y)))
    in
    if z.re >= 0. then { re = large; im = 0.5 *. z.im /. large }
    else { re = 0.5 *. y /. large; im = (if z.im >= 0. then large else -.large) }

let exp z = polar (exp z.re) z.im
let log z = { re = log (norm z); im = arg z }
let pow base power = exp (mul power (log base))
