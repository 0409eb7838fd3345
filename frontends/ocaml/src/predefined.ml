(* What OCaml's compiler defines before Stdlib, apart from the types that Surface has built in. *)

type bytes
type nativeint
type 'a list = [] | ( :: ) of 'a * 'a list
type 'a option = None | Some of 'a
type ('a, 'b, 'c, 'd, 'e, 'f) format6

(* What a [match] with exception arms looks at. *)
type 'a outcome__ = Returned__ of 'a | Raised__ of exn

(* The default for a constructor that only a known type can find. *)
type out_of_scope__ = Bare__ | Applied__ of unit

exception Out_of_memory
exception Sys_error of string
exception Failure of string
exception Invalid_argument of string
exception End_of_file
exception Division_by_zero
exception Not_found
exception Match_failure of (string * int * int)
exception Stack_overflow
exception Assert_failure of (string * int * int)
