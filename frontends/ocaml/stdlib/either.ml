(* A value of one of two types. *)

type ('a, 'b) t = Left of 'a | Right of 'b

let left (x : 'a) : ('a, 'b) t = Left x
let right (x : 'b) : ('a, 'b) t = Right x
let is_left : ('a, 'b) t -> bool = function Left _ -> true | Right _ -> false
let is_right : ('a, 'b) t -> bool = function Left _ -> false | Right _ -> true
let find_left : ('a, 'b) t -> 'a option = function Left x -> Some x | Right _ -> None
let find_right : ('a, 'b) t -> 'b option = function Left _ -> None | Right x -> Some x

let map_left (f : 'a1 -> 'a2) : ('a1, 'b) t -> ('a2, 'b) t =
  function Left x -> Left (f x) | Right x -> Right x

let map_right (f : 'b1 -> 'b2) : ('a, 'b1) t -> ('a, 'b2) t =
  function Left x -> Left x | Right x -> Right (f x)

let fold ~(left : 'a -> 'c) ~(right : 'b -> 'c) (either : ('a, 'b) t) : 'c =
  match either with Left x -> left x | Right x -> right x

let map ~(left : 'a -> 'c) ~(right : 'b -> 'd) (either : ('a, 'b) t) : ('c, 'd) t =
  match either with Left x -> Left (left x) | Right x -> Right (right x)

let iter : left:('a -> unit) -> right:('b -> unit) -> ('a, 'b) t -> unit = fold
let for_all : left:('a -> bool) -> right:('b -> bool) -> ('a, 'b) t -> bool = fold

let equal ~(left : 'a -> 'a -> bool) ~(right : 'b -> 'b -> bool) (a : ('a, 'b) t) (b : ('a, 'b) t)
    : bool =
  match (a, b) with Left x, Left y -> left x y | Right x, Right y -> right x y | _ -> false

let compare ~(left : 'a -> 'a -> int) ~(right : 'b -> 'b -> int) (a : ('a, 'b) t) (b : ('a, 'b) t)
    : int =
  match (a, b) with
  | Left x, Left y -> left x y
  | Right x, Right y -> right x y
  | _ -> compare (is_right a) (is_right b)
