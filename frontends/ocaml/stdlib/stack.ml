(* Last in, first out. *)

type 'a t = { mutable items__ : 'a list; mutable count__ : int }

exception Empty

let create () = { items__ = []; count__ = 0 }
let copy stack = { items__ = stack.items__; count__ = stack.count__ }
let clear stack = stack.items__ <- []; stack.count__ <- 0
let length stack = stack.count__
let is_empty stack = stack.count__ = 0
let push x stack = stack.items__ <- x :: stack.items__; stack.count__ <- stack.count__ + 1

let pop stack =
  match stack.items__ with
  | [] -> raise Empty
  | x :: rest -> stack.items__ <- rest; stack.count__ <- stack.count__ - 1; x

let top stack = match stack.items__ with [] -> raise Empty | x :: _ -> x
let pop_opt stack = if is_empty stack then None else Some (pop stack)
let top_opt stack = if is_empty stack then None else Some (top stack)
let iter f stack = List.iter f stack.items__
let fold f acc stack = List.fold_left f acc stack.items__
let to_seq stack = List.to_seq stack.items__
let add_seq stack seq = Seq.iter (fun x -> push x stack) seq
let of_seq seq = let stack = create () in add_seq stack seq; stack
