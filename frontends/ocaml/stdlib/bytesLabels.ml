(* [Bytes], with labels. *)

include Bytes

let init (x : int) ~(f : int -> char) : bytes = Bytes.init x f
let sub (x : bytes) ~(pos : int) ~(len : int) : bytes = Bytes.sub x pos len
let sub_string (x : bytes) ~(pos : int) ~(len : int) : string = Bytes.sub_string x pos len
let extend (x : bytes) ~(left : int) ~(right : int) : bytes = Bytes.extend x left right
let fill (x : bytes) ~(pos : int) ~(len : int) (y : char) : unit = Bytes.fill x pos len y

let blit ~(src : bytes) ~(src_pos : int) ~(dst : bytes) ~(dst_pos : int) ~(len : int) : unit =
  Bytes.blit src src_pos dst dst_pos len

let blit_string ~(src : string) ~(src_pos : int) ~(dst : bytes) ~(dst_pos : int) ~(len : int)
    : unit =
  Bytes.blit_string src src_pos dst dst_pos len

let concat ~(sep : bytes) (x : bytes list) : bytes = Bytes.concat sep x
let iter ~(f : char -> unit) (x : bytes) : unit = Bytes.iter f x
let iteri ~(f : int -> char -> unit) (x : bytes) : unit = Bytes.iteri f x
let map ~(f : char -> char) (x : bytes) : bytes = Bytes.map f x
let mapi ~(f : int -> char -> char) (x : bytes) : bytes = Bytes.mapi f x
let fold_left ~(f : 'a -> char -> 'a) ~(init : 'a) (x : bytes) : 'a = Bytes.fold_left f init x
let fold_right ~(f : char -> 'a -> 'a) (x : bytes) ~(init : 'a) : 'a = Bytes.fold_right f x init
let for_all ~(f : char -> bool) (x : bytes) : bool = Bytes.for_all f x
let exists ~(f : char -> bool) (x : bytes) : bool = Bytes.exists f x
let split_on_char ~(sep : char) (x : bytes) : bytes list = Bytes.split_on_char sep x

let unsafe_blit ~(src : bytes) ~(src_pos : int) ~(dst : bytes) ~(dst_pos : int) ~(len : int)
    : unit =
  Bytes.unsafe_blit src src_pos dst dst_pos len

let unsafe_blit_string ~(src : string) ~(src_pos : int) ~(dst : bytes) ~(dst_pos : int) ~(len : int)
    : unit =
  Bytes.unsafe_blit_string src src_pos dst dst_pos len

let unsafe_fill (x : bytes) ~(pos : int) ~(len : int) (y : char) : unit =
  Bytes.unsafe_fill x pos len y
