(* The inferred types of a functor's values follow each argument's types. *)
module type MONAD = sig
  type 'a t
  val return : 'a -> 'a t
  val bind : 'a t -> ('a -> 'b t) -> 'b t
end

module Extras (M : MONAD) = struct
  include M
  let ( let* ) = bind
  let map f m = let* x = m in return (f x)
  let rec sequence = function
    | [] -> return []
    | m :: rest -> let* x = m in let* xs = sequence rest in return (x :: xs)
  let nothing = return ()
end

module State (S : sig type t end) = struct
  type 'a t = S.t -> 'a * S.t
  let return x s = (x, s)
  let bind m f s = let x, s = m s in f x s
  let get s = (s, s)
  let put s _ = ((), s)
end

module Counter = struct
  module Base = State (Int)
  include Extras (Base)
  let next = let* n = Base.get in let* () = Base.put (n + 1) in return n
end

module Maybe = Extras (struct type 'a t = 'a option let return = Option.some let bind = Option.bind end)

module Tree (Key : sig type t val compare : t -> t -> int val show : t -> string end) = struct
  type 'a t = Leaf | Node of 'a node
  and 'a node = { left : 'a t; key : Key.t; value : 'a; right : 'a t }
  exception Missing of Key.t

  let lookups, inserts = (ref 0, ref 0)
  let rec add key value tree =
    incr inserts;
    match tree with
    | Leaf -> Node { left = Leaf; key; value; right = Leaf }
    | Node n when Key.compare key n.key < 0 -> Node { n with left = add key value n.left }
    | Node n -> Node { n with right = add key value n.right }
  let rec find key = function
    | Leaf -> raise (Missing key)
    | Node n ->
        incr lookups;
        let order = Key.compare key n.key in
        if order = 0 then n.value else find key (if order < 0 then n.left else n.right)

  module Show = struct
    let rec keys = function Leaf -> [] | Node n -> keys n.left @ (Key.show n.key :: keys n.right)
  end
  module Mapper (F : sig val f : Key.t -> Key.t end) = struct
    let mapped = ref 0
    let root = function Leaf -> "none" | Node n -> incr mapped; incr lookups; Key.show (F.f n.key)
  end
end

module IntKey = struct type t = int let compare = compare let show = string_of_int end
module A = Tree (IntKey)
module B = Tree (IntKey)
module Doubled = A.Mapper (struct let f n = 2 * n end)

module type VALUE = sig type t val value : t val show : t -> string end
module Twice (F : functor (X : VALUE) -> VALUE) (X : VALUE) = F (F (X))
module Wrap (X : VALUE) = struct
  type t = Wrapped of X.t
  let value = Wrapped X.value
  let show (Wrapped x) = "[" ^ X.show x ^ "]"
end
module Nested = Twice (Wrap) (struct type t = float let value = 1.5 let show = string_of_float end)
module Partial = Twice (Wrap)
module Deep = Partial (Nested)

module Symbol () : sig type t val fresh : unit -> t val id : t -> int end = struct
  type t = int
  let last = ref 0
  let fresh () = incr last; !last
  let id t = t
end
module S1 = Symbol ()
module S2 = Symbol ()

module type MAKER = functor (X : VALUE) -> sig type box val box : X.t -> box val open_ : box -> X.t end
module Boxer : MAKER = functor (X : VALUE) -> struct
  type box = X.t list
  let box x = [ x ]
  let open_ = List.hd
end
module Seven = struct type t = int let value = 7 let show = string_of_int end
module Box1 = Boxer (Seven)
module Box2 = Boxer (Seven)
let unbox (b : Boxer(Seven).box) = Box2.open_ b

let () =
  let values, last = Counter.(sequence [ next; map (( * ) 10) next; next ]) 5 in
  List.iter (Printf.printf "%d ") (values @ [ last ]);
  print_endline (String.concat "" (Option.get (Maybe.sequence [ Some "a"; Maybe.map string_of_int (Some 1) ])));
  let tree = A.add 2 "two" (B.add 1 "one" A.Leaf) in
  print_endline (A.find 2 tree ^ String.concat "," (B.Show.keys tree));
  (try ignore (A.find 3 tree) with B.Missing _ -> print_endline "B" | A.Missing key -> print_int (key + 1));
  print_endline (Doubled.root tree);
  Printf.printf "%d %d %d %d %d\n" !A.lookups !A.inserts !B.lookups !B.inserts !Doubled.mapped;
  print_endline (Nested.show Nested.value ^ Deep.show Deep.value);
  ignore (S1.fresh ());
  Printf.printf "%d %d %d\n" S1.(id (fresh ())) S2.(id (fresh ())) (unbox (Box1.box 3) + 1)
