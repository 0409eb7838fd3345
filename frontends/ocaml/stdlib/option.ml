(* Values that may be absent. *)

type 'a t = 'a option = None | Some of 'a

let none = None
let some x = Some x
let get = function Some x -> x | None -> invalid_arg "option is None"
let bind option f = match option with Some x -> f x | None -> None
let join = function Some inner -> inner | None -> None
let map f = function Some x -> Some (f x) | None -> None
let iter f = function Some x -> f x | None -> ()
let is_none = function Some _ -> false | None -> true
let is_some = function Some _ -> true | None -> false
let to_list = function Some x -> [ x ] | None -> []
let to_seq = function Some x -> Seq.return x | None -> Seq.empty

let equal (same : 'a -> 'a -> bool) a b =
  match (a, b) with Some x, Some y -> same x y | None, None -> true | _ -> false

let compare (order : 'a -> 'a -> int) a b =
  match (a, b) with Some x, Some y -> order x y | _ -> compare (is_some a) (is_some b)
