(* First in, first out. The cells are linked, so a traversal meets what is added during it. *)

type 'a cell__ = End__ | Cell__ of { item__ : 'a; mutable later__ : 'a cell__ }

type 'a t = { mutable first__ : 'a cell__; mutable last__ : 'a cell__; mutable count__ : int }

exception Empty

let create () = { first__ = End__; last__ = End__; count__ = 0 }
let clear queue = queue.first__ <- End__; queue.last__ <- End__; queue.count__ <- 0
let length queue = queue.count__
let is_empty queue = queue.count__ = 0

(* Appends a chain of [count] cells. *)
let link__ queue first last count =
  (match queue.last__ with End__ -> queue.first__ <- first | Cell__ cell -> cell.later__ <- first);
  queue.last__ <- last;
  queue.count__ <- queue.count__ + count

let add x queue =
  let cell = Cell__ { item__ = x; later__ = End__ } in
  link__ queue cell cell 1

let transfer source target =
  if not (is_empty source) then begin
    link__ target source.first__ source.last__ source.count__;
    clear source
  end

let take queue =
  match queue.first__ with
  | End__ -> raise Empty
  | Cell__ cell ->
      queue.first__ <- cell.later__;
      queue.count__ <- queue.count__ - 1;
      if is_empty queue then queue.last__ <- End__;
      cell.item__

let peek queue = match queue.first__ with End__ -> raise Empty | Cell__ cell -> cell.item__
let take_opt queue = if is_empty queue then None else Some (take queue)
let peek_opt queue = if is_empty queue then None else Some (peek queue)
let push = add
let pop = take
let top = peek

let fold f acc queue =
  let rec from acc = function
    | End__ -> acc
    | Cell__ { item__; later__ } -> from (f acc item__) later__
  in
  from acc queue.first__

let iter f queue = fold (fun () x -> f x) () queue

let copy queue =
  let other = create () in
  iter (fun x -> add x other) queue;
  other

let to_seq queue =
  let step = function End__ -> None | Cell__ cell -> Some (cell.item__, cell.later__) in
  Seq.unfold step queue.first__

let add_seq queue seq = Seq.iter (fun x -> add x queue) seq
let of_seq seq = let queue = create () in add_seq queue seq; queue
