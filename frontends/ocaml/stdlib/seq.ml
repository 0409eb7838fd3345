(* Sequences whose elements are computed each time that they are asked for. *)

type 'a node = Nil | Cons of 'a * (unit -> 'a node)
type 'a t = unit -> 'a node

let empty () : 'a node = Nil
let return (x : 'a) () : 'a node = Cons (x, empty)
let cons (x : 'a) (rest : 'a t) () : 'a node = Cons (x, rest)

let rec append (front : 'a t) (back : 'a t) () : 'a node =
  match front () with Nil -> back () | Cons (x, rest) -> Cons (x, append rest back)

let rec map (f : 'a -> 'b) (seq : 'a t) () : 'b node =
  match seq () with Nil -> Nil | Cons (x, rest) -> Cons (f x, map f rest)

let rec filter (keep : 'a -> bool) (seq : 'a t) () : 'a node =
  match seq () with
  | Nil -> Nil
  | Cons (x, rest) -> if keep x then Cons (x, filter keep rest) else filter keep rest ()

let rec filter_map (f : 'a -> 'b option) (seq : 'a t) () : 'b node =
  match seq () with
  | Nil -> Nil
  | Cons (x, rest) -> (
      match f x with Some y -> Cons (y, filter_map f rest) | None -> filter_map f rest ())

let rec flat_map (f : 'a -> 'b t) (seq : 'a t) () : 'b node =
  match seq () with Nil -> Nil | Cons (x, rest) -> append (f x) (flat_map f rest) ()

let concat_map : ('a -> 'b t) -> 'a t -> 'b t = flat_map
let concat (seqs : 'a t t) : 'a t = flat_map (fun seq -> seq) seqs

let rec fold_left (f : 'a -> 'b -> 'a) (acc : 'a) (seq : 'b t) : 'a =
  match seq () with Nil -> acc | Cons (x, rest) -> fold_left f (f acc x) rest

let rec iter (f : 'a -> unit) (seq : 'a t) : unit =
  match seq () with Nil -> () | Cons (x, rest) -> f x; iter f rest

let rec unfold (step : 'b -> ('a * 'b) option) (state : 'b) () : 'a node =
  match step state with None -> Nil | Some (x, state) -> Cons (x, unfold step state)

(* The values of [item] at [i] and later indices, for as long as they are below [length ()]. *)
let rec indexed__ (length : unit -> int) (item : int -> 'a) (i : int) () : 'a node =
  if i < length () then Cons (item i, indexed__ length item (i + 1)) else Nil

(* The elements as a list, last first. *)
let to_rev_list__ (seq : unit -> 'a node) : 'a list = fold_left (fun items x -> x :: items) [] seq
