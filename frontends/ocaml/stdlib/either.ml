(* A value of one of two types. *)

type ('a, 'b) t = Left of 'a | Right of 'b

let left x = Left x
let right x = Right x
let is_left = function Left _ -> true | Right _ -> false
let is_right = function Left _ -> false | Right _ -> true
let find_left = function Left x -> Some x | Right _ -> None
let find_right = function Left _ -> None | Right x -> Some x
let map_left f = function Left x -> Left (f x) | Right x -> Right x
let map_right f = function Left x -> Left x | Right x -> Right (f x)
