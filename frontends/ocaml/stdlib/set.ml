(* Sets of ordered elements, as trees in which the heights of siblings differ by at most two.

   Functions are applied to elements in increasing order, and an operation that changes nothing
   gives back the very same set. *)

module type OrderedType = sig
  type t
  val compare : t -> t -> int
end

module type S = sig
  type elt
  type t
  val empty : t
  val is_empty : t -> bool
  val mem : elt -> t -> bool
  val add : elt -> t -> t
  val singleton : elt -> t
  val remove : elt -> t -> t
  val union : t -> t -> t
  val inter : t -> t -> t
  val disjoint : t -> t -> bool
  val diff : t -> t -> t
  val compare : t -> t -> int
  val equal : t -> t -> bool
  val subset : t -> t -> bool
  val iter : (elt -> unit) -> t -> unit
  val map : (elt -> elt) -> t -> t
  val fold : (elt -> 'a -> 'a) -> t -> 'a -> 'a
  val for_all : (elt -> bool) -> t -> bool
  val exists : (elt -> bool) -> t -> bool
  val filter : (elt -> bool) -> t -> t
  val filter_map : (elt -> elt option) -> t -> t
  val partition : (elt -> bool) -> t -> t * t
  val cardinal : t -> int
  val elements : t -> elt list
  val min_elt : t -> elt
  val min_elt_opt : t -> elt option
  val max_elt : t -> elt
  val max_elt_opt : t -> elt option
  val choose : t -> elt
  val choose_opt : t -> elt option
  val split : elt -> t -> t * bool * t
  val find : elt -> t -> elt
  val find_opt : elt -> t -> elt option
  val find_first : (elt -> bool) -> t -> elt
  val find_first_opt : (elt -> bool) -> t -> elt option
  val find_last : (elt -> bool) -> t -> elt
  val find_last_opt : (elt -> bool) -> t -> elt option
  val of_list : elt list -> t
  val to_seq_from : elt -> t -> elt Seq.t
  val to_seq : t -> elt Seq.t
  val to_rev_seq : t -> elt Seq.t
  val add_seq : elt Seq.t -> t -> t
  val of_seq : elt Seq.t -> t
end

