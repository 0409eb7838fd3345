module type A = sig module type B = sig val x : int end module X : B end
module A : A = struct module type B = sig val x : int end module X = struct let x = 1 end end
module Y : A.B = A.X
module F = functor (X : sig end) (Y : A.B) -> struct let y = Y.x let () = print_string "F" let rec l = lazy (y + 1) and f () = Lazy.force l;; print_int (f ()) end
module _ = F (struct end) (Y)
include F (List) (Y)
open F (List) (Y)
module type T = module type of F
module G : T = F
module Z = G (List) (A.X)
module type U = module type of struct let a = print_string "never"; 1 type t = K end
module W : U = struct type t = K let a = 2 end
module type V = sig open A module Q : B module L = List type u := int val z : u end
module V : V = struct module Q = Y module L = List let z = 3 end
module Id (X : sig type t = A | B of int exception E of t end) = struct include X let b = B 1 end
module Base = struct type t = A | B of int exception E of t end
module I = Id (Base)
module Ext = struct include Map.Make (Int) let keys m = List.map fst (bindings m) end
module List = struct include List let sum = fold_left ( + ) 0 end
let e = Ext.empty |> Ext.remove 1
let () = print_int (y + Z.y + W.a + V.L.length [ V.z ] + List.sum (Ext.keys (Ext.add 1 'a' e) @ Ext.keys (Ext.add 2 "" e)));
  try raise (I.E I.b) with Base.E (Base.B n) -> print_int n | _ -> ()
