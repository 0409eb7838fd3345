(* To be opened, for [Hashtbl], [Map] and [Set] with labels. *)

module Hashtbl = struct
  include Hashtbl

  let add (x : ('a, 'b) t) ~(key : 'a) ~(data : 'b) : unit = add x key data
  let replace (x : ('a, 'b) t) ~(key : 'a) ~(data : 'b) : unit = replace x key data

  let iter ~(f : key:'a -> data:'b -> unit) (x : ('a, 'b) t) : unit =
    iter (fun key data -> f ~key ~data) x

  let filter_map_inplace ~(f : key:'a -> data:'b -> 'b option) (x : ('a, 'b) t) : unit =
    filter_map_inplace (fun key data -> f ~key ~data) x

  let fold ~(f : key:'a -> data:'b -> 'c -> 'c) (x : ('a, 'b) t) ~(init : 'c) : 'c =
    fold (fun key data -> f ~key ~data) x init

  module Make (Key : HashedType) = struct
    include Make (Key)

    let add (x : 'a t) ~(key : key) ~(data : 'a) : unit = add x key data
    let replace (x : 'a t) ~(key : key) ~(data : 'a) : unit = replace x key data

    let iter ~(f : key:key -> data:'a -> unit) (x : 'a t) : unit =
      iter (fun key data -> f ~key ~data) x

    let filter_map_inplace ~(f : key:key -> data:'a -> 'a option) (x : 'a t) : unit =
      filter_map_inplace (fun key data -> f ~key ~data) x

    let fold ~(f : key:key -> data:'a -> 'b -> 'b) (x : 'a t) ~(init : 'b) : 'b =
      fold (fun key data -> f ~key ~data) x init

  end
end

module Map = struct
  include Map

  module Make (Key : OrderedType) = struct
    include Make (Key)

    let add ~(key : key) ~(data : 'a) (x : 'a t) : 'a t = add key data x
    let update ~(key : key) ~(f : 'a option -> 'a option) (x : 'a t) : 'a t = update key f x

    let merge ~(f : key -> 'a option -> 'b option -> 'c option) (x : 'a t) (y : 'b t) : 'c t =
      merge f x y

    let union ~(f : key -> 'a -> 'a -> 'a option) (x : 'a t) (y : 'a t) : 'a t = union f x y
    let compare ~(cmp : 'a -> 'a -> int) (x : 'a t) (y : 'a t) : int = compare cmp x y
    let equal ~(cmp : 'a -> 'a -> bool) (x : 'a t) (y : 'a t) : bool = equal cmp x y

    let iter ~(f : key:key -> data:'a -> unit) (x : 'a t) : unit =
      iter (fun key data -> f ~key ~data) x

    let fold ~(f : key:key -> data:'a -> 'b -> 'b) (x : 'a t) ~(init : 'b) : 'b =
      fold (fun key data -> f ~key ~data) x init

    let for_all ~(f : key -> 'a -> bool) (x : 'a t) : bool = for_all f x
    let exists ~(f : key -> 'a -> bool) (x : 'a t) : bool = exists f x
    let filter ~(f : key -> 'a -> bool) (x : 'a t) : 'a t = filter f x
    let filter_map ~(f : key -> 'a -> 'b option) (x : 'a t) : 'b t = filter_map f x
    let partition ~(f : key -> 'a -> bool) (x : 'a t) : 'a t * 'a t = partition f x
    let find_first ~(f : key -> bool) (x : 'a t) : key * 'a = find_first f x
    let find_first_opt ~(f : key -> bool) (x : 'a t) : (key * 'a) option = find_first_opt f x
    let find_last ~(f : key -> bool) (x : 'a t) : key * 'a = find_last f x
    let find_last_opt ~(f : key -> bool) (x : 'a t) : (key * 'a) option = find_last_opt f x
    let map ~(f : 'a -> 'b) (x : 'a t) : 'b t = map f x
    let mapi ~(f : key -> 'a -> 'b) (x : 'a t) : 'b t = mapi f x
  end
end

module Set = struct
  include Set

  module Make (Key : OrderedType) = struct
    include Make (Key)

    let iter ~(f : elt -> unit) (x : t) : unit = iter f x
    let map ~(f : elt -> elt) (x : t) : t = map f x
    let fold ~(f : elt -> 'a -> 'a) (x : t) ~(init : 'a) : 'a = fold f x init
    let for_all ~(f : elt -> bool) (x : t) : bool = for_all f x
    let exists ~(f : elt -> bool) (x : t) : bool = exists f x
    let filter ~(f : elt -> bool) (x : t) : t = filter f x
    let filter_map ~(f : elt -> elt option) (x : t) : t = filter_map f x
    let partition ~(f : elt -> bool) (x : t) : t * t = partition f x
    let find_first ~(f : elt -> bool) (x : t) : elt = find_first f x
    let find_first_opt ~(f : elt -> bool) (x : t) : elt option = find_first_opt f x
    let find_last ~(f : elt -> bool) (x : t) : elt = find_last f x
    let find_last_opt ~(f : elt -> bool) (x : t) : elt option = find_last_opt f x
  end
end
