(* The program's arguments, and facts about the machine that it appears to run on. *)

external arguments__ : unit -> string = "%io.arguments"

let argv : string array =
  let all = Array.of_list (String.split_on_char '\000' (arguments__ ())) in
  (* Every argument ends with a zero byte, so the last part is empty. *)
  Array.sub all 0 (Array.length all - 1)

let executable_name : string = if Array.length argv = 0 then "" else argv.(0)
let interactive : bool ref = ref false

type backend_type = Native | Bytecode | Other of string

let backend_type : backend_type = Other "frontdoor"
let ocaml_version : string = "4.13.1"
let os_type : string = "Unix"
let unix : bool = true
let win32 : bool = false
let cygwin : bool = false
let word_size : int = 64
let int_size : int = 63
let big_endian : bool = false
let max_string_length : int = String.max_length__
let max_array_length : int = (1 lsl 54) - 1
let opaque_identity (x : 'a) : 'a = x

exception Break

(* Time *)

external nanoseconds__ : unit -> int = "%io.clock"

let start__ : int = nanoseconds__ ()

(* A program has one thread and rarely waits, so the time that has passed stands for the
   processor's. *)
let time () : float = float_of_int (nanoseconds__ () - start__) /. 1e9

(* The environment is empty, there are no files, and no signal is ever delivered. *)

let getenv_opt (_ : string) : string option = None
let getenv (_ : string) : string = raise Not_found
let file_exists (path : string) : bool = path = "/dev/stdin"
let catch_break (_ : bool) : unit = ()

type signal_behavior = Signal_default | Signal_ignore | Signal_handle of (int -> unit)

let behaviours__ : (int * signal_behavior) list ref = ref []

let signal (number : int) (behaviour : signal_behavior) : signal_behavior =
  let earlier = Option.value (List.assoc_opt number !behaviours__) ~default:Signal_default in
  behaviours__ := (number, behaviour) :: List.remove_assoc number !behaviours__;
  earlier

let set_signal (number : int) (behaviour : signal_behavior) : unit =
  ignore (signal number behaviour)

let sigabrt : int = -1
let sigalrm : int = -2
let sigfpe : int = -3
let sighup : int = -4
let sigill : int = -5
let sigint : int = -6
let sigkill : int = -7
let sigpipe : int = -8
let sigquit : int = -9
let sigsegv : int = -10
let sigterm : int = -11
let sigusr1 : int = -12
let sigusr2 : int = -13
let sigchld : int = -14
let sigcont : int = -15
let sigstop : int = -16
let sigtstp : int = -17
let sigttin : int = -18
let sigttou : int = -19
let sigvtalrm : int = -20
let sigprof : int = -21
let sigbus : int = -22
let sigpoll : int = -23
let sigsys : int = -24
let sigtrap : int = -25
let sigurg : int = -26
let sigxcpu : int = -27
let sigxfsz : int = -28

(* The run-time system *)

let warns__ : bool ref = ref false
let enable_runtime_warnings (on : bool) : unit = warns__ := on
let runtime_warnings_enabled () : bool = !warns__
let runtime_variant () : string = ""
let max_floatarray_length : int = max_array_length
