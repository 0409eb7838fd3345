(* Combinators. *)

exception Finally_raised of exn

let id x = x
let const x _ = x
let flip f x y = f y x
let negate holds x = not (holds x)
