(* Unicode scalar values. *)

type t

external unsafe_of_int : int -> t = "%cast"
external to_int : t -> int = "%cast"

external digits__ : int -> int64 -> string = "runtime.text.of-unsigned"

let hexadecimal__ (n : int) : string =
  String.uppercase_ascii (digits__ 16 (shift64__ (String.shift_left64__ (widen__ n) 1) 1))

let min : t = unsafe_of_int 0
let max : t = unsafe_of_int 0x10FFFF
let bom : t = unsafe_of_int 0xFEFF
let rep : t = unsafe_of_int 0xFFFD
let is_valid (n : int) : bool = (0 <= n && n < 0xD800) || (0xDFFF < n && n <= 0x10FFFF)

let of_int (n : int) : t =
  if is_valid n then unsafe_of_int n
  else invalid_arg (hexadecimal__ n ^ " is not an Unicode scalar value")

let succ (u : t) : t =
  match to_int u with
  | 0x10FFFF -> invalid_arg "U+10FFFF has no successor"
  | n -> unsafe_of_int (if n = 0xD7FF then 0xE000 else n + 1)

let pred (u : t) : t =
  match to_int u with
  | 0 -> invalid_arg "U+0000 has no predecessor"
  | n -> unsafe_of_int (if n = 0xE000 then 0xD7FF else n - 1)

let is_char (u : t) : bool = to_int u < 256
let of_char (c : char) : t = unsafe_of_int (Char.code c)
let unsafe_to_char (u : t) : char = Char.unsafe_chr (to_int u)

let to_char (u : t) : char =
  if is_char u then unsafe_to_char u
  else
    let padding = if to_int u < 0x1000 then "0" else "" in
    invalid_arg ("U+" ^ padding ^ hexadecimal__ (to_int u) ^ " is not a latin1 character")

let equal (a : t) (b : t) : bool = a == b
let compare (a : t) (b : t) : int = compare (to_int a) (to_int b)
let hash (u : t) : int = to_int u
