(* Values that are computed once, when first needed. *)

type 'a t = 'a lazy_t

exception Undefined

let () = undefined__ := Undefined

external force : 'a lazy_t -> 'a = "%force"
external is_val : 'a lazy_t -> bool = "%forced?"
external lazy_is_val : 'a lazy_t -> bool = "%forced?"
external force_val : 'a lazy_t -> 'a = "%force"

let from_fun (f : unit -> 'a) : 'a t = lazy (f ())
let from_val (x : 'a) : 'a t = let delayed = lazy x in ignore (force delayed); delayed
let map (f : 'a -> 'b) (delayed : 'a t) : 'b t = lazy (f (force delayed))
let lazy_from_fun : (unit -> 'a) -> 'a t = from_fun
let lazy_from_val : 'a -> 'a t = from_val

let map_val (f : 'a -> 'b) (delayed : 'a t) : 'b t =
  if is_val delayed then from_val (f (force delayed)) else map f delayed
