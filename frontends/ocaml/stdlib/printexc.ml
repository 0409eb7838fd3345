(* Exceptions as text. No backtrace is ever recorded, as in a program built without debug data. *)

type t = exn

let printers__ : (exn -> string option) list ref = ref []
let register_printer printer = printers__ := printer :: !printers__

(* A printer that raises counts as one that declines. *)
let use_printers exn =
  let rec first = function
    | [] -> None
    | printer :: rest -> (
        match printer exn with None -> first rest | text -> text | exception _ -> first rest)
  in
  first !printers__

let show_argument__ value =
  if is_string__ value then "\"" ^ String.escaped (cast__ value) ^ "\""
  else if is_float__ value then string_of_float (cast__ value)
  else "_"

let located__ (file, line, start) width complaint =
  "File \"" ^ file ^ "\", line " ^ string_of_int line ^ ", characters " ^ string_of_int start ^ "-"
  ^ string_of_int (start + width) ^ ": " ^ complaint

let to_string_default = function
  | Out_of_memory -> "Out of memory"
  | Stack_overflow -> "Stack overflow"
  | Match_failure place -> located__ place 5 "Pattern matching failed"
  | Assert_failure place -> located__ place 6 "Assertion failed"
  | Undefined_recursive_module place -> located__ place 6 "Undefined recursive module"
  | exn -> (
      match show_exception__ show_argument__ exn with
      | "Stdlib.Lazy.Undefined" -> "CamlinternalLazy.Undefined"
      | text -> text)

let to_string exn = match use_printers exn with Some text -> text | None -> to_string_default exn
let () = describe_uncaught__ := to_string
let report__ exn = prerr_endline ("Uncaught exception: " ^ to_string exn)
let print f x = try f x with exn -> report__ exn; raise exn
let catch f x = try f x with exn -> report__ exn; exit 2
let recording__ = ref false
let record_backtrace on = recording__ := on
let backtrace_status () = !recording__
let get_backtrace () = ""
let print_backtrace (_ : out_channel) = ()
let exn_slot_name exn = exception_name__ exn