(* What needs no order is outside the functor, and so takes no frame. *)
module Tree__ = struct
  type 'a tree = Tip | Fork of 'a tree * 'a * 'a tree * int

  let height : 'a tree -> int = function Tip -> 0 | Fork (_, _, _, h) -> h

  let fork (low : 'a tree) (x : 'a) (high : 'a tree) : 'a tree =
    let a = height low and b = height high in
    Fork (low, x, high, 1 + if a >= b then a else b)

  (* A fork whose sides may differ in height by three. *)
  let balanced (low : 'a tree) (x : 'a) (high : 'a tree) : 'a tree =
    let lean = height low - height high in
    match (low, high) with
    | Fork (outer, y, inner, _), _ when lean > 2 -> (
        match inner with
        | Fork (a, z, b, h) when h > height outer -> fork (fork outer y a) z (fork b x high)
        | _ -> fork outer y (fork inner x high))
    | _, Fork (inner, y, outer, _) when lean < -2 -> (
        match inner with
        | Fork (a, z, b, h) when h > height outer -> fork (fork low x a) z (fork b y outer)
        | _ -> fork (fork low x inner) y outer)
    | _ -> fork low x high

  (* A fork of sides of any heights. *)
  let rec link (low : 'a tree) (x : 'a) (high : 'a tree) : 'a tree =
    match (low, high) with
    | Fork (a, y, b, h), _ when h > height high + 2 -> balanced a y (link b x high)
    | _, Fork (a, y, b, h) when h > height low + 2 -> balanced (link low x a) y b
    | _ -> fork low x high

  let found : 'a option -> 'a = function Some x -> x | None -> raise Not_found

  let rec min_elt_opt : 'a tree -> 'a option = function
    | Tip -> None
    | Fork (Tip, x, _, _) -> Some x
    | Fork (low, _, _, _) -> min_elt_opt low

  let rec max_elt_opt : 'a tree -> 'a option = function
    | Tip -> None
    | Fork (_, x, Tip, _) -> Some x
    | Fork (_, _, high, _) -> max_elt_opt high

  let min_elt (set : 'a tree) : 'a = found (min_elt_opt set)
  let max_elt (set : 'a tree) : 'a = found (max_elt_opt set)
  let choose : 'a tree -> 'a = min_elt
  let choose_opt : 'a tree -> 'a option = min_elt_opt

  let rec without_min : 'a tree -> 'a tree = function
    | Tip -> Tip
    | Fork (Tip, _, high, _) -> high
    | Fork (low, x, high, _) -> balanced (without_min low) x high

  (* Two sets, the first wholly below the second. *)
  let append (low : 'a tree) (high : 'a tree) : 'a tree =
    match (low, high) with
    | Tip, set | set, Tip -> set
    | _ -> link low (min_elt high) (without_min high)

  let empty : 'a tree = Tip
  let is_empty : 'a tree -> bool = function Tip -> true | Fork _ -> false
  let singleton (x : 'a) : 'a tree = Fork (Tip, x, Tip, 1)

  let rec fold (f : 'a -> 'b -> 'b) (set : 'a tree) (acc : 'b) : 'b =
    match set with Tip -> acc | Fork (low, x, high, _) -> fold f high (f x (fold f low acc))

  let rec iter (f : 'a -> unit) : 'a tree -> unit = function
    | Tip -> ()
    | Fork (low, x, high, _) -> iter f low; f x; iter f high

  let rec exists (test : 'a -> bool) : 'a tree -> bool = function
    | Tip -> false
    | Fork (low, x, high, _) -> test x || exists test low || exists test high

  let for_all (test : 'a -> bool) (set : 'a tree) : bool = not (exists (fun x -> not (test x)) set)

  let rec filter (test : 'a -> bool) (set : 'a tree) : 'a tree =
    match set with
    | Tip -> Tip
    | Fork (low, x, high, _) ->
        let low' = filter test low in
        let stays = test x in
        let high' = filter test high in
        if not stays then append low' high'
        else if low' == low && high' == high then set
        else link low' x high'

  let rec partition (test : 'a -> bool) : 'a tree -> 'a tree * 'a tree = function
    | Tip -> (Tip, Tip)
    | Fork (low, x, high, _) ->
        let yes, no = partition test low in
        let passes = test x in
        let yes', no' = partition test high in
        if passes then (link yes x yes', append no no') else (append yes yes', link no x no')

  let rec cardinal : 'a tree -> int = function
    | Tip -> 0
    | Fork (low, _, high, _) -> cardinal low + 1 + cardinal high

  let rec onto (rest : 'a list) : 'a tree -> 'a list = function
    | Tip -> rest
    | Fork (low, x, high, _) -> onto (x :: onto rest high) low

  let elements (set : 'a tree) : 'a list = onto [] set

  let find_first_opt (test : 'a -> bool) (set : 'a tree) : 'a option =
    let rec search best = function
      | Tip -> best
      | Fork (low, x, high, _) -> if test x then search (Some x) low else search best high
    in
    search None set

  let find_last_opt (test : 'a -> bool) (set : 'a tree) : 'a option =
    let rec search best = function
      | Tip -> best
      | Fork (low, x, high, _) -> if test x then search (Some x) high else search best low
    in
    search None set

  let find_first (test : 'a -> bool) (set : 'a tree) : 'a = found (find_first_opt test set)
  let find_last (test : 'a -> bool) (set : 'a tree) : 'a = found (find_last_opt test set)

  (* The first [count] of some increasing elements, and the others. *)
  let rec of_sorted (count : int) (items : 'a list) : 'a tree * 'a list =
    if count = 0 then (Tip, items)
    else
      match of_sorted (count / 2) items with
      | low, [] -> (low, [])
      | low, x :: rest ->
          let high, rest = of_sorted (count - (count / 2) - 1) rest in
          (fork low x high, rest)

  let rec rising (set : 'a tree) (after : 'a Seq.t) : 'a Seq.node =
    match set with
    | Tip -> after ()
    | Fork (low, x, high, _) -> rising low (fun () -> Seq.Cons (x, fun () -> rising high after))

  let rec falling (set : 'a tree) (after : 'a Seq.t) : 'a Seq.node =
    match set with
    | Tip -> after ()
    | Fork (low, x, high, _) -> falling high (fun () -> Seq.Cons (x, fun () -> falling low after))

  let to_seq (set : 'a tree) : 'a Seq.t = fun () -> rising set Seq.empty
  let to_rev_seq (set : 'a tree) : 'a Seq.t = fun () -> falling set Seq.empty
end

module Make (Ord : OrderedType) : S with type elt = Ord.t = struct
  include Tree__

  type elt = Ord.t
  type t = elt tree

  let rec mem (x : elt) : t -> bool = function
    | Tip -> false
    | Fork (low, y, high, _) ->
        let order = Ord.compare x y in
        order = 0 || mem x (if order < 0 then low else high)

  let rec find_opt (x : elt) : t -> elt option = function
    | Tip -> None
    | Fork (low, y, high, _) ->
        let order = Ord.compare x y in
        if order = 0 then Some y else find_opt x (if order < 0 then low else high)

  let find (x : elt) (set : t) : elt = found (find_opt x set)

  let rec add (x : elt) (set : t) : t =
    match set with
    | Tip -> singleton x
    | Fork (low, y, high, _) ->
        let order = Ord.compare x y in
        if order = 0 then set
        else if order < 0 then
          let low' = add x low in
          if low' == low then set else balanced low' y high
        else
          let high' = add x high in
          if high' == high then set else balanced low y high'

  let rec remove (x : elt) (set : t) : t =
    match set with
    | Tip -> Tip
    | Fork (low, y, high, _) ->
        let order = Ord.compare x y in
        if order = 0 then append low high
        else if order < 0 then
          let low' = remove x low in
          if low' == low then set else balanced low' y high
        else
          let high' = remove x high in
          if high' == high then set else balanced low y high'

  let rec split (x : elt) : t -> t * bool * t = function
    | Tip -> (Tip, false, Tip)
    | Fork (low, y, high, _) ->
        let order = Ord.compare x y in
        if order = 0 then (low, true, high)
        else if order < 0 then
          let below, present, above = split x low in
          (below, present, link above y high)
        else
          let below, present, above = split x high in
          (link low y below, present, above)

  (* The shorter tree is the one that is taken apart. *)
  let rec union (a : t) (b : t) : t =
    match (a, b) with
    | Tip, set | set, Tip -> set
    | Fork (low, x, high, h), _ when h >= height b ->
        let below, _, above = split x b in
        link (union low below) x (union high above)
    | _, Fork (low, x, high, _) ->
        let below, _, above = split x a in
        link (union below low) x (union above high)

  (* The elements of [a] whose being in [b] is as [wanted]. *)
  let rec sift (wanted : bool) (a : t) (b : t) : t =
    match (a, b) with
    | Tip, _ -> Tip
    | _, Tip -> if wanted then Tip else a
    | Fork (low, x, high, _), _ ->
        let below, present, above = split x b in
        let low = sift wanted low below and high = sift wanted high above in
        if present = wanted then link low x high else append low high

  let inter (a : t) (b : t) : t = sift true a b
  let diff (a : t) (b : t) : t = sift false a b

  let disjoint (a : t) (b : t) : bool =
    let few, many = if height a <= height b then (a, b) else (b, a) in
    not (exists (fun x -> mem x many) few)

  let subset (a : t) (b : t) : bool = for_all (fun x -> mem x b) a

  let compare (a : t) (b : t) : int =
    let rec from a b =
      match (a (), b ()) with
      | Seq.Nil, Seq.Nil -> 0
      | Seq.Nil, _ -> -1
      | _, Seq.Nil -> 1
      | Seq.Cons (x, a), Seq.Cons (y, b) ->
          let order = Ord.compare x y in
          if order <> 0 then order else from a b
    in
    from (to_seq a) (to_seq b)

  let equal (a : t) (b : t) : bool = compare a b = 0

  let filter_map (f : elt -> elt option) (set : t) : t =
    let is_same = ref true in
    let step x images =
      match f x with
      | None -> is_same := false; images
      | Some y -> if y != x then is_same := false; y :: images
    in
    let images = fold step set [] in
    if !is_same then set else List.fold_left (fun set y -> add y set) Tip (List.rev images)

  let map (f : elt -> elt) (set : t) : t = filter_map (fun x -> Some (f x)) set

  (* Of equal elements, a short list keeps its first. *)
  let of_list (items : elt list) : t =
    if List.compare_length_with items 5 <= 0 then List.fold_left (fun set x -> add x set) Tip items
    else
      let sorted = List.sort_uniq Ord.compare items in
      fst (of_sorted (List.length sorted) sorted)

  let add_seq (items : elt Seq.t) (set : t) : t = Seq.fold_left (fun set x -> add x set) set items
  let of_seq (items : elt Seq.t) : t = add_seq items Tip

  let to_seq_from (first : elt) (set : t) : elt Seq.t =
    let rec from set after =
      match set with
      | Tip -> after
      | Fork (_, x, high, _) when Ord.compare x first < 0 -> from high after
      | Fork (low, x, high, _) -> from low (fun () -> Seq.Cons (x, fun () -> rising high after))
    in
    from set Seq.empty
end
