(* Values that may be absent. *)

type 'a t = 'a option = None | Some of 'a

let none : 'a option = None
let some (x : 'a) : 'a option = Some x
let get : 'a option -> 'a = function Some x -> x | None -> invalid_arg "option is None"

let bind (option : 'a option) (f : 'a -> 'b option) : 'b option =
  match option with Some x -> f x | None -> None

let join : 'a option option -> 'a option = function Some inner -> inner | None -> None
let map (f : 'a -> 'b) : 'a option -> 'b option = function Some x -> Some (f x) | None -> None
let iter (f : 'a -> unit) : 'a option -> unit = function Some x -> f x | None -> ()
let is_none : 'a option -> bool = function Some _ -> false | None -> true
let is_some : 'a option -> bool = function Some _ -> true | None -> false
let to_list : 'a option -> 'a list = function Some x -> [ x ] | None -> []
let to_seq : 'a option -> 'a Seq.t = function Some x -> Seq.return x | None -> Seq.empty

let equal (same : 'a -> 'a -> bool) (a : 'a option) (b : 'a option) : bool =
  match (a, b) with Some x, Some y -> same x y | None, None -> true | _ -> false

let compare (order : 'a -> 'a -> int) (a : 'a option) (b : 'a option) : int =
  match (a, b) with Some x, Some y -> order x y | _ -> compare (is_some a) (is_some b)

let value (option : 'a option) ~(default : 'a) : 'a =
  match option with Some x -> x | None -> default

let fold ~(none : 'a) ~(some : 'b -> 'a) (option : 'b option) : 'a =
  match option with Some x -> some x | None -> none

let to_result ~(none : 'e) (option : 'a option) : ('a, 'e) result =
  match option with Some x -> Ok x | None -> Error none
