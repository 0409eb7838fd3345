(* Hash tables with chained buckets, the newest binding first.

   Programs print tables in iteration order, so everything that decides it is as in OCaml: the hash,
   the number of buckets, the moment of growth, and the order within a bucket. *)

external hash__ : int -> int -> int -> 'a -> int = "runtime.value.hash"

let seeded_hash_param leaves visits seed x = hash__ leaves visits seed x
let hash_param leaves visits x = hash__ leaves visits 0 x
let seeded_hash seed x = hash__ 10 100 seed x
let hash x = hash__ 10 100 0 x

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

let create n =
  let rec enough width = if width >= n || width >= 1 lsl 53 then width else enough (2 * width) in
  let initial__ = enough 16 in
  { buckets__ = empty__ initial__ End__; count__ = 0; initial__ }

let length table = table.count__
let reset table = table.buckets__ <- empty__ table.initial__ End__; table.count__ <- 0

let clear table =
  if table.count__ > 0 then begin
    for i = 0 to width__ table.buckets__ - 1 do table.buckets__.(i) <- End__ done;
    table.count__ <- 0
  end

(* Traversal. A cell's successor is read before [f] runs, since [f] may remove the cell. *)

let rec fold_bucket__ f bucket acc =
  match bucket with
  | End__ -> acc
  | Cell__ { key__; value__; rest__ } -> fold_bucket__ f rest__ (f key__ value__ acc)

let fold f table acc =
  let buckets = table.buckets__ and acc = ref acc in
  for i = 0 to width__ buckets - 1 do acc := fold_bucket__ f buckets.(i) !acc done;
  !acc

let iter f table = fold (fun key value () -> f key value) table ()

(* Adding *)

let index__ buckets key = hash key land (width__ buckets - 1)
let push__ buckets i key__ value__ = buckets.(i) <- Cell__ { key__; value__; rest__ = buckets.(i) }

(* The bindings of [old] in [width] new buckets, in the same order. [place] chooses a bucket from
   the old one's index and the key. No cell is shared, so a traversal in progress is undisturbed. *)
let spread__ old width place =
  let buckets = empty__ width End__ in
  let rec put i = function
    | End__ -> ()
    | Cell__ cell -> push__ buckets (place i cell.key__) cell.key__ cell.value__; put i cell.rest__
  in
  let prepend key__ value__ rest__ = Cell__ { key__; value__; rest__ } in
  for i = 0 to width__ old - 1 do put i (fold_bucket__ prepend old.(i) End__) done;
  buckets

let rehashed__ old width = spread__ old width (fun _ key -> hash key land (width - 1))

let copy table =
  { table with buckets__ = spread__ table.buckets__ (width__ table.buckets__) (fun i _ -> i) }

let insert__ table i key value =
  push__ table.buckets__ i key value;
  table.count__ <- table.count__ + 1;
  let doubled = 2 * width__ table.buckets__ in
  if table.count__ > doubled then table.buckets__ <- rehashed__ table.buckets__ doubled

let add table key value = insert__ table (index__ table.buckets__ key) key value

(* Finding *)

(* The part of a bucket that starts at the newest binding of [key]. *)
let rec seek__ key bucket =
  match bucket with
  | Cell__ cell when compare key cell.key__ <> 0 -> seek__ key cell.rest__
  | _ -> bucket

let lookup__ table key = seek__ key table.buckets__.(index__ table.buckets__ key)

let find table key =
  match lookup__ table key with End__ -> raise Not_found | Cell__ cell -> cell.value__

let find_opt table key =
  match lookup__ table key with End__ -> None | Cell__ cell -> Some cell.value__

let mem table key = match lookup__ table key with End__ -> false | Cell__ _ -> true

let find_all table key =
  let rec from = function
    | End__ -> []
    | Cell__ cell -> cell.value__ :: from (seek__ key cell.rest__)
  in
  from (lookup__ table key)

(* Changing *)

let replace table key value =
  let i = index__ table.buckets__ key in
  match seek__ key table.buckets__.(i) with
  | End__ -> insert__ table i key value
  | Cell__ cell -> cell.key__ <- key; cell.value__ <- value

(* Removes the cell between [previous] and [rest] from bucket [i]. *)
let unlink__ table i previous rest =
  table.count__ <- table.count__ - 1;
  match previous with End__ -> table.buckets__.(i) <- rest | Cell__ cell -> cell.rest__ <- rest

let remove table key =
  let i = index__ table.buckets__ key in
  let rec scan previous bucket =
    match bucket with
    | End__ -> ()
    | Cell__ cell ->
        if compare cell.key__ key = 0 then unlink__ table i previous cell.rest__
        else scan bucket cell.rest__
  in
  scan End__ table.buckets__.(i)

let filter_map_inplace f table =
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

let to_seq table =
  let buckets = table.buckets__ in
  let rec from i bucket () =
    match bucket with
    | Cell__ cell -> Seq.Cons ((cell.key__, cell.value__), from i cell.rest__)
    | End__ -> if i = width__ buckets then Seq.Nil else from (i + 1) buckets.(i) ()
  in
  from 0 End__

let to_seq_keys table = Seq.map fst (to_seq table)
let to_seq_values table = Seq.map snd (to_seq table)
let add_seq table seq = Seq.iter (fun (key, value) -> add table key value) seq
let replace_seq table seq = Seq.iter (fun (key, value) -> replace table key value) seq
let of_seq seq = let table = create 16 in replace_seq table seq; table

(* Statistics *)

type statistics = {
  num_bindings : int;
  num_buckets : int;
  max_bucket_length : int;
  bucket_histogram : int array;
}

let stats table =
  let num_buckets = width__ table.buckets__ and longest = ref 0 in
  let size i = fold_bucket__ (fun _ _ n -> n + 1) table.buckets__.(i) 0 in
  for i = 0 to num_buckets - 1 do longest := max !longest (size i) done;
  let bucket_histogram = empty__ (!longest + 1) 0 in
  for i = 0 to num_buckets - 1 do bucket_histogram.(size i) <- bucket_histogram.(size i) + 1 done;
  { num_bindings = table.count__; num_buckets; max_bucket_length = !longest; bucket_histogram }

let is_randomized () = false
