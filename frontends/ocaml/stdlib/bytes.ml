(* Mutable byte sequences: [String] at another type. *)

type t = bytes

external unsafe_to_string : bytes -> string = "%cast"
external unsafe_of_string : string -> bytes = "%cast"
external length : bytes -> int = "%string.length"
external get : bytes -> int -> char = "%string.get"
external set : bytes -> int -> char -> unit = "%string.set"
external unsafe_get : bytes -> int -> char = "%string.get"
external unsafe_set : bytes -> int -> char -> unit = "%string.set"
external unsafe_blit : bytes -> int -> bytes -> int -> int -> unit = "%string.copy"
external unsafe_blit_string : string -> int -> bytes -> int -> int -> unit = "%string.copy"
external compare : bytes -> bytes -> int = "%string.compare"
external text__ : bytes -> string = "%cast"
external bytes__ : string -> bytes = "%cast"

let equal (a : t) (b : t) : bool = String.equal (text__ a) (text__ b)
let empty : bytes = bytes__ ""
let create : int -> bytes = String.create
let make (n : int) (c : char) : bytes = bytes__ (String.make n c)
let init (n : int) (f : int -> char) : bytes = bytes__ (String.init n f)

(* Copying *)

let of_string : string -> bytes = String.to_bytes
let to_string : bytes -> string = String.of_bytes
let copy (b : bytes) : bytes = of_string (text__ b)
let sub_string (b : bytes) (start : int) (count : int) : string = String.sub (text__ b) start count
let sub (b : bytes) (start : int) (count : int) : bytes = bytes__ (sub_string b start count)
let fill : bytes -> int -> int -> char -> unit = String.fill
let unsafe_fill : bytes -> int -> int -> char -> unit = String.fill
let blit_string : string -> int -> bytes -> int -> int -> unit = String.blit

let blit (b : bytes) (from : int) (target : bytes) (at : int) (count : int) : unit =
  String.blit_as__ "Bytes.blit" (text__ b) from target at count

let cat (a : bytes) (b : bytes) : bytes = bytes__ (text__ a ^ text__ b)

let concat (separator : bytes) (parts : bytes list) : bytes =
  bytes__ (String.concat (text__ separator) (cast__ parts))

let split_on_char (separator : char) (b : bytes) : bytes list =
  cast__ (String.split_on_char separator (text__ b))

let extend (b : bytes) (left : int) (right : int) : bytes =
  let extended = create (length b + left + right) in
  let from = max 0 (-left) and at = max 0 left in
  let count = min (length b - from) (length extended - at) in
  if count > 0 then unsafe_blit b from extended at count;
  extended

(* Iteration *)

let starts_with ~(prefix : bytes) (b : bytes) : bool =
  String.starts_with ~prefix:(text__ prefix) (text__ b)

let ends_with ~(suffix : bytes) (b : bytes) : bool =
  String.ends_with ~suffix:(text__ suffix) (text__ b)

