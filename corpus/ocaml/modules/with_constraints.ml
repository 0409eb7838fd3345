module type ELT = sig type t val zero : t end
module type BOX = sig module Elt : ELT type t val make : Elt.t -> t val get : t -> Elt.t end
module Box (E : ELT) : BOX with module Elt = E = struct module Elt = E type t = E.t let make x = x let get x = x end
module Box2 (E : ELT) : BOX with module Elt := E = struct type t = E.t let make x = x let get x = x end
module Join (A : BOX) (B : BOX with type Elt.t = A.Elt.t) = struct let move a = B.make (A.get a) end
module Z = struct type t = int let zero = 0 let extra = 1 end
module B = Box (Z)
module C = Box2 (Z)
module J = Join (B) (B)
module type R = sig type t = { a : int } type v = X | Y end
module R0 = struct type t = { a : int } type v = X | Y end
module R1 : R with type t = R0.t and type v = R0.v = R0
module type M = sig type +'a t val return : 'a -> 'a t end
module L : M with type 'a t := 'a list = struct let return x = [ x ] end
module Pv : sig type t val v : t end with type t = private int = struct type t = int let v = 4 end
type shape = (module ELT with type t = int)
let z : shape = (module Z)
let get (s : shape) = let module S = (val s) in S.zero
let () = print_int (B.get (J.move (B.make B.Elt.zero)) + C.get (C.make 1) + { R1.a = 1 }.R0.a + List.hd (L.return 2) + (Pv.v :> int) + get z); print_string (if R1.X = R0.X then "y" else "n")
