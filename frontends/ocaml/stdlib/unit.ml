(* The type with one value. *)

type t = unit

let equal () () : bool = true
let compare () () : int = 0
let to_string () : string = "()"
