(* Maps from ordered keys, as trees in which the heights of siblings differ by at most two.

   Functions are applied to bindings in increasing order, and an operation that changes nothing
   gives back the very same map. *)

module type OrderedType = sig
  type t
  val compare : t -> t -> int
end

module type S = sig
  type key
  type +'a t
  val empty : 'a t
  val is_empty : 'a t -> bool
  val mem : key -> 'a t -> bool
  val add : key -> 'a -> 'a t -> 'a t
  val update : key -> ('a option -> 'a option) -> 'a t -> 'a t
  val singleton : key -> 'a -> 'a t
  val remove : key -> 'a t -> 'a t
  val merge : (key -> 'a option -> 'b option -> 'c option) -> 'a t -> 'b t -> 'c t
  val union : (key -> 'a -> 'a -> 'a option) -> 'a t -> 'a t -> 'a t
  val compare : ('a -> 'a -> int) -> 'a t -> 'a t -> int
  val equal : ('a -> 'a -> bool) -> 'a t -> 'a t -> bool
  val iter : (key -> 'a -> unit) -> 'a t -> unit
  val fold : (key -> 'a -> 'b -> 'b) -> 'a t -> 'b -> 'b
  val for_all : (key -> 'a -> bool) -> 'a t -> bool
  val exists : (key -> 'a -> bool) -> 'a t -> bool
  val filter : (key -> 'a -> bool) -> 'a t -> 'a t
  val filter_map : (key -> 'a -> 'b option) -> 'a t -> 'b t
  val partition : (key -> 'a -> bool) -> 'a t -> 'a t * 'a t
  val cardinal : 'a t -> int
  val bindings : 'a t -> (key * 'a) list
  val min_binding : 'a t -> key * 'a
  val min_binding_opt : 'a t -> (key * 'a) option
  val max_binding : 'a t -> key * 'a
  val max_binding_opt : 'a t -> (key * 'a) option
  val choose : 'a t -> key * 'a
  val choose_opt : 'a t -> (key * 'a) option
  val split : key -> 'a t -> 'a t * 'a option * 'a t
  val find : key -> 'a t -> 'a
  val find_opt : key -> 'a t -> 'a option
  val find_first : (key -> bool) -> 'a t -> key * 'a
  val find_first_opt : (key -> bool) -> 'a t -> (key * 'a) option
  val find_last : (key -> bool) -> 'a t -> key * 'a
  val find_last_opt : (key -> bool) -> 'a t -> (key * 'a) option
  val map : ('a -> 'b) -> 'a t -> 'b t
  val mapi : (key -> 'a -> 'b) -> 'a t -> 'b t
  val to_seq : 'a t -> (key * 'a) Seq.t
  val to_rev_seq : 'a t -> (key * 'a) Seq.t
  val to_seq_from : key -> 'a t -> (key * 'a) Seq.t
  val add_seq : (key * 'a) Seq.t -> 'a t -> 'a t
  val of_seq : (key * 'a) Seq.t -> 'a t
end

(* What needs no order is outside the functor, and so takes no frame. *)
module Tree__ = struct
  type ('k, 'a) tree = Tip | Fork of ('k, 'a) tree * 'k * 'a * ('k, 'a) tree * int

  let height : ('k, 'a) tree -> int = function Tip -> 0 | Fork (_, _, _, _, h) -> h

  let fork (low : ('k, 'a) tree) (k : 'k) (v : 'a) (high : ('k, 'a) tree) : ('k, 'a) tree =
    let a = height low and b = height high in
    Fork (low, k, v, high, 1 + if a >= b then a else b)

  (* A fork whose sides may differ in height by three. *)
  let balanced (low : ('k, 'a) tree) (k : 'k) (v : 'a) (high : ('k, 'a) tree) : ('k, 'a) tree =
    let lean = height low - height high in
    match (low, high) with
    | Fork (outer, j, u, inner, _), _ when lean > 2 -> (
        match inner with
        | Fork (a, i, w, b, h) when h > height outer ->
            fork (fork outer j u a) i w (fork b k v high)
        | _ -> fork outer j u (fork inner k v high))
    | _, Fork (inner, j, u, outer, _) when lean < -2 -> (
        match inner with
        | Fork (a, i, w, b, h) when h > height outer -> fork (fork low k v a) i w (fork b j u outer)
        | _ -> fork (fork low k v inner) j u outer)
    | _ -> fork low k v high

  (* A fork of sides of any heights. *)
  let rec link (low : ('k, 'a) tree) (k : 'k) (v : 'a) (high : ('k, 'a) tree) : ('k, 'a) tree =
    match (low, high) with
    | Fork (a, j, u, b, h), _ when h > height high + 2 -> balanced a j u (link b k v high)
    | _, Fork (a, j, u, b, h) when h > height low + 2 -> balanced (link low k v a) j u b
    | _ -> fork low k v high

  let found : 'a option -> 'a = function Some x -> x | None -> raise Not_found

  let rec min_binding_opt : ('k, 'a) tree -> ('k * 'a) option = function
    | Tip -> None
    | Fork (Tip, k, v, _, _) -> Some (k, v)
    | Fork (low, _, _, _, _) -> min_binding_opt low

  let rec max_binding_opt : ('k, 'a) tree -> ('k * 'a) option = function
    | Tip -> None
    | Fork (_, k, v, Tip, _) -> Some (k, v)
    | Fork (_, _, _, high, _) -> max_binding_opt high

  let min_binding (map : ('k, 'a) tree) : 'k * 'a = found (min_binding_opt map)
  let max_binding (map : ('k, 'a) tree) : 'k * 'a = found (max_binding_opt map)
  let choose : ('k, 'a) tree -> 'k * 'a = min_binding
  let choose_opt : ('k, 'a) tree -> ('k * 'a) option = min_binding_opt

  let rec without_min : ('k, 'a) tree -> ('k, 'a) tree = function
    | Tip -> Tip
    | Fork (Tip, _, _, high, _) -> high
    | Fork (low, k, v, high, _) -> balanced (without_min low) k v high

  (* Two maps, the first wholly below the second. *)
  let append (low : ('k, 'a) tree) (high : ('k, 'a) tree) : ('k, 'a) tree =
    match (low, high) with
    | Tip, map | map, Tip -> map
    | _ ->
        let k, v = min_binding high in
        link low k v (without_min high)

  let link_opt (low : ('k, 'a) tree) (k : 'k) (v : 'a option) (high : ('k, 'a) tree) :
      ('k, 'a) tree =
    match v with Some v -> link low k v high | None -> append low high

  let empty : ('k, 'a) tree = Tip
  let is_empty : ('k, 'a) tree -> bool = function Tip -> true | Fork _ -> false
  let singleton (k : 'k) (v : 'a) : ('k, 'a) tree = Fork (Tip, k, v, Tip, 1)

  let rec fold (f : 'k -> 'a -> 'b -> 'b) (map : ('k, 'a) tree) (acc : 'b) : 'b =
    match map with Tip -> acc | Fork (low, k, v, high, _) -> fold f high (f k v (fold f low acc))

  let rec iter (f : 'k -> 'a -> unit) : ('k, 'a) tree -> unit = function
    | Tip -> ()
    | Fork (low, k, v, high, _) -> iter f low; f k v; iter f high

  let rec mapi (f : 'k -> 'a -> 'b) : ('k, 'a) tree -> ('k, 'b) tree = function
    | Tip -> Tip
    | Fork (low, k, v, high, h) ->
        let low = mapi f low in
        let v = f k v in
        Fork (low, k, v, mapi f high, h)

  let map (f : 'a -> 'b) (map : ('k, 'a) tree) : ('k, 'b) tree = mapi (fun _ v -> f v) map

  let rec exists (test : 'k -> 'a -> bool) : ('k, 'a) tree -> bool = function
    | Tip -> false
    | Fork (low, k, v, high, _) -> test k v || exists test low || exists test high

  let for_all (test : 'k -> 'a -> bool) (map : ('k, 'a) tree) : bool =
    not (exists (fun k v -> not (test k v)) map)

  let rec filter (test : 'k -> 'a -> bool) (map : ('k, 'a) tree) : ('k, 'a) tree =
    match map with
    | Tip -> Tip
    | Fork (low, k, v, high, _) ->
        let low' = filter test low in
        let stays = test k v in
        let high' = filter test high in
        if not stays then append low' high'
        else if low' == low && high' == high then map
        else link low' k v high'

  let rec filter_map (f : 'k -> 'a -> 'b option) : ('k, 'a) tree -> ('k, 'b) tree = function
    | Tip -> Tip
    | Fork (low, k, v, high, _) ->
        let low = filter_map f low in
        let v = f k v in
        link_opt low k v (filter_map f high)

  let rec partition (test : 'k -> 'a -> bool) : ('k, 'a) tree -> ('k, 'a) tree * ('k, 'a) tree =
    function
    | Tip -> (Tip, Tip)
    | Fork (low, k, v, high, _) ->
        let yes, no = partition test low in
        let passes = test k v in
        let yes', no' = partition test high in
        if passes then (link yes k v yes', append no no') else (append yes yes', link no k v no')

  let rec cardinal : ('k, 'a) tree -> int = function
    | Tip -> 0
    | Fork (low, _, _, high, _) -> cardinal low + 1 + cardinal high

  let rec onto (rest : ('k * 'a) list) : ('k, 'a) tree -> ('k * 'a) list = function
    | Tip -> rest
    | Fork (low, k, v, high, _) -> onto ((k, v) :: onto rest high) low

  let bindings (map : ('k, 'a) tree) : ('k * 'a) list = onto [] map

  let find_first_opt (test : 'k -> bool) (map : ('k, 'a) tree) : ('k * 'a) option =
    let rec search best = function
      | Tip -> best
      | Fork (low, k, v, high, _) -> if test k then search (Some (k, v)) low else search best high
    in
    search None map

  let find_last_opt (test : 'k -> bool) (map : ('k, 'a) tree) : ('k * 'a) option =
    let rec search best = function
      | Tip -> best
      | Fork (low, k, v, high, _) -> if test k then search (Some (k, v)) high else search best low
    in
    search None map

  let find_first (test : 'k -> bool) (map : ('k, 'a) tree) : 'k * 'a =
    found (find_first_opt test map)

  let find_last (test : 'k -> bool) (map : ('k, 'a) tree) : 'k * 'a = found (find_last_opt test map)

  let rec rising (map : ('k, 'a) tree) (after : ('k * 'a) Seq.t) : ('k * 'a) Seq.node =
    match map with
    | Tip -> after ()
    | Fork (low, k, v, high, _) ->
        rising low (fun () -> Seq.Cons ((k, v), fun () -> rising high after))

  let rec falling (map : ('k, 'a) tree) (after : ('k * 'a) Seq.t) : ('k * 'a) Seq.node =
    match map with
    | Tip -> after ()
    | Fork (low, k, v, high, _) ->
        falling high (fun () -> Seq.Cons ((k, v), fun () -> falling low after))

  let to_seq (map : ('k, 'a) tree) : ('k * 'a) Seq.t = fun () -> rising map Seq.empty
  let to_rev_seq (map : ('k, 'a) tree) : ('k * 'a) Seq.t = fun () -> falling map Seq.empty
end

module Make (Ord : OrderedType) : S with type key = Ord.t = struct
  include Tree__

  type key = Ord.t
  type 'a t = (key, 'a) tree

  (* The subtree whose root has the key, or a tip. *)
  let rec seek (key : key) (map : 'a t) : 'a t =
    match map with
    | Tip -> Tip
    | Fork (low, k, _, high, _) ->
        let order = Ord.compare key k in
        if order = 0 then map else seek key (if order < 0 then low else high)

  let mem (key : key) (map : 'a t) : bool = not (is_empty (seek key map))

  let find (key : key) (map : 'a t) : 'a =
    match seek key map with Tip -> raise Not_found | Fork (_, _, v, _, _) -> v

  let find_opt (key : key) (map : 'a t) : 'a option =
    match seek key map with Tip -> None | Fork (_, _, v, _, _) -> Some v

  let rec add (key : key) (value : 'a) (map : 'a t) : 'a t =
    match map with
    | Tip -> singleton key value
    | Fork (low, k, v, high, h) ->
        let order = Ord.compare key k in
        if order = 0 then if v == value then map else Fork (low, key, value, high, h)
        else if order < 0 then
          let low' = add key value low in
          if low' == low then map else balanced low' k v high
        else
          let high' = add key value high in
          if high' == high then map else balanced low k v high'

  let rec update (key : key) (f : 'a option -> 'a option) (map : 'a t) : 'a t =
    match map with
    | Tip -> ( match f None with None -> Tip | Some value -> singleton key value)
    | Fork (low, k, v, high, h) ->
        let order = Ord.compare key k in
        if order = 0 then
          match f (Some v) with
          | None -> append low high
          | Some value -> if v == value then map else Fork (low, key, value, high, h)
        else if order < 0 then
          let low' = update key f low in
          if low' == low then map else balanced low' k v high
        else
          let high' = update key f high in
          if high' == high then map else balanced low k v high'

  let remove (key : key) (map : 'a t) : 'a t = update key (fun _ -> None) map

  let rec split (key : key) : 'a t -> 'a t * 'a option * 'a t = function
    | Tip -> (Tip, None, Tip)
    | Fork (low, k, v, high, _) ->
        let order = Ord.compare key k in
        if order = 0 then (low, Some v, high)
        else if order < 0 then
          let below, value, above = split key low in
          (below, value, link above k v high)
        else
          let below, value, above = split key high in
          (link low k v below, value, above)

  (* As in OCaml, [f] meets the keys in decreasing order. *)
  let rec merge (f : key -> 'a option -> 'b option -> 'c option) (a : 'a t) (b : 'b t) : 'c t =
    match (a, b) with
    | Fork (low, k, v, high, h), _ when h >= height b ->
        let below, other, above = split k b in
        link_opt (merge f low below) k (f k (Some v) other) (merge f high above)
    | _, Fork (low, k, v, high, _) ->
        let below, other, above = split k a in
        link_opt (merge f below low) k (f k other (Some v)) (merge f above high)
    | _, Tip -> Tip

  let rec union (f : key -> 'a -> 'a -> 'a option) (a : 'a t) (b : 'a t) : 'a t =
    match (a, b) with
    | Tip, map | map, Tip -> map
    | Fork (low, k, v, high, h), _ when h >= height b -> (
        let below, other, above = split k b in
        let low = union f low below in
        let high = union f high above in
        match other with None -> link low k v high | Some w -> link_opt low k (f k v w) high)
    | _, Fork (low, k, v, high, _) -> (
        let below, other, above = split k a in
        let low = union f below low in
        let high = union f above high in
        match other with None -> link low k v high | Some u -> link_opt low k (f k u v) high)

  let compare (values : 'a -> 'a -> int) (a : 'a t) (b : 'a t) : int =
    let rec from a b =
      match (a (), b ()) with
      | Seq.Nil, Seq.Nil -> 0
      | Seq.Nil, _ -> -1
      | _, Seq.Nil -> 1
      | Seq.Cons ((j, u), a), Seq.Cons ((k, v), b) ->
          let order = Ord.compare j k in
          let order = if order <> 0 then order else values u v in
          if order <> 0 then order else from a b
    in
    from (to_seq a) (to_seq b)

  let equal (same : 'a -> 'a -> bool) (a : 'a t) (b : 'a t) : bool =
    compare (fun u v -> if same u v then 0 else 1) a b = 0

  let add_seq (items : (key * 'a) Seq.t) (map : 'a t) : 'a t =
    Seq.fold_left (fun map (k, v) -> add k v map) map items

  let of_seq (items : (key * 'a) Seq.t) : 'a t = add_seq items Tip

  let to_seq_from (first : key) (map : 'a t) : (key * 'a) Seq.t =
    let rec from map after =
      match map with
      | Tip -> after
      | Fork (_, k, _, high, _) when Ord.compare k first < 0 -> from high after
      | Fork (low, k, v, high, _) ->
          from low (fun () -> Seq.Cons ((k, v), fun () -> rising high after))
    in
    from map Seq.empty
end
