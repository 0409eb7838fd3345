(* Signatures hide names, make types abstract and specialise values. *)
module type STACK = sig
  type 'a t
  exception Empty of string
  val empty : 'a t
  val push : 'a -> 'a t -> 'a t
  val pop : 'a t -> 'a * 'a t
end

module ListStack : STACK = struct
  type 'a t = 'a list
  exception Empty of string
  let empty = []
  let push x s = x :: s
  let pop = function [] -> raise (Empty "pop") | x :: s -> (x, s)
end

module Shapes : sig
  type kind = Circle | Square of int
  type t = { kind : kind; mutable size : float }
  module Unit : sig type u val metre : u val show : u -> string end
  val id : int -> int
  val cache : string list ref
end = struct
  module Unit = struct type u = string let metre = "m" let show u = u end
  type kind = Circle | Square of int
  type t = { kind : kind; mutable size : float }
  let id x = x
  let cache = ref []
end

module type COUNTED = sig
  include STACK
  val size : 'a t -> int
end

module Counted : COUNTED with type 'a t = 'a ListStack.t = struct
  include ListStack
  let rec size s = match pop s with _, s -> 1 + size s | exception Empty _ -> 0
end

module type PRINT = sig type t val print : t -> unit end
module type ORDER = sig type t val compare : t -> t -> int end
module type BOTH = sig
  type t
  include PRINT with type t := t
  include ORDER with type t := t
end

module Number : BOTH with type t = int = struct
  type t = int
  let compare = compare
  let print = Printf.printf "<%d>\n"
end

module type PAIR = sig module Left : PRINT module Right : PRINT val both : Left.t * Right.t end

module Pair : PAIR with module Left = Number and type Right.t = string = struct
  module Left = Number
  module Right = struct type t = string let print = print_endline end
  let both = (1, "one")
end

module Longer : sig
  include module type of List
  val sum : int list -> int
end = struct
  include List
  let sum = fold_left ( + ) 0
end

module Original = struct type t = Leaf | Node of t let rec depth = function Leaf -> 0 | Node t -> 1 + depth t end
module Copy : module type of Original = struct type t = Leaf | Node of t let depth _ = -1 end
module Same : module type of struct include Original end = Original

let () =
  let s = ListStack.(push 1 (push 2 empty)) in
  Printf.printf "%d %d\n" (fst (ListStack.pop s)) (Counted.size s);
  (try ignore (ListStack.pop ListStack.empty) with Counted.Empty why -> print_endline why);
  (try ignore (Counted.pop Counted.empty) with e -> print_endline (Printexc.to_string e |> String.split_on_char '.' |> List.tl |> String.concat "."));
  let shape = { Shapes.kind = Square 4; size = 1.5 } in
  shape.size <- shape.size *. 2.;
  (match shape.kind with Circle -> () | Square n -> Printf.printf "%d %.1f%s\n" n shape.size Shapes.Unit.(show metre));
  Shapes.cache := [ "x" ];
  Number.print (Number.compare 1 (Shapes.id 2));
  Pair.Left.print (Pair.Left.compare (fst Pair.both) 0);
  Pair.Right.print (snd Pair.both);
  Number.print (Longer.sum (Longer.rev_map succ [ 1; 2 ]));
  Number.print (Copy.depth (Node Leaf) + Same.depth (Original.Node Same.Leaf))
