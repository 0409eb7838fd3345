module type S = sig
  type t = [ `A | `B of int | `R of t ]
  type u = [ t | `C ]
  val f : [< t ] -> int
  val g : int -> [> `B of int ]
  val h : ?by:int -> x:int -> unit -> int
end
module M : S = struct
  type t = [ `B of int | `A | `R of t ]
  type u = [ `C | t ]
  let rec k : t -> int = function `A -> 0 | `B n -> n | `R t -> k t
  let f = function `A -> 0 | `B n -> n | `R t -> k t
  let g n = `B n
  let h ?(by = 1) ~x () = x + by
end
module F (X : sig type t val x : t end) = struct
  type r = [ `Leaf of X.t | `Pair of r * r ]
  let leaf = `Leaf X.x
  let rec first : r -> X.t = function `Leaf x -> x | `Pair (a, _) -> first a
  let get ?(default = X.x) ~on () = match on with `Some v -> v | `None -> default
end
module N = F (struct type t = int let x = 5 end)
let () = Printf.printf "%d %d %d %d %d" (M.f (`R (M.g 2))) (M.h ~x:1 ()) (N.first (`Pair (N.leaf, `Leaf 1)) + 1) (N.get ~on:`None () + 1) (N.get () ~on:(`Some 2) ~default:1)
