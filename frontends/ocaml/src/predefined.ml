(* What OCaml's compiler defines before Stdlib, apart from the types that Surface has built in. *)

type bytes
type 'a list = [] | ( :: ) of 'a * 'a list
type 'a option = None | Some of 'a
type ('a, 'b, 'c, 'd, 'e, 'f) format6

(* What a [match] with exception arms looks at. *)
type 'a outcome__ = Returned__ of 'a | Raised__ of exn

(* The default for a constructor or a record that only a known type can find. *)
type out_of_scope__ = Bare__ | Applied__ of unit

(* What stands for the path [F (M)], given what stands for [F] and for [M]. *)
type ('functor_, 'argument) application__

(* What a first-class module's type has for a type that it does not fix. *)
type unconstrained__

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

(* The identity of an exception that is made at run time. Its number orders it after the others. *)
type counter__ = { mutable made__ : int }

external add__ : int -> int -> int = "%int.add"

let exceptions__ : counter__ = { made__ = 1_000_000 }

let new_exception__ (name : string) : int * string =
  exceptions__.made__ <- add__ exceptions__.made__ 1;
  (exceptions__.made__, name)
