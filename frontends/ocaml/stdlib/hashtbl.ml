(* Hash tables with chained buckets, the newest binding first.

   Programs print tables in iteration order, so everything that decides it is as in OCaml: the hash,
   the number of buckets, the moment of growth, and the order within a bucket. *)

external hash__ : int -> int -> int -> 'a -> int = "runtime.value.hash"

let seeded_hash_param (leaves : int) (visits : int) (seed : int) (x : 'a) : int =
  hash__ leaves visits seed x

let hash_param (leaves : int) (visits : int) (x : 'a) : int = hash__ leaves visits 0 x
let seeded_hash (seed : int) (x : 'a) : int = hash__ 10 100 seed x
let hash (x : 'a) : int = hash__ 10 100 0 x

type ('a, 'b) bucket__ =
  | End__
  | Cell__ of { mutable key__ : 'a; mutable value__ : 'b; mutable rest__ : ('a, 'b) bucket__ }

type ('a, 'b) t = {
  mutable buckets__ : ('a, 'b) bucket__ array;  (* Their number is a power of two. *)
  mutable count__ : int;
  initial__ : int;
}

external empty__ : int -> 'a -> 'a array = "%array.make"
external width__ : 'a array -> int = "%array.length"

(* Any order is right for a randomised table, so it gets the usual one. *)
let create ?random:(_ : bool option) (n : int) : ('a, 'b) t =
  let rec enough width = if width >= n || width >= 1 lsl 53 then width else enough (2 * width) in
  let initial__ = enough 16 in
  { buckets__ = empty__ initial__ End__; count__ = 0; initial__ }

let length (table : ('a, 'b) t) : int = table.count__

let reset (table : ('a, 'b) t) : unit =
  table.buckets__ <- empty__ table.initial__ End__; table.count__ <- 0

let clear (table : ('a, 'b) t) : unit =
  if table.count__ > 0 then begin
    for i = 0 to width__ table.buckets__ - 1 do table.buckets__.(i) <- End__ done;
    table.count__ <- 0
  end

(* Traversal. A cell's successor is read before [f] runs, since [f] may remove the cell. *)

let rec fold_bucket__ (f : 'a -> 'b -> 'c -> 'c) (bucket : ('a, 'b) bucket__) (acc : 'c) : 'c =
  match bucket with
  | End__ -> acc
  | Cell__ { key__; value__; rest__ } -> fold_bucket__ f rest__ (f key__ value__ acc)

let fold (f : 'a -> 'b -> 'c -> 'c) (table : ('a, 'b) t) (acc : 'c) : 'c =
  let buckets = table.buckets__ and acc = ref acc in
  for i = 0 to width__ buckets - 1 do acc := fold_bucket__ f buckets.(i) !acc done;
  !acc

let iter (f : 'a -> 'b -> unit) (table : ('a, 'b) t) : unit =
  fold (fun key value () -> f key value) table ()

(* Adding *)

let index__ (buckets : 'a array) (key : 'b) : int = hash key land (width__ buckets - 1)

let push__ (buckets : ('a, 'b) bucket__ array) (i : int) (key__ : 'a) (value__ : 'b) : unit =
  buckets.(i) <- Cell__ { key__; value__; rest__ = buckets.(i) }

(* The bindings of [old] in [width] new buckets, in the same order. [place] chooses a bucket from
   the old one's index and the key. No cell is shared, so a traversal in progress is undisturbed. *)
let spread__ (old : ('a, 'b) bucket__ array) (width : int) (place : int -> 'a -> int)
    : ('a, 'b) bucket__ array =
  let buckets = empty__ width End__ in
  let rec put i = function
    | End__ -> ()
    | Cell__ cell -> push__ buckets (place i cell.key__) cell.key__ cell.value__; put i cell.rest__
  in
  let prepend key__ value__ rest__ = Cell__ { key__; value__; rest__ } in
  for i = 0 to width__ old - 1 do put i (fold_bucket__ prepend old.(i) End__) done;
  buckets

let rehashed__ (hash : 'a -> int) (old : ('a, 'b) bucket__ array) (width : int)
    : ('a, 'b) bucket__ array =
  spread__ old width (fun _ key -> hash key land (width - 1))

let copy (table : ('a, 'b) t) : ('a, 'b) t =
  { table with buckets__ = spread__ table.buckets__ (width__ table.buckets__) (fun i _ -> i) }

let insert__ (hash : 'a -> int) (table : ('a, 'b) t) (i : int) (key : 'a) (value : 'b) : unit =
  push__ table.buckets__ i key value;
  table.count__ <- table.count__ + 1;
  let doubled = 2 * width__ table.buckets__ in
  if table.count__ > doubled then table.buckets__ <- rehashed__ hash table.buckets__ doubled

let add (table : ('a, 'b) t) (key : 'a) (value : 'b) : unit =
  insert__ hash table (index__ table.buckets__ key) key value

(* Finding *)

(* The part of a bucket that starts at the newest binding of [key]. *)
let rec seek__ (key : 'a) (bucket : ('a, 'b) bucket__) : ('a, 'b) bucket__ =
  match bucket with
  | Cell__ cell when compare key cell.key__ <> 0 -> seek__ key cell.rest__
  | _ -> bucket

let lookup__ (table : ('a, 'b) t) (key : 'a) : ('a, 'b) bucket__ =
  seek__ key table.buckets__.(index__ table.buckets__ key)

let find (table : ('a, 'b) t) (key : 'a) : 'b =
  match lookup__ table key with End__ -> raise Not_found | Cell__ cell -> cell.value__

let find_opt (table : ('a, 'b) t) (key : 'a) : 'b option =
  match lookup__ table key with End__ -> None | Cell__ cell -> Some cell.value__

let mem (table : ('a, 'b) t) (key : 'a) : bool =
  match lookup__ table key with End__ -> false | Cell__ _ -> true

let find_all (table : ('a, 'b) t) (key : 'a) : 'b list =
  let rec from = function
    | End__ -> []
    | Cell__ cell -> cell.value__ :: from (seek__ key cell.rest__)
  in
  from (lookup__ table key)

(* Changing *)

let replace (table : ('a, 'b) t) (key : 'a) (value : 'b) : unit =
  let i = index__ table.buckets__ key in
  match seek__ key table.buckets__.(i) with
  | End__ -> insert__ hash table i key value
  | Cell__ cell -> cell.key__ <- key; cell.value__ <- value

(* Removes the cell between [previous] and [rest] from bucket [i]. *)
let unlink__ (table : ('a, 'b) t) (i : int) (previous : ('a, 'b) bucket__)
    (rest : ('a, 'b) bucket__) : unit =
  table.count__ <- table.count__ - 1;
  match previous with End__ -> table.buckets__.(i) <- rest | Cell__ cell -> cell.rest__ <- rest

let remove (table : ('a, 'b) t) (key : 'a) : unit =
  let i = index__ table.buckets__ key in
  let rec scan previous bucket =
    match bucket with
    | End__ -> ()
    | Cell__ cell ->
        if compare cell.key__ key = 0 then unlink__ table i previous cell.rest__
        else scan bucket cell.rest__
  in
  scan End__ table.buckets__.(i)

let filter_map_inplace (f : 'a -> 'b -> 'b option) (table : ('a, 'b) t) : unit =
  let rec scan i previous bucket =
    match bucket with
    | End__ -> ()
    | Cell__ cell -> (
        match f cell.key__ cell.value__ with
        | None -> unlink__ table i previous cell.rest__; scan i previous cell.rest__
        | Some value -> cell.value__ <- value; scan i bucket cell.rest__)
  in
  for i = 0 to width__ table.buckets__ - 1 do scan i End__ table.buckets__.(i) done

(* Sequences *)

let to_seq (table : ('a, 'b) t) : ('a * 'b) Seq.t =
  let buckets = table.buckets__ in
  let rec from i bucket () =
    match bucket with
    | Cell__ cell -> Seq.Cons ((cell.key__, cell.value__), from i cell.rest__)
    | End__ -> if i = width__ buckets then Seq.Nil else from (i + 1) buckets.(i) ()
  in
  from 0 End__

let to_seq_keys (table : ('a, 'b) t) : 'a Seq.t = Seq.map fst (to_seq table)
let to_seq_values (table : ('a, 'b) t) : 'b Seq.t = Seq.map snd (to_seq table)

let add_seq (table : ('a, 'b) t) (seq : ('a * 'b) Seq.t) : unit =
  Seq.iter (fun (key, value) -> add table key value) seq

let replace_seq (table : ('a, 'b) t) (seq : ('a * 'b) Seq.t) : unit =
  Seq.iter (fun (key, value) -> replace table key value) seq

let of_seq (seq : ('a * 'b) Seq.t) : ('a, 'b) t =
  let table = create 16 in replace_seq table seq; table

(* Statistics *)

type statistics = {
  num_bindings : int;
  num_buckets : int;
  max_bucket_length : int;
  bucket_histogram : int array;
}

let stats (table : ('a, 'b) t) : statistics =
  let num_buckets = width__ table.buckets__ and longest = ref 0 in
  let size i = fold_bucket__ (fun _ _ n -> n + 1) table.buckets__.(i) 0 in
  for i = 0 to num_buckets - 1 do longest := max !longest (size i) done;
  let bucket_histogram = empty__ (!longest + 1) 0 in
  for i = 0 to num_buckets - 1 do bucket_histogram.(size i) <- bucket_histogram.(size i) + 1 done;
  { num_bindings = table.count__; num_buckets; max_bucket_length = !longest; bucket_histogram }

let randomized__ : bool ref = ref false
let randomize () : unit = randomized__ := true
let is_randomized () : bool = !randomized__
let rebuild ?random:(_ : bool option) (table : ('a, 'b) t) : ('a, 'b) t = copy table

(* Tables with their own equality and hash *)

module type HashedType = sig
  type t
  val equal : t -> t -> bool
  val hash : t -> int
end

module type S = sig
  type key
  type 'a t
  val create : int -> 'a t
  val clear : 'a t -> unit
  val reset : 'a t -> unit
  val copy : 'a t -> 'a t
  val add : 'a t -> key -> 'a -> unit
  val remove : 'a t -> key -> unit
  val find : 'a t -> key -> 'a
  val find_opt : 'a t -> key -> 'a option
  val find_all : 'a t -> key -> 'a list
  val replace : 'a t -> key -> 'a -> unit
  val mem : 'a t -> key -> bool
  val iter : (key -> 'a -> unit) -> 'a t -> unit
  val filter_map_inplace : (key -> 'a -> 'a option) -> 'a t -> unit
  val fold : (key -> 'a -> 'b -> 'b) -> 'a t -> 'b -> 'b
  val length : 'a t -> int
  val stats : 'a t -> statistics
  val to_seq : 'a t -> (key * 'a) Seq.t
  val to_seq_keys : 'a t -> key Seq.t
  val to_seq_values : 'a t -> 'a Seq.t
  val add_seq : 'a t -> (key * 'a) Seq.t -> unit
  val replace_seq : 'a t -> (key * 'a) Seq.t -> unit
  val of_seq : (key * 'a) Seq.t -> 'a t
end

module Make (H : HashedType) : S with type key = H.t = struct
  type key = H.t
  type nonrec 'a t = (key, 'a) t

  let index (table : 'a t) (key : key) : int = H.hash key land (width__ table.buckets__ - 1)

  let rec seek (key : key) (bucket : (key, 'a) bucket__) : (key, 'a) bucket__ =
    match bucket with
    | Cell__ cell when not (H.equal key cell.key__) -> seek key cell.rest__
    | _ -> bucket

  let lookup (table : 'a t) (key : key) : (key, 'a) bucket__ =
    seek key table.buckets__.(index table key)

  let add (table : 'a t) (key : key) (value : 'a) : unit =
    insert__ H.hash table (index table key) key value

  let find (table : 'a t) (key : key) : 'a =
    match lookup table key with End__ -> raise Not_found | Cell__ cell -> cell.value__

  let find_opt (table : 'a t) (key : key) : 'a option =
    match lookup table key with End__ -> None | Cell__ cell -> Some cell.value__

  let mem (table : 'a t) (key : key) : bool = lookup table key != End__

  let find_all (table : 'a t) (key : key) : 'a list =
    let rec from = function
      | End__ -> []
      | Cell__ cell -> cell.value__ :: from (seek key cell.rest__)
    in
    from (lookup table key)

  let replace (table : 'a t) (key : key) (value : 'a) : unit =
    let i = index table key in
    match seek key table.buckets__.(i) with
    | End__ -> insert__ H.hash table i key value
    | Cell__ cell -> cell.key__ <- key; cell.value__ <- value

  let remove (table : 'a t) (key : key) : unit =
    let i = index table key in
    let rec scan previous bucket =
      match bucket with
      | End__ -> ()
      | Cell__ cell ->
          if H.equal cell.key__ key then unlink__ table i previous cell.rest__
          else scan bucket cell.rest__
    in
    scan End__ table.buckets__.(i)

  let add_seq (table : 'a t) (seq : (key * 'a) Seq.t) : unit =
    Seq.iter (fun (key, value) -> add table key value) seq

  let replace_seq (table : 'a t) (seq : (key * 'a) Seq.t) : unit =
    Seq.iter (fun (key, value) -> replace table key value) seq

  let create (n : int) : 'a t = create n
  let of_seq (seq : (key * 'a) Seq.t) : 'a t = let table = create 16 in replace_seq table seq; table

  (* The rest never look at a key. *)
  let clear = clear and reset = reset and copy = copy and length = length and stats = stats
  let iter = iter and fold = fold and filter_map_inplace = filter_map_inplace
  let to_seq = to_seq and to_seq_keys = to_seq_keys and to_seq_values = to_seq_values
end

module type SeededHashedType = sig
  type t
  val equal : t -> t -> bool
  val hash : int -> t -> int
end

module type SeededS = sig
  include S
  val create : ?random:bool -> int -> 'a t
end

module MakeSeeded (H : SeededHashedType) : SeededS with type key = H.t = struct
  include Make (struct include H let hash : t -> int = hash 0 end)

  let create ?random:(_ : bool option) (n : int) : 'a t = create n
end
