(* The outcome of something that may fail. *)

type ('a, 'e) t = ('a, 'e) result = Ok of 'a | Error of 'e

let ok x = Ok x
let error e = Error e
let get_ok = function Ok x -> x | Error _ -> invalid_arg "result is Error _"
let get_error = function Error e -> e | Ok _ -> invalid_arg "result is Ok _"
let bind result f = match result with Ok x -> f x | Error e -> Error e
let join = function Ok inner -> inner | Error e -> Error e
let map f = function Ok x -> Ok (f x) | Error e -> Error e
let map_error f = function Ok x -> Ok x | Error e -> Error (f e)
let iter f = function Ok x -> f x | Error _ -> ()
let iter_error f = function Ok _ -> () | Error e -> f e
let is_ok = function Ok _ -> true | Error _ -> false
let is_error = function Ok _ -> false | Error _ -> true
let to_option = function Ok x -> Some x | Error _ -> None
let to_list = function Ok x -> [ x ] | Error _ -> []
let to_seq = function Ok x -> Seq.return x | Error _ -> Seq.empty
