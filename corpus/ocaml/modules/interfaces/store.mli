type 'a t
type entry = { id : Ids.id; level : Ids.level }
exception Full of int

module Names : Set.S with type elt = string
module type LIMIT = sig val limit : int end
module Bounded (_ : LIMIT) : sig val add : 'a t -> 'a -> entry end

val create : unit -> 'a t
val names : string t -> Set.Make(String).t
val checked : (module LIMIT) -> int -> int
