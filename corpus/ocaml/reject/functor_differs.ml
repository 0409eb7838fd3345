module type T = functor (X : sig val x : int end) -> sig val y : string end
module F : T =
  functor (X : sig val x : int end) -> struct let y = X.x end
