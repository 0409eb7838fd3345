(* An interface alone is a module of types. *)
type id = int
type level = Low | High of id
