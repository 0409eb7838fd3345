(* Values that are computed once, when first needed. *)

type 'a t = 'a lazy_t

exception Undefined

let () = undefined__ := Undefined

external force : 'a lazy_t -> 'a = "%force"
external force_val : 'a lazy_t -> 'a = "%force"

let from_fun f = lazy (f ())
let from_val x = lazy x
let map f delayed = lazy (f (force delayed))
let lazy_from_fun = from_fun
let lazy_from_val = from_val
