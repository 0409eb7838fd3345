(* First in, first out. The cells are linked, so a traversal meets what is added during it. *)

type 'a cell__ = End__ | Cell__ of { item__ : 'a; mutable later__ : 'a cell__ }

type 'a t = { mutable first__ : 'a cell__; mutable last__ : 'a cell__; mutable count__ : int }

exception Empty

let create () : 'a t = { first__ = End__; last__ = End__; count__ = 0 }
let clear (queue : 'a t) : unit = queue.first__ <- End__; queue.last__ <- End__; queue.count__ <- 0
let length (queue : 'a t) : int = queue.count__
let is_empty (queue : 'a t) : bool = queue.count__ = 0

(* Appends a chain of [count] cells. *)
let link__ (queue : 'a t) (first : 'a cell__) (last : 'a cell__) (count : int) : unit =
  (match queue.last__ with End__ -> queue.first__ <- first | Cell__ cell -> cell.later__ <- first);
  queue.last__ <- last;
  queue.count__ <- queue.count__ + count

let add (x : 'a) (queue : 'a t) : unit =
  let cell = Cell__ { item__ = x; later__ = End__ } in
  link__ queue cell cell 1

let transfer (source : 'a t) (target : 'a t) : unit =
  if not (is_empty source) then begin
    link__ target source.first__ source.last__ source.count__;
    clear source
  end

let take (queue : 'a t) : 'a =
  match queue.first__ with
  | End__ -> raise Empty
  | Cell__ cell ->
      queue.first__ <- cell.later__;
      queue.count__ <- queue.count__ - 1;
      if is_empty queue then queue.last__ <- End__;
      cell.item__

let peek (queue : 'a t) : 'a =
  match queue.first__ with End__ -> raise Empty | Cell__ cell -> cell.item__

let take_opt (queue : 'a t) : 'a option = if is_empty queue then None else Some (take queue)
let peek_opt (queue : 'a t) : 'a option = if is_empty queue then None else Some (peek queue)
let push : 'a -> 'a t -> unit = add
let pop : 'a t -> 'a = take
let top : 'a t -> 'a = peek

let fold (f : 'b -> 'a -> 'b) (acc : 'b) (queue : 'a t) : 'b =
  let rec from acc = function
    | End__ -> acc
    | Cell__ { item__; later__ } -> from (f acc item__) later__
  in
  from acc queue.first__

let iter (f : 'a -> unit) (queue : 'a t) : unit = fold (fun () x -> f x) () queue

let copy (queue : 'a t) : 'a t =
  let other = create () in
  iter (fun x -> add x other) queue;
  other

let to_seq (queue : 'a t) : 'a Seq.t =
  let step = function End__ -> None | Cell__ cell -> Some (cell.item__, cell.later__) in
  Seq.unfold step queue.first__

let add_seq (queue : 'a t) (seq : 'a Seq.t) : unit = Seq.iter (fun x -> add x queue) seq
let of_seq (seq : 'a Seq.t) : 'a t = let queue = create () in add_seq queue seq; queue
