(* Last in, first out. *)

type 'a t = { mutable items__ : 'a list; mutable count__ : int }

exception Empty

let create () : 'a t = { items__ = []; count__ = 0 }
let copy (stack : 'a t) : 'a t = { items__ = stack.items__; count__ = stack.count__ }
let clear (stack : 'a t) : unit = stack.items__ <- []; stack.count__ <- 0
let length (stack : 'a t) : int = stack.count__
let is_empty (stack : 'a t) : bool = stack.count__ = 0

let push (x : 'a) (stack : 'a t) : unit =
  stack.items__ <- x :: stack.items__; stack.count__ <- stack.count__ + 1

let pop (stack : 'a t) : 'a =
  match stack.items__ with
  | [] -> raise Empty
  | x :: rest -> stack.items__ <- rest; stack.count__ <- stack.count__ - 1; x

let top (stack : 'a t) : 'a = match stack.items__ with [] -> raise Empty | x :: _ -> x
let pop_opt (stack : 'a t) : 'a option = if is_empty stack then None else Some (pop stack)
let top_opt (stack : 'a t) : 'a option = if is_empty stack then None else Some (top stack)
let iter (f : 'a -> unit) (stack : 'a t) : unit = List.iter f stack.items__
let fold (f : 'b -> 'a -> 'b) (acc : 'b) (stack : 'a t) : 'b = List.fold_left f acc stack.items__
let to_seq (stack : 'a t) : 'a Seq.t = List.to_seq stack.items__
let add_seq (stack : 'a t) (seq : 'a Seq.t) : unit = Seq.iter (fun x -> push x stack) seq
let of_seq (seq : 'a Seq.t) : 'a t = let stack = create () in add_seq stack seq; stack
