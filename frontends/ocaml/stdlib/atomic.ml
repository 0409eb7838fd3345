(* References with the operations of a program that has threads. There is only one here. *)

type 'a t = { mutable held__ : 'a }

let make (held__ : 'a) : 'a t = { held__ }
let get (cell : 'a t) : 'a = cell.held__
let set (cell : 'a t) (value : 'a) : unit = cell.held__ <- value
let exchange (cell : 'a t) (value : 'a) : 'a = let old = get cell in set cell value; old

let compare_and_set (cell : 'a t) (seen : 'a) (value : 'a) : bool =
  get cell == seen && (set cell value; true)

let fetch_and_add (cell : int t) (n : int) : int = exchange cell (get cell + n)
let incr (cell : int t) : unit = set cell (get cell + 1)
let decr (cell : int t) : unit = set cell (get cell - 1)
