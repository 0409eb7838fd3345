(* The program's arguments, and facts about the machine that it appears to run on. *)

external arguments__ : unit -> string = "%io.arguments"

let argv =
  let all = Array.of_list (String.split_on_char '\000' (arguments__ ())) in
  (* Every argument ends with a zero byte, so the last part is empty. *)
  Array.sub all 0 (Array.length all - 1)

let executable_name = if Array.length argv = 0 then "" else argv.(0)
let interactive = ref false

type backend_type = Native | Bytecode | Other of string

let backend_type = Other "frontdoor"
let ocaml_version = "4.13.1"
let os_type = "Unix"
let unix = true
let win32 = false
let cygwin = false
let word_size = 64
let int_size = 63
let big_endian = false
let max_string_length = String.max_length__
let max_array_length = (1 lsl 54) - 1
let opaque_identity x = x

exception Break
