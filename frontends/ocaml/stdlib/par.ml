(* Parallel arrays, which never change. Operators are associative with the given neutral element, and
   that of [hist] is also commutative. This module is not part of OCaml. *)

type 'a t

external of_array : 'a array -> 'a t = "runtime.par.of-array"
external to_array : 'a t -> 'a array = "runtime.par.to-array"
external length : 'a t -> int = "runtime.par.length"
external get : 'a t -> int -> 'a = "runtime.par.get"
external init__ : int -> (int -> 'a) -> 'a t = "runtime.par.init"
external map : ('a -> 'b) -> 'a t -> 'b t = "runtime.par.map"
external reduce : ('a -> 'a -> 'a) -> 'a -> 'a t -> 'a = "runtime.par.reduce"
external scan : ('a -> 'a -> 'a) -> 'a -> 'a t -> 'a t = "runtime.par.scan"
external hist__ : ('a -> 'a -> 'a) -> 'a -> int -> int t -> 'a t -> 'a t = "runtime.par.hist"

let init : int -> (int -> 'a) -> 'a t =
 fun n f -> if n < 0 then invalid_arg "Array.init" else init__ n f

let hist : ('a -> 'a -> 'a) -> 'a -> int -> int t -> 'a t -> 'a t =
 fun op neutral bins keys values ->
  if length keys <> length values then invalid_arg "Par.hist" else hist__ op neutral bins keys values
