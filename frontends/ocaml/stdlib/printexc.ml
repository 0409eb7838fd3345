(* Exceptions as text. No backtrace is ever recorded, as in a program built without debug data. *)

type t = exn

external tag__ : exn -> int = "%value.tag"

let printers__ : (exn -> string option) list ref = ref []
let register_printer (printer : exn -> string option) : unit = printers__ := printer :: !printers__

(* A printer that raises counts as one that declines. *)
let use_printers (exn : exn) : string option =
  let rec first = function
    | [] -> None
    | printer :: rest -> (
        match printer exn with None -> first rest | text -> text | exception _ -> first rest)
  in
  first !printers__

let show_argument__ (value : 'a) : string =
  if is_string__ value then "\"" ^ String.escaped (cast__ value) ^ "\""
  else if is_float__ value then string_of_float (cast__ value)
  else "_"

let located__ ((file, line, start) : string * int * int) (width : int) (complaint : string)
    : string =
  "File \"" ^ file ^ "\", line " ^ string_of_int line ^ ", characters " ^ string_of_int start ^ "-"
  ^ string_of_int (start + width) ^ ": " ^ complaint

let to_string_default : exn -> string = function
  | Out_of_memory -> "Out of memory"
  | Stack_overflow -> "Stack overflow"
  | Match_failure place -> located__ place 5 "Pattern matching failed"
  | Assert_failure place -> located__ place 6 "Assertion failed"
  | Undefined_recursive_module place -> located__ place 6 "Undefined recursive module"
  | exn -> (
      match show_exception__ show_argument__ exn with
      | "Stdlib.Lazy.Undefined" -> "CamlinternalLazy.Undefined"
      | text -> text)

let to_string (exn : exn) : string =
  match use_printers exn with Some text -> text | None -> to_string_default exn

let () = report_uncaught__ := fun exn -> prerr_endline ("Fatal error: exception " ^ to_string exn)
let report__ (exn : exn) : unit = prerr_endline ("Uncaught exception: " ^ to_string exn)
let print (f : 'a -> 'b) (x : 'a) : 'b = try f x with exn -> report__ exn; raise exn
let catch (f : 'a -> 'b) (x : 'a) : 'b = try f x with exn -> report__ exn; exit 2
let recording__ : bool ref = ref false
let record_backtrace (on : bool) : unit = recording__ := on
let backtrace_status () : bool = !recording__
let get_backtrace () : string = ""
let print_backtrace (_ : out_channel) : unit = ()
let exn_slot_name (exn : exn) : string = exception_name__ exn

let exn_slot_id (exn : exn) : int = tag__ exn

(* Backtraces, which are always empty *)

type raw_backtrace = Nothing_recorded__
type raw_backtrace_slot
type raw_backtrace_entry
type backtrace_slot
type location = { filename : string; line_number : int; start_char : int; end_char : int }

let get_raw_backtrace () : raw_backtrace = Nothing_recorded__
let get_callstack (_ : int) : raw_backtrace = Nothing_recorded__
let print_raw_backtrace (_ : out_channel) (_ : raw_backtrace) : unit = ()
let raw_backtrace_to_string (_ : raw_backtrace) : string = ""
let raw_backtrace_length (_ : raw_backtrace) : int = 0
let raw_backtrace_entries (_ : raw_backtrace) : raw_backtrace_entry array = [||]
let backtrace_slots (_ : raw_backtrace) : backtrace_slot array option = None
let raise_with_backtrace (exn : exn) (_ : raw_backtrace) : 'a = raise exn

let default_uncaught_exception_handler (exn : exn) (_ : raw_backtrace) : unit =
  prerr_endline ("Fatal error: exception " ^ to_string exn)

let set_uncaught_exception_handler (handler : exn -> raw_backtrace -> unit) : unit =
  report_uncaught__ := fun exn -> handler exn Nothing_recorded__
