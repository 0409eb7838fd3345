(* The outcome of something that may fail. *)

type ('a, 'e) t = ('a, 'e) result = Ok of 'a | Error of 'e

let ok (x : 'a) : ('a, 'e) result = Ok x
let error (e : 'e) : ('a, 'e) result = Error e
let get_ok : ('a, 'e) result -> 'a = function Ok x -> x | Error _ -> invalid_arg "result is Error _"
let get_error : ('a, 'e) result -> 'e = function Error e -> e | Ok _ -> invalid_arg "result is Ok _"

let bind (result : ('a, 'e) result) (f : 'a -> ('b, 'e) result) : ('b, 'e) result =
  match result with Ok x -> f x | Error e -> Error e

let join : (('a, 'e) result, 'e) result -> ('a, 'e) result =
  function Ok inner -> inner | Error e -> Error e

let map (f : 'a -> 'b) : ('a, 'e) result -> ('b, 'e) result =
  function Ok x -> Ok (f x) | Error e -> Error e

let map_error (f : 'e -> 'f) : ('a, 'e) result -> ('a, 'f) result =
  function Ok x -> Ok x | Error e -> Error (f e)

let iter (f : 'a -> unit) : ('a, 'e) result -> unit = function Ok x -> f x | Error _ -> ()
let iter_error (f : 'e -> unit) : ('a, 'e) result -> unit = function Ok _ -> () | Error e -> f e
let is_ok : ('a, 'e) result -> bool = function Ok _ -> true | Error _ -> false
let is_error : ('a, 'e) result -> bool = function Ok _ -> false | Error _ -> true
let to_option : ('a, 'e) result -> 'a option = function Ok x -> Some x | Error _ -> None
let to_list : ('a, 'e) result -> 'a list = function Ok x -> [ x ] | Error _ -> []
let to_seq : ('a, 'e) result -> 'a Seq.t = function Ok x -> Seq.return x | Error _ -> Seq.empty

let value (result : ('a, 'e) result) ~(default : 'a) : 'a =
  match result with Ok x -> x | Error _ -> default

let fold ~(ok : 'a -> 'c) ~(error : 'e -> 'c) (result : ('a, 'e) result) : 'c =
  match result with Ok x -> ok x | Error e -> error e

let equal ~(ok : 'a -> 'a -> bool) ~(error : 'e -> 'e -> bool) (a : ('a, 'e) result)
    (b : ('a, 'e) result) : bool =
  match (a, b) with Ok x, Ok y -> ok x y | Error x, Error y -> error x y | _ -> false

let compare ~(ok : 'a -> 'a -> int) ~(error : 'e -> 'e -> int) (a : ('a, 'e) result)
    (b : ('a, 'e) result) : int =
  match (a, b) with
  | Ok x, Ok y -> ok x y
  | Error x, Error y -> error x y
  | _ -> compare (is_error a) (is_error b)
