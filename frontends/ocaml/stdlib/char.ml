(* Bytes, seen as characters. *)

type t = char

external code : char -> int = "%cast"
external unsafe_chr : int -> char = "%cast"

let chr (n : int) : char = if n < 0 || n > 255 then invalid_arg "Char.chr" else unsafe_chr n
let compare (a : t) (b : t) : int = code a - code b
let equal (a : char) (b : t) : bool = a == b
let shift__ (c : char) (distance : int) : char = unsafe_chr (code c + distance)
let lowercase_ascii (c : char) : char = match c with 'A' .. 'Z' -> shift__ c 32 | _ -> c
let uppercase_ascii (c : char) : char = match c with 'a' .. 'z' -> shift__ c (-32) | _ -> c

(* The deprecated pair knows Latin-1's letters too. *)
let lowercase (c : char) : char =
  match c with '\192' .. '\214' | '\216' .. '\222' -> shift__ c 32 | _ -> lowercase_ascii c

let uppercase (c : char) : char =
  match c with '\224' .. '\246' | '\248' .. '\254' -> shift__ c (-32) | _ -> uppercase_ascii c

(* How [c] is written in a literal that [quote] delimits. *)
let escape__ (quote : char) (c : char) : string =
  match c with
  | '\n' -> "\\n"
  | '\t' -> "\\t"
  | '\r' -> "\\r"
  | '\b' -> "\\b"
  | ' ' .. '~' -> if c = '\\' || c = quote then "\\" ^ repeat__ 1 c else repeat__ 1 c
  | _ -> "\\" ^ slice__ (string_of_int (1000 + code c)) 1 3

let escaped (c : char) : string = escape__ '\'' c
