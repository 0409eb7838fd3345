(* [Array], with labels. *)

include Array

let init (x : int) ~(f : int -> 'a) : 'a array = Array.init x f

let make_matrix ~(dimx : int) ~(dimy : int) (x : 'a) : 'a array array =
  Array.make_matrix dimx dimy x

let create_matrix ~(dimx : int) ~(dimy : int) (x : 'a) : 'a array array =
  Array.create_matrix dimx dimy x

let sub (x : 'a array) ~(pos : int) ~(len : int) : 'a array = Array.sub x pos len
let fill (x : 'a array) ~(pos : int) ~(len : int) (y : 'a) : unit = Array.fill x pos len y

let blit ~(src : 'a array) ~(src_pos : int) ~(dst : 'a array) ~(dst_pos : int) ~(len : int) : unit =
  Array.blit src src_pos dst dst_pos len

let iter ~(f : 'a -> unit) (x : 'a array) : unit = Array.iter f x
let iteri ~(f : int -> 'a -> unit) (x : 'a array) : unit = Array.iteri f x
let map ~(f : 'a -> 'b) (x : 'a array) : 'b array = Array.map f x
let mapi ~(f : int -> 'a -> 'b) (x : 'a array) : 'b array = Array.mapi f x
let fold_left ~(f : 'a -> 'b -> 'a) ~(init : 'a) (x : 'b array) : 'a = Array.fold_left f init x

let fold_left_map ~(f : 'a -> 'b -> 'a * 'c) ~(init : 'a) (x : 'b array) : 'a * 'c array =
  Array.fold_left_map f init x

let fold_right ~(f : 'b -> 'a -> 'a) (x : 'b array) ~(init : 'a) : 'a = Array.fold_right f x init
let iter2 ~(f : 'a -> 'b -> unit) (x : 'a array) (y : 'b array) : unit = Array.iter2 f x y
let map2 ~(f : 'a -> 'b -> 'c) (x : 'a array) (y : 'b array) : 'c array = Array.map2 f x y
let for_all ~(f : 'a -> bool) (x : 'a array) : bool = Array.for_all f x
let exists ~(f : 'a -> bool) (x : 'a array) : bool = Array.exists f x
let for_all2 ~(f : 'a -> 'b -> bool) (x : 'a array) (y : 'b array) : bool = Array.for_all2 f x y
let exists2 ~(f : 'a -> 'b -> bool) (x : 'a array) (y : 'b array) : bool = Array.exists2 f x y
let mem (x : 'a) ~(set : 'a array) : bool = Array.mem x set
let memq (x : 'a) ~(set : 'a array) : bool = Array.memq x set
let find_opt ~(f : 'a -> bool) (x : 'a array) : 'a option = Array.find_opt f x
let find_map ~(f : 'a -> 'b option) (x : 'a array) : 'b option = Array.find_map f x
let sort ~(cmp : 'a -> 'a -> int) (x : 'a array) : unit = Array.sort cmp x
let stable_sort ~(cmp : 'a -> 'a -> int) (x : 'a array) : unit = Array.stable_sort cmp x
let fast_sort ~(cmp : 'a -> 'a -> int) (x : 'a array) : unit = Array.fast_sort cmp x
