(* [List], with labels. *)

include List

let compare_length_with (x : 'a list) ~(len : int) : int = List.compare_length_with x len
let init ~(len : int) ~(f : int -> 'a) : 'a list = List.init len f
let equal ~(eq : 'a -> 'a -> bool) (x : 'a list) (y : 'a list) : bool = List.equal eq x y
let compare ~(cmp : 'a -> 'a -> int) (x : 'a list) (y : 'a list) : int = List.compare cmp x y
let iter ~(f : 'a -> unit) (x : 'a list) : unit = List.iter f x
let iteri ~(f : int -> 'a -> unit) (x : 'a list) : unit = List.iteri f x
let map ~(f : 'a -> 'b) (x : 'a list) : 'b list = List.map f x
let mapi ~(f : int -> 'a -> 'b) (x : 'a list) : 'b list = List.mapi f x
let rev_map ~(f : 'a -> 'b) (x : 'a list) : 'b list = List.rev_map f x
let filter_map ~(f : 'a -> 'b option) (x : 'a list) : 'b list = List.filter_map f x
let concat_map ~(f : 'a -> 'b list) (x : 'a list) : 'b list = List.concat_map f x

let fold_left_map ~(f : 'a -> 'b -> 'a * 'c) ~(init : 'a) (x : 'b list) : 'a * 'c list =
  List.fold_left_map f init x

let fold_left ~(f : 'a -> 'b -> 'a) ~(init : 'a) (x : 'b list) : 'a = List.fold_left f init x
let fold_right ~(f : 'a -> 'b -> 'b) (x : 'a list) ~(init : 'b) : 'b = List.fold_right f x init
let iter2 ~(f : 'a -> 'b -> unit) (x : 'a list) (y : 'b list) : unit = List.iter2 f x y
let map2 ~(f : 'a -> 'b -> 'c) (x : 'a list) (y : 'b list) : 'c list = List.map2 f x y
let rev_map2 ~(f : 'a -> 'b -> 'c) (x : 'a list) (y : 'b list) : 'c list = List.rev_map2 f x y

let fold_left2 ~(f : 'a -> 'b -> 'c -> 'a) ~(init : 'a) (x : 'b list) (y : 'c list) : 'a =
  List.fold_left2 f init x y

let fold_right2 ~(f : 'a -> 'b -> 'c -> 'c) (x : 'a list) (y : 'b list) ~(init : 'c) : 'c =
  List.fold_right2 f x y init

let for_all ~(f : 'a -> bool) (x : 'a list) : bool = List.for_all f x
let exists ~(f : 'a -> bool) (x : 'a list) : bool = List.exists f x
let for_all2 ~(f : 'a -> 'b -> bool) (x : 'a list) (y : 'b list) : bool = List.for_all2 f x y
let exists2 ~(f : 'a -> 'b -> bool) (x : 'a list) (y : 'b list) : bool = List.exists2 f x y
let mem (x : 'a) ~(set : 'a list) : bool = List.mem x set
let memq (x : 'a) ~(set : 'a list) : bool = List.memq x set
let find ~(f : 'a -> bool) (x : 'a list) : 'a = List.find f x
let find_opt ~(f : 'a -> bool) (x : 'a list) : 'a option = List.find_opt f x
let find_map ~(f : 'a -> 'b option) (x : 'a list) : 'b option = List.find_map f x
let filter ~(f : 'a -> bool) (x : 'a list) : 'a list = List.filter f x
let find_all ~(f : 'a -> bool) (x : 'a list) : 'a list = List.find_all f x
let filteri ~(f : int -> 'a -> bool) (x : 'a list) : 'a list = List.filteri f x
let partition ~(f : 'a -> bool) (x : 'a list) : 'a list * 'a list = List.partition f x

let partition_map ~(f : 'a -> ('b, 'c) Either.t) (x : 'a list) : 'b list * 'c list =
  List.partition_map f x

let mem_assoc (x : 'a) ~(map : ('a * 'b) list) : bool = List.mem_assoc x map
let mem_assq (x : 'a) ~(map : ('a * 'b) list) : bool = List.mem_assq x map
let sort ~(cmp : 'a -> 'a -> int) (x : 'a list) : 'a list = List.sort cmp x
let stable_sort ~(cmp : 'a -> 'a -> int) (x : 'a list) : 'a list = List.stable_sort cmp x
let fast_sort ~(cmp : 'a -> 'a -> int) (x : 'a list) : 'a list = List.fast_sort cmp x
let sort_uniq ~(cmp : 'a -> 'a -> int) (x : 'a list) : 'a list = List.sort_uniq cmp x
let merge ~(cmp : 'a -> 'a -> int) (x : 'a list) (y : 'a list) : 'a list = List.merge cmp x y
