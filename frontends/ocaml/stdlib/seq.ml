(* Sequences whose elements are computed each time that they are asked for. *)

type 'a node = Nil | Cons of 'a * (unit -> 'a node)
type 'a t = unit -> 'a node

let empty () = Nil
let return x () = Cons (x, empty)
let cons x rest () = Cons (x, rest)

let rec append front back () =
  match front () with Nil -> back () | Cons (x, rest) -> Cons (x, append rest back)

let rec map f seq () = match seq () with Nil -> Nil | Cons (x, rest) -> Cons (f x, map f rest)

let rec filter keep seq () =
  match seq () with
  | Nil -> Nil
  | Cons (x, rest) -> if keep x then Cons (x, filter keep rest) else filter keep rest ()

let rec filter_map f seq () =
  match seq () with
  | Nil -> Nil
  | Cons (x, rest) -> (
      match f x with Some y -> Cons (y, filter_map f rest) | None -> filter_map f rest ())

let rec flat_map f seq () =
  match seq () with Nil -> Nil | Cons (x, rest) -> append (f x) (flat_map f rest) ()

let concat_map = flat_map
let concat seqs = flat_map (fun seq -> seq) seqs

let rec fold_left f acc seq =
  match seq () with Nil -> acc | Cons (x, rest) -> fold_left f (f acc x) rest

let rec iter (f : 'a -> unit) seq =
  match seq () with Nil -> () | Cons (x, rest) -> f x; iter f rest

let rec unfold step state () =
  match step state with None -> Nil | Some (x, state) -> Cons (x, unfold step state)

(* The values of [item] at [i] and later indices, for as long as they are below [length ()]. *)
let rec indexed__ length item i () =
  if i < length () then Cons (item i, indexed__ length item (i + 1)) else Nil

(* The elements as a list, last first. *)
let to_rev_list__ seq = fold_left (fun items x -> x :: items) [] seq
