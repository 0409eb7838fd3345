module Outer (A : sig val a : int end) = struct
  let count = ref 0
  exception Stop
  module Inner (B : sig val b : int end) = struct
    module Deep (C : sig val c : int end) = struct
      let f () = incr count; let module L (D : sig val d : int end) = struct let v = A.a + B.b + C.c + D.d + !count end in
        let module X = L (struct let d = 1000 end) in X.v
      let stop () = raise Stop
    end
    module Own = Deep (struct let c = 7 end)
  end
  module Sealed : functor (B : sig val b : int end) -> sig module Own : sig val f : unit -> int end end = Inner
  let pack () = (module Set.Make (struct type t = int let compare x y = compare (x mod A.a) (y mod A.a) end) : Set.S with type elt = int)
end
module O = Outer (struct let a = 2 end)
module I = O.Inner (struct let b = 10 end)
module D = I.Deep (struct let c = 100 end)
module S = O.Sealed (struct let b = 20 end)
module P = (val O.pack () : Set.S with type elt = int)
let () = print_int (D.f ()); print_int (I.Own.f ()); print_int (S.Own.f ()); print_int (P.cardinal (P.of_list [1;2;3])); try D.stop () with O.Stop -> print_string "s"
let rec loop n acc = if n = 0 then acc else let module M = struct let step = 1 exception E end in match n with _ -> loop (n - M.step) (acc + 1)
let () = print_int (loop 300000 0)
