(* Immutable lists. A function takes constant stack space wherever OCaml's does, and calls its
   argument in the same order. *)

type 'a t = 'a list = [] | ( :: ) of 'a * 'a list

let length (list : 'a list) : int =
  let rec count n = function [] -> n | _ :: rest -> count (n + 1) rest in
  count 0 list

let rec compare_lengths (xs : 'a list) (ys : 'b list) : int =
  match (xs, ys) with
  | [], [] -> 0
  | [], _ -> -1
  | _, [] -> 1
  | _ :: xs, _ :: ys -> compare_lengths xs ys

let rec compare_length_with (list : 'a list) (n : int) : int =
  match list with
  | [] -> compare 0 n
  | _ :: rest -> if n <= 0 then 1 else compare_length_with rest (n - 1)

let cons (x : 'a) (rest : 'a list) : 'a list = x :: rest
let hd : 'a list -> 'a = function [] -> failwith "hd" | x :: _ -> x
let tl : 'a list -> 'a list = function [] -> failwith "tl" | _ :: rest -> rest

let rec from__ (list : 'a t) (n : int) : 'a t =
  if n < 0 then invalid_arg "List.nth"
  else match list with _ :: rest when n > 0 -> from__ rest (n - 1) | _ -> list

let nth (list : 'a list) (n : int) : 'a =
  match from__ list n with [] -> failwith "nth" | x :: _ -> x

let nth_opt (list : 'a list) (n : int) : 'a option =
  match from__ list n with [] -> None | x :: _ -> Some x

let append : 'a list -> 'a list -> 'a list = ( @ )

let rec rev_append (front : 'a list) (back : 'a list) : 'a list =
  match front with [] -> back | x :: rest -> rev_append rest (x :: back)

let rev (list : 'a list) : 'a list = rev_append list []
let rec concat : 'a list list -> 'a list = function [] -> [] | list :: rest -> list @ concat rest
let flatten : 'a list list -> 'a list = concat

let init (n : int) (f : int -> 'a) : 'a list =
  if n < 0 then invalid_arg "List.init";
  let rec build i made = if i = n then rev made else build (i + 1) (f i :: made) in
  build 0 []

(* Iteration *)

let rec iter (f : 'a -> unit) : 'a list -> unit = function [] -> () | x :: rest -> f x; iter f rest

let iteri (f : int -> 'a -> unit) (list : 'a list) : unit =
  let rec from i = function [] -> () | x :: rest -> f i x; from (i + 1) rest in
  from 0 list

let rec map (f : 'a -> 'b) : 'a list -> 'b list =
  function [] -> [] | x :: rest -> let y = f x in y :: map f rest

let mapi (f : int -> 'a -> 'b) (list : 'a list) : 'b list =
  let rec from i = function [] -> [] | x :: rest -> let y = f i x in y :: from (i + 1) rest in
  from 0 list

let rec fold_left (f : 'a -> 'b -> 'a) (acc : 'a) : 'b list -> 'a =
  function [] -> acc | x :: rest -> fold_left f (f acc x) rest

let rec fold_right (f : 'a -> 'b -> 'b) (list : 'a list) (acc : 'b) : 'b =
  match list with [] -> acc | x :: rest -> f x (fold_right f rest acc)

let rev_map (f : 'a -> 'b) (list : 'a list) : 'b list =
  fold_left (fun made x -> f x :: made) [] list

let filter_map (f : 'a -> 'b option) (list : 'a list) : 'b list =
  rev (fold_left (fun kept x -> match f x with Some y -> y :: kept | None -> kept) [] list)

let concat_map (f : 'a -> 'b list) (list : 'a list) : 'b list =
  rev (fold_left (fun made x -> rev_append (f x) made) [] list)

let fold_left_map (f : 'a -> 'b -> 'a * 'c) (acc : 'a) (list : 'b list) : 'a * 'c list =
  let rec go acc made = function
    | [] -> (acc, rev made)
    | x :: rest -> let acc, y = f acc x in go acc (y :: made) rest
  in
  go acc [] list

(* Two lists at once. Unequal lengths are noticed only when the shorter list ends. *)

let rec fold_pairs__ (caller : string) (f : 'a -> 'b -> 'c -> 'a) (acc : 'a) (xs : 'b t) (ys : 'c t)
    : 'a =
  match (xs, ys) with
  | [], [] -> acc
  | x :: xs, y :: ys -> fold_pairs__ caller f (f acc x y) xs ys
  | _ -> invalid_arg caller

let fold_left2 (f : 'a -> 'b -> 'c -> 'a) (acc : 'a) (xs : 'b list) (ys : 'c list) : 'a =
  fold_pairs__ "List.fold_left2" f acc xs ys

let iter2 (f : 'a -> 'b -> unit) (xs : 'a list) (ys : 'b list) : unit =
  fold_pairs__ "List.iter2" (fun () x y -> f x y) () xs ys

let rev_map_pairs__ (caller : string) (f : 'a -> 'b -> 'c) (xs : 'a t) (ys : 'b t) : 'c t =
  fold_pairs__ caller (fun made x y -> f x y :: made) [] xs ys

let rev_map2 (f : 'a -> 'b -> 'c) (xs : 'a list) (ys : 'b list) : 'c list =
  rev_map_pairs__ "List.rev_map2" f xs ys

let map2 (f : 'a -> 'b -> 'c) (xs : 'a list) (ys : 'b list) : 'c list =
  rev (rev_map_pairs__ "List.map2" f xs ys)

let combine (xs : 'a list) (ys : 'b list) : ('a * 'b) list =
  rev (rev_map_pairs__ "List.combine" (fun x y -> (x, y)) xs ys)

let split (pairs : ('a * 'b) list) : 'a list * 'b list = (map fst pairs, map snd pairs)

let rec fold_right2 (f : 'a -> 'b -> 'c -> 'c) (xs : 'a list) (ys : 'b list) (acc : 'c) : 'c =
  match (xs, ys) with
  | [], [] -> acc
  | x :: xs, y :: ys -> f x y (fold_right2 f xs ys acc)
  | _ -> invalid_arg "List.fold_right2"

let rec for_all2 (holds : 'a -> 'b -> bool) (xs : 'a list) (ys : 'b list) : bool =
  match (xs, ys) with
  | [], [] -> true
  | x :: xs, y :: ys -> holds x y && for_all2 holds xs ys
  | _ -> invalid_arg "List.for_all2"

let rec exists2 (holds : 'a -> 'b -> bool) (xs : 'a list) (ys : 'b list) : bool =
  match (xs, ys) with
  | [], [] -> false
  | x :: xs, y :: ys -> holds x y || exists2 holds xs ys
  | _ -> invalid_arg "List.exists2"

(* Searching. Membership goes by [compare], under which a NaN equals itself. *)

let rec for_all (holds : 'a -> bool) : 'a list -> bool =
  function [] -> true | x :: rest -> holds x && for_all holds rest

let rec exists (holds : 'a -> bool) : 'a list -> bool =
  function [] -> false | x :: rest -> holds x || exists holds rest

let rec mem (y : 'a) : 'a list -> bool =
  function [] -> false | x :: rest -> compare x y = 0 || mem y rest

let rec memq (y : 'a) : 'a list -> bool = function [] -> false | x :: rest -> x == y || memq y rest

let rec find (holds : 'a -> bool) : 'a list -> 'a = function
  | [] -> raise Not_found
  | x :: rest -> if holds x then x else find holds rest

let rec find_opt (holds : 'a -> bool) : 'a list -> 'a option = function
  | [] -> None
  | x :: rest -> if holds x then Some x else find_opt holds rest

let rec find_map (f : 'a -> 'b option) : 'a list -> 'b option = function
  | [] -> None
  | x :: rest -> ( match f x with None -> find_map f rest | found -> found)

let filter (keep : 'a -> bool) (list : 'a list) : 'a list =
  let rec go kept = function
    | [] -> rev kept
    | x :: rest -> go (if keep x then x :: kept else kept) rest
  in
  go [] list

let find_all : ('a -> bool) -> 'a list -> 'a list = filter

let filteri (keep : int -> 'a -> bool) (list : 'a list) : 'a list =
  let i = ref (-1) in
  filter (fun x -> incr i; keep !i x) list

let partition (holds : 'a -> bool) (list : 'a list) : 'a list * 'a list =
  let rec go yes no = function
    | [] -> (rev yes, rev no)
    | x :: rest -> if holds x then go (x :: yes) no rest else go yes (x :: no) rest
  in
  go [] [] list

let partition_map (f : 'a -> ('b, 'c) Either.t) (list : 'a list) : 'b list * 'c list =
  let rec go lefts rights = function
    | [] -> (rev lefts, rev rights)
    | x :: rest -> (
        match f x with
        | Either.Left y -> go (y :: lefts) rights rest
        | Either.Right y -> go lefts (y :: rights) rest)
  in
  go [] [] list

(* Association lists *)

let rec assoc (key : 'a) : ('a * 'b) list -> 'b = function
  | [] -> raise Not_found
  | (k, value) :: rest -> if compare k key = 0 then value else assoc key rest

let rec assoc_opt (key : 'a) : ('a * 'b) list -> 'b option = function
  | [] -> None
  | (k, value) :: rest -> if compare k key = 0 then Some value else assoc_opt key rest

let assq (key : 'a) (pairs : ('a * 'b) list) : 'b = snd (find (fun (k, _) -> k == key) pairs)

let assq_opt (key : 'a) (pairs : ('a * 'b) list) : 'b option =
  find_map (fun (k, value) -> if k == key then Some value else None) pairs

let mem_assoc (key : 'a) (pairs : ('a * 'b) list) : bool =
  exists (fun (k, _) -> compare k key = 0) pairs

let mem_assq (key : 'a) (pairs : ('a * 'b) list) : bool = exists (fun (k, _) -> k == key) pairs

let rec remove_first__ (holds : 'a -> bool) : 'a t -> 'a t = function
  | [] -> []
  | x :: rest -> if holds x then rest else x :: remove_first__ holds rest

let remove_assoc (key : 'a) (pairs : ('a * 'b) list) : ('a * 'b) list =
  remove_first__ (fun (k, _) -> compare k key = 0) pairs

let remove_assq (key : 'a) (pairs : ('a * 'b) list) : ('a * 'b) list =
  remove_first__ (fun (k, _) -> k == key) pairs

(* Sorting. Merging onto an accumulator reverses a run, so the levels of the merge sort alternate
   between ascending ([up]) and descending runs, and nothing is ever reversed for its own sake. *)

let rec merge (order : 'a -> 'a -> int) (xs : 'a list) (ys : 'a list) : 'a list =
  match (xs, ys) with
  | [], rest | rest, [] -> rest
  | x :: xs', y :: ys' ->
      if order x y <= 0 then x :: merge order xs' ys else y :: merge order xs ys'

(* Whether, in a run that goes [up] or down, [x] precedes [y], which followed it in the input. *)
let precedes__ (order : 'a -> 'b -> int) (up : bool) (x : 'a) (y : 'b) : bool =
  (order x y <= 0) == up

(* Sorts by halves, given how to sort two or three elements and how to merge two runs. *)
let merge_sort__ (two : bool -> 'a -> 'a -> 'a t) (three : bool -> 'a -> 'a -> 'a -> 'a t)
    (join : bool -> 'a t -> 'a t -> 'b t -> 'a t) (list : 'a t) : 'a t =
  let rec run up n list =
    match list with
    | x :: y :: rest when n = 2 -> (two up x y, rest)
    | x :: y :: z :: rest when n = 3 -> (three up x y z, rest)
    | _ ->
        let first, rest = run (not up) (n / 2) list in
        let second, rest = run (not up) (n - (n / 2)) rest in
        (join (not up) first second [], rest)
  in
  match list with [] | [ _ ] -> list | _ -> fst (run true (length list) list)

let stable_sort (order : 'a -> 'a -> int) (list : 'a list) : 'a list =
  let two up x y = if precedes__ order up x y then [ x; y ] else [ y; x ] in
  let three up x y z =
    if precedes__ order up x y then
      if precedes__ order up y z then [ x; y; z ]
      else if precedes__ order up x z then [ x; z; y ]
      else [ z; x; y ]
    else if precedes__ order up x z then [ y; x; z ]
    else if precedes__ order up y z then [ y; z; x ]
    else [ z; y; x ]
  in
  let rec join up xs ys merged =
    match (xs, ys) with
    | [], rest | rest, [] -> rev_append rest merged
    | x :: xs', y :: ys' ->
        if precedes__ order up x y then join up xs' ys (x :: merged)
        else join up xs ys' (y :: merged)
  in
  merge_sort__ two three join list

let sort : ('a -> 'a -> int) -> 'a list -> 'a list = stable_sort
let fast_sort : ('a -> 'a -> int) -> 'a list -> 'a list = stable_sort

let sort_uniq (order : 'a -> 'a -> int) (list : 'a list) : 'a list =
  let rec join up xs ys merged =
    match (xs, ys) with
    | [], rest | rest, [] -> rev_append rest merged
    | x :: xs', y :: ys' ->
        let sign = order x y in
        if sign = 0 then join up xs' ys' (x :: merged)
        else if (sign < 0) == up then join up xs' ys (x :: merged)
        else join up xs ys' (y :: merged)
  in
  let two up x y = join (not up) [ x ] [ y ] [] in
  let three up x y z =
    match two (not up) x y with [ _ ] -> two up y z | pair -> join (not up) pair [ z ] []
  in
  merge_sort__ two three join list

(* Sequences and comparison *)

let rec to_seq (list : 'a list) () : 'a Seq.node =
  match list with [] -> Seq.Nil | x :: rest -> Seq.Cons (x, to_seq rest)

let of_seq (seq : 'a Seq.t) : 'a list = rev (Seq.to_rev_list__ seq)

let rec equal (same : 'a -> 'a -> bool) (xs : 'a list) (ys : 'a list) : bool =
  match (xs, ys) with
  | [], [] -> true
  | x :: xs, y :: ys -> same x y && equal same xs ys
  | _ -> false

let rec compare (order : 'a -> 'a -> int) (xs : 'a list) (ys : 'a list) : int =
  match (xs, ys) with
  | x :: xs, y :: ys -> ( match order x y with 0 -> compare order xs ys | sign -> sign)
  | _ -> compare_lengths xs ys
