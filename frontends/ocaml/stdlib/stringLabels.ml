(* [String], with labels. *)

include String

let init (x : int) ~(f : int -> char) : string = String.init x f
let concat ~(sep : string) (x : string list) : string = String.concat sep x
let sub (x : string) ~(pos : int) ~(len : int) : string = String.sub x pos len
let split_on_char ~(sep : char) (x : string) : string list = String.split_on_char sep x
let map ~(f : char -> char) (x : string) : string = String.map f x
let mapi ~(f : int -> char -> char) (x : string) : string = String.mapi f x
let fold_left ~(f : 'a -> char -> 'a) ~(init : 'a) (x : string) : 'a = String.fold_left f init x
let fold_right ~(f : char -> 'a -> 'a) (x : string) ~(init : 'a) : 'a = String.fold_right f x init
let for_all ~(f : char -> bool) (x : string) : bool = String.for_all f x
let exists ~(f : char -> bool) (x : string) : bool = String.exists f x
let iter ~(f : char -> unit) (x : string) : unit = String.iter f x
let iteri ~(f : int -> char -> unit) (x : string) : unit = String.iteri f x

let blit ~(src : string) ~(src_pos : int) ~(dst : bytes) ~(dst_pos : int) ~(len : int) : unit =
  String.blit src src_pos dst dst_pos len

let fill (x : bytes) ~(pos : int) ~(len : int) (y : char) : unit = String.fill x pos len y

let unsafe_blit ~(src : string) ~(src_pos : int) ~(dst : bytes) ~(dst_pos : int) ~(len : int)
    : unit =
  String.unsafe_blit src src_pos dst dst_pos len

let unsafe_fill (x : bytes) ~(pos : int) ~(len : int) (y : char) : unit =
  String.unsafe_fill x pos len y
