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

let equal a b = String.equal (text__ a) (text__ b)
let empty = bytes__ ""
let create = String.create
let make n c = bytes__ (String.make n c)
let init n f = bytes__ (String.init n f)

(* Copying *)

let of_string = String.to_bytes
let to_string = String.of_bytes
let copy b = of_string (text__ b)
let sub_string b start count = String.sub (text__ b) start count
let sub b start count = bytes__ (sub_string b start count)
let fill = String.fill
let unsafe_fill = String.fill
let blit_string = String.blit
let blit b from target at count = String.blit_as__ "Bytes.blit" (text__ b) from target at count
let cat a b = bytes__ (text__ a ^ text__ b)

let concat separator (parts : bytes list) =
  bytes__ (String.concat (text__ separator) (cast__ parts))

let split_on_char separator b : bytes list = cast__ (String.split_on_char separator (text__ b))

let extend b left right =
  let extended = create (length b + left + right) in
  let from = max 0 (-left) and at = max 0 left in
  let count = min (length b - from) (length extended - at) in
  if count > 0 then unsafe_blit b from extended at count;
  extended

(* Iteration *)

let iter f b = String.iter f (text__ b)
let iteri f b = String.iteri f (text__ b)
let map f b = bytes__ (String.map f (text__ b))
let mapi f b = bytes__ (String.mapi f (text__ b))
let fold_left f acc b = String.fold_left f acc (text__ b)
let fold_right f b acc = String.fold_right f (text__ b) acc
let for_all holds b = String.for_all holds (text__ b)
let exists holds b = String.exists holds (text__ b)
let to_seq b = String.to_seq (text__ b)
let to_seqi b = String.to_seqi (text__ b)
let of_seq seq = bytes__ (String.of_seq seq)

(* Transformations *)

let escaped b = of_string (String.escaped (text__ b))
let trim b = bytes__ (String.trim (text__ b))
let uppercase_ascii b = bytes__ (String.uppercase_ascii (text__ b))
let lowercase_ascii b = bytes__ (String.lowercase_ascii (text__ b))
let capitalize_ascii b = bytes__ (String.capitalize_ascii (text__ b))
let uncapitalize_ascii b = bytes__ (String.uncapitalize_ascii (text__ b))
let uppercase b = bytes__ (String.uppercase (text__ b))
let lowercase b = bytes__ (String.lowercase (text__ b))
let capitalize b = bytes__ (String.capitalize (text__ b))
let uncapitalize b = bytes__ (String.uncapitalize (text__ b))

(* Searching *)

let index b c = String.index (text__ b) c
let index_opt b c = String.index_opt (text__ b) c
let rindex b c = String.rindex (text__ b) c
let rindex_opt b c = String.rindex_opt (text__ b) c
let contains b c = String.contains (text__ b) c
let index_from b i c = String.index_from (text__ b) i c
let index_from_opt b i c = String.index_from_opt (text__ b) i c
let rindex_from b i c = String.rindex_from (text__ b) i c
let rindex_from_opt b i c = String.rindex_from_opt (text__ b) i c
let contains_from b i c = String.contains_from (text__ b) i c
let rcontains_from b i c = String.rcontains_from (text__ b) i c

(* Binary integers *)

let get_uint8 b i = String.get_uint8 (text__ b) i
let get_int8 b i = String.get_int8 (text__ b) i
let get_uint16_le b i = String.get_uint16_le (text__ b) i
let get_uint16_be b i = String.get_uint16_be (text__ b) i
let get_uint16_ne b i = String.get_uint16_ne (text__ b) i
let get_int16_le b i = String.get_int16_le (text__ b) i
let get_int16_be b i = String.get_int16_be (text__ b) i
let get_int16_ne b i = String.get_int16_ne (text__ b) i
let get_int32_le b i = String.get_int32_le (text__ b) i
let get_int32_be b i = String.get_int32_be (text__ b) i
let get_int32_ne b i = String.get_int32_ne (text__ b) i
let get_int64_le b i = String.get_int64_le (text__ b) i
let get_int64_be b i = String.get_int64_be (text__ b) i
let get_int64_ne b i = String.get_int64_ne (text__ b) i
let set_int8 b i n = set b i (Char.unsafe_chr (n land 255))
let set_int16_le b i n = String.store_integer__ false 2 (text__ b) i (widen__ n)
let set_int16_be b i n = String.store_integer__ true 2 (text__ b) i (widen__ n)
let set_int16_ne = set_int16_le
let set_int32_le b i (n : int32) = String.store_integer__ false 4 (text__ b) i (widen__ (cast__ n))
let set_int32_be b i (n : int32) = String.store_integer__ true 4 (text__ b) i (widen__ (cast__ n))
let set_int32_ne = set_int32_le
let set_int64_le b i n = String.store_integer__ false 8 (text__ b) i n
let set_int64_be b i n = String.store_integer__ true 8 (text__ b) i n
let set_int64_ne = set_int64_le
let set_uint8 = set_int8
let set_uint16_le = set_int16_le
let set_uint16_be = set_int16_be
let set_uint16_ne = set_int16_ne