let iter (f : char -> unit) (b : bytes) : unit = String.iter f (text__ b)
let iteri (f : int -> char -> unit) (b : bytes) : unit = String.iteri f (text__ b)
let map (f : char -> char) (b : bytes) : bytes = bytes__ (String.map f (text__ b))
let mapi (f : int -> char -> char) (b : bytes) : bytes = bytes__ (String.mapi f (text__ b))
let fold_left (f : 'a -> char -> 'a) (acc : 'a) (b : bytes) : 'a = String.fold_left f acc (text__ b)

let fold_right (f : char -> 'a -> 'a) (b : bytes) (acc : 'a) : 'a =
  String.fold_right f (text__ b) acc

let for_all (holds : char -> bool) (b : bytes) : bool = String.for_all holds (text__ b)
let exists (holds : char -> bool) (b : bytes) : bool = String.exists holds (text__ b)
let to_seq (b : t) : char Seq.t = String.to_seq (text__ b)
let to_seqi (b : t) : (int * char) Seq.t = String.to_seqi (text__ b)
let of_seq (seq : char Seq.t) : t = bytes__ (String.of_seq seq)

(* Transformations *)

let escaped (b : bytes) : bytes = of_string (String.escaped (text__ b))
let trim (b : bytes) : bytes = bytes__ (String.trim (text__ b))
let uppercase_ascii (b : bytes) : bytes = bytes__ (String.uppercase_ascii (text__ b))
let lowercase_ascii (b : bytes) : bytes = bytes__ (String.lowercase_ascii (text__ b))
let capitalize_ascii (b : bytes) : bytes = bytes__ (String.capitalize_ascii (text__ b))
let uncapitalize_ascii (b : bytes) : bytes = bytes__ (String.uncapitalize_ascii (text__ b))
let uppercase (b : bytes) : bytes = bytes__ (String.uppercase (text__ b))
let lowercase (b : bytes) : bytes = bytes__ (String.lowercase (text__ b))
let capitalize (b : bytes) : bytes = bytes__ (String.capitalize (text__ b))
let uncapitalize (b : bytes) : bytes = bytes__ (String.uncapitalize (text__ b))

(* Searching *)

let index (b : bytes) (c : char) : int = String.index (text__ b) c
let index_opt (b : bytes) (c : char) : int option = String.index_opt (text__ b) c
let rindex (b : bytes) (c : char) : int = String.rindex (text__ b) c
let rindex_opt (b : bytes) (c : char) : int option = String.rindex_opt (text__ b) c
let contains (b : bytes) (c : char) : bool = String.contains (text__ b) c
let index_from (b : bytes) (i : int) (c : char) : int = String.index_from (text__ b) i c

let index_from_opt (b : bytes) (i : int) (c : char) : int option =
  String.index_from_opt (text__ b) i c

let rindex_from (b : bytes) (i : int) (c : char) : int = String.rindex_from (text__ b) i c

let rindex_from_opt (b : bytes) (i : int) (c : char) : int option =
  String.rindex_from_opt (text__ b) i c

let contains_from (b : bytes) (i : int) (c : char) : bool = String.contains_from (text__ b) i c
let rcontains_from (b : bytes) (i : int) (c : char) : bool = String.rcontains_from (text__ b) i c

(* Binary integers *)

let get_uint8 (b : bytes) (i : int) : int = String.get_uint8 (text__ b) i
let get_int8 (b : bytes) (i : int) : int = String.get_int8 (text__ b) i
let get_uint16_le (b : bytes) (i : int) : int = String.get_uint16_le (text__ b) i
let get_uint16_be (b : bytes) (i : int) : int = String.get_uint16_be (text__ b) i
let get_uint16_ne (b : bytes) (i : int) : int = String.get_uint16_ne (text__ b) i
let get_int16_le (b : bytes) (i : int) : int = String.get_int16_le (text__ b) i
let get_int16_be (b : bytes) (i : int) : int = String.get_int16_be (text__ b) i
let get_int16_ne (b : bytes) (i : int) : int = String.get_int16_ne (text__ b) i
let get_int32_le (b : bytes) (i : int) : int32 = String.get_int32_le (text__ b) i
let get_int32_be (b : bytes) (i : int) : int32 = String.get_int32_be (text__ b) i
let get_int32_ne (b : bytes) (i : int) : int32 = String.get_int32_ne (text__ b) i
let get_int64_le (b : bytes) (i : int) : int64 = String.get_int64_le (text__ b) i
let get_int64_be (b : bytes) (i : int) : int64 = String.get_int64_be (text__ b) i
let get_int64_ne (b : bytes) (i : int) : int64 = String.get_int64_ne (text__ b) i
let set_int8 (b : bytes) (i : int) (n : int) : unit = set b i (Char.unsafe_chr (n land 255))

let set_int16_le (b : bytes) (i : int) (n : int) : unit =
  String.store_integer__ false 2 (text__ b) i (widen__ n)

let set_int16_be (b : bytes) (i : int) (n : int) : unit =
  String.store_integer__ true 2 (text__ b) i (widen__ n)

let set_int16_ne : bytes -> int -> int -> unit = set_int16_le

let set_int32_le (b : bytes) (i : int) (n : int32) : unit =
  String.store_integer__ false 4 (text__ b) i (widen__ (cast__ n))

let set_int32_be (b : bytes) (i : int) (n : int32) : unit =
  String.store_integer__ true 4 (text__ b) i (widen__ (cast__ n))

let set_int32_ne : bytes -> int -> int32 -> unit = set_int32_le

let set_int64_le (b : bytes) (i : int) (n : int64) : unit =
  String.store_integer__ false 8 (text__ b) i n

let set_int64_be (b : bytes) (i : int) (n : int64) : unit =
  String.store_integer__ true 8 (text__ b) i n

let set_int64_ne : bytes -> int -> int64 -> unit = set_int64_le
let set_uint8 : bytes -> int -> int -> unit = set_int8
let set_uint16_le : bytes -> int -> int -> unit = set_int16_le
let set_uint16_be : bytes -> int -> int -> unit = set_int16_be
let set_uint16_ne : bytes -> int -> int -> unit = set_int16_ne
