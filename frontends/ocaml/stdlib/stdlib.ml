(* The module that every file opens, and the hooks that give a running program OCaml's behaviour.

   Throughout the library, a name that ends in two underscores is hidden from users' files. *)

external cast__ : 'a -> 'b = "%cast"

(* Exceptions *)

exception Exit
exception Sys_blocked_io
exception Undefined_recursive_module of (string * int * int)

external raise : exn -> 'a = "%raise"
external raise_notrace : exn -> 'a = "%raise"

let invalid_arg (message : string) : 'a = raise (Invalid_argument message)
let failwith (message : string) : 'a = raise (Failure message)

let attempt__ (parse : string -> 'a) (text : string) : 'a option =
  try Some (parse text) with Failure _ -> None

(* Truth values, pairs, functions and references *)

let not (b : bool) : bool = if b then false else true

(* These are only their values as functions: written between operands, they are control flow. *)
let ( && ) (a : bool) (b : bool) : bool = if a then b else false
let ( || ) (a : bool) (b : bool) : bool = if a then true else b
let ( & ) : bool -> bool -> bool = ( && )
let ( or ) : bool -> bool -> bool = ( || )
let fst ((a, _) : 'a * 'b) : 'a = a
let snd ((_, b) : 'a * 'b) : 'b = b
let ignore (_ : 'a) : unit = ()
let ( |> ) (x : 'a) (f : 'a -> 'b) : 'b = f x
let ( @@ ) (f : 'a -> 'b) (x : 'a) : 'b = f x

type ('a, 'b) result = Ok of 'a | Error of 'b
type 'a ref = { mutable contents : 'a }

let ref (contents : 'a) : 'a ref = { contents }
let ( ! ) (r : 'a ref) : 'a = r.contents
let ( := ) (r : 'a ref) (x : 'a) : unit = r.contents <- x

let rec ( @ ) (front : 'a list) (back : 'a list) : 'a list =
  match front with [] -> back | x :: rest -> x :: (rest @ back)

(* Comparison. Each operator settles immediates and floats itself. It is small enough to inline,
   and its tests fold away where the operands' type is known. *)

external ( == ) : 'a -> 'a -> bool = "%same"
external is_immediate__ : 'a -> bool = "%value.immediate?"
external int_less__ : 'a -> 'a -> bool = "%int.lt"
external int_at_most__ : 'a -> 'a -> bool = "%int.le"
external kind__ : 'a -> int = "%value.kind"
external float_equal__ : 'a -> 'a -> bool = "%float.eq"
external float_less__ : 'a -> 'a -> bool = "%float.lt"
external float_at_most__ : 'a -> 'a -> bool = "%float.le"
external equal__ : (unit -> int) -> 'a -> 'a -> bool = "runtime.value.equal"
external less__ : (unit -> int) -> 'a -> 'a -> bool = "runtime.value.less"
external at_most__ : (unit -> int) -> 'a -> 'a -> bool = "runtime.value.less-equal"
external compare__ : (unit -> int) -> 'a -> 'a -> int = "runtime.value.compare"

let refuse__ () : int = invalid_arg "compare: functional value"
let ( != ) (a : 'a) (b : 'a) : bool = not (a == b)
let is_string__ (value : 'a) : bool = kind__ value == 3
let is_float__ (value : 'a) : bool = kind__ value == 4

let ( = ) (a : 'a) (b : 'a) : bool =
  if is_immediate__ a || is_immediate__ b then a == b
  else if is_float__ a then float_equal__ a b
  else equal__ refuse__ a b

let ( <> ) (a : 'a) (b : 'a) : bool = not (a = b)

let ( < ) (a : 'a) (b : 'a) : bool =
  if is_immediate__ a && is_immediate__ b then int_less__ a b
  else if is_float__ a then float_less__ a b
  else less__ refuse__ a b

let ( <= ) (a : 'a) (b : 'a) : bool =
  if is_immediate__ a && is_immediate__ b then int_at_most__ a b
  else if is_float__ a then float_at_most__ a b
  else at_most__ refuse__ a b

let ( > ) (a : 'a) (b : 'a) : bool = b < a
let ( >= ) (a : 'a) (b : 'a) : bool = b <= a
let compare_ints__ (a : 'a) (b : 'a) : int = if int_less__ a b then -1 else if a == b then 0 else 1

let compare (a : 'a) (b : 'a) : int =
  if is_immediate__ a && is_immediate__ b then compare_ints__ a b else compare__ refuse__ a b

let min (a : 'a) (b : 'a) : 'a = if a <= b then a else b
let max (a : 'a) (b : 'a) : 'a = if a >= b then a else b

(* Integers *)

external ( + ) : int -> int -> int = "%int.add"
external ( - ) : int -> int -> int = "%int.sub"
external ( * ) : int -> int -> int = "%int.mul"
external ( / ) : int -> int -> int = "%int.div"
external ( mod ) : int -> int -> int = "%int.rem"
external ( land ) : int -> int -> int = "%int.and"
external ( lor ) : int -> int -> int = "%int.or"
external ( lxor ) : int -> int -> int = "%int.xor"
external ( lsl ) : int -> int -> int = "%int.shl"
external ( lsr ) : int -> int -> int = "%int.ushr"
external ( asr ) : int -> int -> int = "%int.shr"
external widen__ : int -> int64 = "%i64.of-int"
external narrow__ : int64 -> int = "%i64.to-int"

let ( ~- ) (n : int) : int = 0 - n
let ( ~+ ) (n : int) : int = n
let succ (n : int) : int = n + 1
let pred (n : int) : int = n - 1
let abs (n : int) : int = if n < 0 then 0 - n else n
let lnot (n : int) : int = n lxor -1
let max_int : int = 4611686018427387903
let min_int : int = max_int + 1
let incr (r : int ref) : unit = r := !r + 1
let decr (r : int ref) : unit = r := !r - 1

(* Whether [count] items from [start] fail to fit in [length], written so as not to overflow. *)
let outside__ (length : int) (start : int) (count : int) : bool =
  start < 0 || count < 0 || start > length - count

(* Floats *)

external ( +. ) : float -> float -> float = "%float.add"
external ( -. ) : float -> float -> float = "%float.sub"
external ( *. ) : float -> float -> float = "%float.mul"
external ( /. ) : float -> float -> float = "%float.div"
external ( ~-. ) : float -> float = "%float.neg"
external abs_float : float -> float = "%float.abs"
external sqrt : float -> float = "%float.sqrt"
external ceil : float -> float = "%float.ceil"
external floor : float -> float = "%float.floor"
external float_of_int64__ : int64 -> float = "%float.of-i64"
external saturate__ : float -> int64 = "%float.to-i64"
external float_of_bits__ : int64 -> float = "%float.of-bits"
external ( ** ) : float -> float -> float = "runtime.math.pow"
external exp : float -> float = "runtime.math.exp"
external expm1 : float -> float = "runtime.math.expm1"
external log : float -> float = "runtime.math.log"
external log10 : float -> float = "runtime.math.log10"
external log1p : float -> float = "runtime.math.log1p"
external cos : float -> float = "runtime.math.cos"
external sin : float -> float = "runtime.math.sin"
external tan : float -> float = "runtime.math.tan"
external acos : float -> float = "runtime.math.acos"
external asin : float -> float = "runtime.math.asin"
external atan : float -> float = "runtime.math.atan"
external cosh : float -> float = "runtime.math.cosh"
external sinh : float -> float = "runtime.math.sinh"
external tanh : float -> float = "runtime.math.tanh"
external acosh : float -> float = "runtime.math.acosh"
external asinh : float -> float = "runtime.math.asinh"
external atanh : float -> float = "runtime.math.atanh"
external atan2 : float -> float -> float = "runtime.math.atan2"
external hypot : float -> float -> float = "runtime.math.hypot"
external copysign : float -> float -> float = "runtime.math.copysign"
external mod_float : float -> float -> float = "runtime.math.fmod"
external frexp : float -> float * int = "runtime.math.frexp"
external ldexp : float -> int -> float = "runtime.math.ldexp"
external modf : float -> float * float = "runtime.math.modf"

let ( ~+. ) (x : float) : float = x
let infinity : float = 1. /. 0.
let neg_infinity : float = -1. /. 0.
let nan : float = float_of_bits__ 0x7FF0_0000_0000_0001L
let max_float : float = 1.7976931348623157e308
let min_float : float = 2.2250738585072014e-308
let epsilon_float : float = 2.220446049250313e-16
let float_of_int (n : int) : float = float_of_int64__ (widen__ n)
let float : int -> float = float_of_int

(* OCaml leaves the result beyond 64 bits open; zero is what it gives on x86-64. *)
let int_of_float (x : float) : int =
  if float_less__ (abs_float x) 9223372036854775808. then narrow__ (saturate__ x) else 0

let truncate : float -> int = int_of_float

type fpclass = FP_normal | FP_subnormal | FP_zero | FP_infinite | FP_nan

let classify_float (x : float [@unboxed]) : fpclass =
  let size = abs_float x in
  if float_equal__ size 0. then FP_zero
  else if float_less__ size min_float then FP_subnormal
  else if float_less__ size infinity then FP_normal
  else if float_equal__ size infinity then FP_infinite
  else FP_nan

(* Characters and strings. A string and a byte sequence share one mutable representation. *)

external int_of_char : char -> int = "%cast"
external allocate__ : int -> string = "%string.make"
external length__ : string -> int = "%string.length"
external store__ : string -> int -> char -> unit = "%string.set"
external blit__ : string -> int -> string -> int -> int -> unit = "%string.copy"
external slice__ : string -> int -> int -> string = "runtime.text.slice"
external repeat__ : int -> char -> string = "runtime.text.repeat"
external ( ^ ) : string -> string -> string = "runtime.text.concat"

let char_of_int (n : int) : char = if n < 0 || n > 255 then invalid_arg "char_of_int" else cast__ n

(* Conversions to and from text *)

external string_of_int : int -> string = "runtime.text.of-int"
external general__ : int -> float -> string = "runtime.decimal.general"
external parse_float__ : (unit -> float) -> string -> float = "runtime.decimal.parse"

external parse_digits__ : (unit -> int64) -> int -> string -> int -> int64
  = "runtime.text.parse-unsigned"

external sub64__ : int64 -> int64 -> int64 = "%i64.sub"
external shift64__ : int64 -> int -> int64 = "%i64.ushr"
external below64__ : int64 -> int64 -> bool = "%i64.ult"

let string_of_bool (b : bool) : string = if b then "true" else "false"

let bool_of_string_opt : string -> bool option =
  function "true" -> Some true | "false" -> Some false | _ -> None

let bool_of_string (text : string) : bool =
  match bool_of_string_opt text with Some b -> b | None -> invalid_arg "bool_of_string"

(* Reads an integer of [bits] bits, or fails as [caller]. Plain decimal must fit as a signed
   number; after a prefix it need only fit as an unsigned one, and the caller wraps it. *)
let parse_integer__ (caller : string) (bits : int) (text : string) : int64 =
  let invalid () = failwith caller in
  let at i = if i < length__ text then text.[i] else ' ' in
  let negative = at 0 = '-' in
  let start = if negative || at 0 = '+' then 1 else 0 in
  let radix, prefix =
    match (at start, at (start + 1)) with
    | '0', ('x' | 'X') -> (16, 2)
    | '0', ('o' | 'O') -> (8, 2)
    | '0', ('b' | 'B') -> (2, 2)
    | '0', ('u' | 'U') -> (10, 2)
    | _ -> (10, 0)
  in
  let size = parse_digits__ invalid radix text (start + prefix) in
  let largest = shift64__ (-1L) (if prefix = 0 then 65 - bits else 64 - bits) in
  let limit = if prefix = 0 && negative then sub64__ largest (-1L) else largest in
  if below64__ limit size then invalid () else if negative then sub64__ 0L size else size

let int_of_string (text : string) : int = narrow__ (parse_integer__ "int_of_string" 63 text)
let int_of_string_opt (text : string) : int option = attempt__ int_of_string text

(* Adds a point to a number that would otherwise read as an integer. *)
let valid_float_lexem (text : string) : string =
  let rec from i =
    if i = length__ text then text ^ "."
    else match text.[i] with '0' .. '9' | '-' | '+' | ' ' -> from (i + 1) | _ -> text
  in
  from 0

let string_of_float (x : float) : string = valid_float_lexem (general__ 12 x)

let float_of_string (text : string) : float =
  let kept = allocate__ (length__ text) and count = ref 0 in
  for i = 0 to length__ text - 1 do
    match text.[i] with
    | '_' -> ()
    | (' ' | '\t' .. '\r') when !count = 0 -> ()
    | c -> store__ kept !count c; incr count
  done;
  parse_float__ (fun () -> failwith "float_of_string") (slice__ kept 0 !count)

let float_of_string_opt (text : string) : float option = attempt__ float_of_string text

(* Formats. At run time a format is its text. *)

type ('a, 'b, 'c, 'd) format4 = ('a, 'b, 'c, 'c, 'c, 'd) format6
type ('a, 'b, 'c) format = ('a, 'b, 'c, 'c) format4

external string_of_format : ('a, 'b, 'c, 'd, 'e, 'f) format6 -> string = "%cast"

let format_of_string (format : ('a, 'b, 'c, 'd, 'e, 'f) format6)
    : ('a, 'b, 'c, 'd, 'e, 'f) format6 =
  format

let ( ^^ ) (front : ('a, 'b, 'c, 'd, 'e, 'f) format6) (back : ('f, 'b, 'c, 'e, 'g, 'h) format6) :
    ('a, 'b, 'c, 'd, 'g, 'h) format6 =
  cast__ (string_of_format front ^ "%," ^ string_of_format back)

(* Output. The engine does the buffering. *)

external write__ : int -> string -> int -> int -> unit = "%io.write"
external flush_all : unit -> unit = "%io.flush"

type out_channel = { stream__ : int; mutable writable__ : bool }

let stdout : out_channel = { stream__ = 1; writable__ = true }
let stderr : out_channel = { stream__ = 2; writable__ = true }
let closed__ () : 'a = raise (Sys_error "Bad file descriptor")
let flush (channel : out_channel) : unit = if channel.stream__ = 1 then flush_all ()
let close_out (channel : out_channel) : unit = flush channel; channel.writable__ <- false
let close_out_noerr : out_channel -> unit = close_out
let set_binary_mode_out (_ : out_channel) (_ : bool) : unit = ()

let send__ (channel : out_channel) (text : string) (start : int) (count : int) : unit =
  if channel.writable__ then write__ channel.stream__ text start count else closed__ ()

let output_substring (channel : out_channel) (text : string) (start : int) (count : int) : unit =
  if outside__ (length__ text) start count then invalid_arg "output_substring";
  send__ channel text start count

let output (channel : out_channel) (bytes : bytes) (start : int) (count : int) : unit =
  if outside__ (length__ (cast__ bytes)) start count then invalid_arg "output";
  send__ channel (cast__ bytes) start count

let output_string (channel : out_channel) (text : string) : unit =
  send__ channel text 0 (length__ text)

let output_bytes (channel : out_channel) (bytes : bytes) : unit =
  output_string channel (cast__ bytes)

let output_char (channel : out_channel) (c : char) : unit = send__ channel (repeat__ 1 c) 0 1
let output_byte (channel : out_channel) (n : int) : unit = output_char channel (cast__ (n land 255))

let output_binary_int (channel : out_channel) (n : int) : unit =
  for i = 3 downto 0 do output_byte channel (n asr (8 * i)) done

let print_string (text : string) : unit = output_string stdout text
let print_bytes (bytes : bytes) : unit = output_bytes stdout bytes
let print_char (c : char) : unit = output_char stdout c
let print_int (n : int) : unit = print_string (string_of_int n)
let print_float (x : float) : unit = print_string (string_of_float x)
let print_newline () : unit = print_string "\n"; flush_all ()
let print_endline (text : string) : unit = print_string text; print_newline ()
let prerr_string (text : string) : unit = output_string stderr text
let prerr_bytes (bytes : bytes) : unit = output_bytes stderr bytes
let prerr_char (c : char) : unit = output_char stderr c
let prerr_int (n : int) : unit = prerr_string (string_of_int n)
let prerr_float (x : float) : unit = prerr_string (string_of_float x)
let prerr_newline () : unit = prerr_string "\n"
let prerr_endline (text : string) : unit = prerr_string (text ^ "\n")

(* Input. The bytes of [held__] from [next__] up to [limit__] have been read but not yet used. *)

external read__ : string -> int -> int -> int = "%io.read"

type in_channel = {
  mutable held__ : string;
  mutable next__ : int;
  mutable limit__ : int;
  mutable readable__ : bool;
}

let stdin : in_channel = { held__ = ""; next__ = 0; limit__ = 0; readable__ = true }

(* There are no files, but a program may well be ready for that. *)
let open_in (path : string) : in_channel =
  if path = "/dev/stdin" then stdin else raise (Sys_error (path ^ ": No such file or directory"))

let open_in_bin : string -> in_channel = open_in
let in_channel_length (_ : in_channel) : int = raise (Sys_error "Illegal seek")

let close_in (channel : in_channel) : unit =
  channel.next__ <- channel.limit__; channel.readable__ <- false

let close_in_noerr : in_channel -> unit = close_in
let set_binary_mode_in (_ : in_channel) (_ : bool) : unit = ()
let unused__ (channel : in_channel) : int = channel.limit__ - channel.next__

(* Reads more after the unused bytes, and tells whether there was any. *)
let refill__ (channel : in_channel) : bool =
  if not channel.readable__ then closed__ ();
  if channel.limit__ = length__ channel.held__ then begin
    let unused = unused__ channel in
    let room = allocate__ (max 16384 (2 * unused)) in
    blit__ channel.held__ channel.next__ room 0 unused;
    channel.held__ <- room;
    channel.next__ <- 0;
    channel.limit__ <- unused
  end;
  let count = read__ channel.held__ channel.limit__ (length__ channel.held__ - channel.limit__) in
  channel.limit__ <- channel.limit__ + count;
  count > 0

let take__ (channel : in_channel) (count : int) : string =
  channel.next__ <- channel.next__ + count;
  slice__ channel.held__ (channel.next__ - count) count

let input_char (channel : in_channel) : char =
  if unused__ channel = 0 && not (refill__ channel) then raise End_of_file;
  channel.next__ <- channel.next__ + 1;
  channel.held__.[channel.next__ - 1]

let input_byte (channel : in_channel) : int = int_of_char (input_char channel)

let input_binary_int (channel : in_channel) : int =
  let n = ref 0 in
  for _ = 1 to 4 do n := (!n lsl 8) lor input_byte channel done;
  (!n lsl 31) asr 31

let input_line (channel : in_channel) : string =
  let rec scan count =
    if count < unused__ channel then
      if channel.held__.[channel.next__ + count] = '\n' then begin
        let line = take__ channel count in
        channel.next__ <- channel.next__ + 1;
        line
      end
      else scan (count + 1)
    else if refill__ channel then scan count
    else if count = 0 then raise End_of_file
    else take__ channel count
  in
  scan 0

let input (channel : in_channel) (bytes : bytes) (start : int) (count : int) : int =
  if outside__ (length__ (cast__ bytes)) start count then invalid_arg "input";
  if count > 0 && unused__ channel = 0 then ignore (refill__ channel);
  let count = min count (unused__ channel) in
  blit__ (take__ channel count) 0 (cast__ bytes) start count;
  count

let rec really_input (channel : in_channel) (bytes : bytes) (start : int) (count : int) : unit =
  if outside__ (length__ (cast__ bytes)) start count then invalid_arg "really_input";
  if count > 0 then
    match input channel bytes start count with
    | 0 -> raise End_of_file
    | read -> really_input channel bytes (start + read) (count - read)

let unsafe_really_input : in_channel -> bytes -> int -> int -> unit = really_input

let really_input_string (channel : in_channel) (count : int) : string =
  if count < 0 then invalid_arg "Bytes.create";
  let text = allocate__ count in
  really_input channel (cast__ text) 0 count;
  text

let read_line () : string = flush_all (); input_line stdin
let read_int () : int = int_of_string (read_line ())
let read_int_opt () : int option = int_of_string_opt (read_line ())
let read_float () : float = float_of_string (read_line ())
let read_float_opt () : float option = float_of_string_opt (read_line ())

(* The end of the program *)

external stop__ : int -> 'a = "%io.exit"

let farewells__ : (unit -> unit) list ref = ref []
let at_exit (f : unit -> unit) : unit = farewells__ := f :: !farewells__

(* Each function is removed before it runs, since it may call [exit] or raise. *)
let rec do_at_exit () : unit =
  match !farewells__ with
  | [] -> flush_all ()
  | f :: rest -> farewells__ := rest; f (); do_at_exit ()

let exit (status : int) : 'a = do_at_exit (); stop__ status

(* Faults and uncaught exceptions *)

external size__ : 'a -> int = "%value.size"
external field__ : 'a -> int -> 'b = "%value.field"
external exception_name__ : exn -> string = "%exception.name"

(* A value whose type only [kind__] can tell. *)
type unknown__

(* Writes an exception's name and arguments. [other] writes those that are not immediates. *)
let show_exception__ (other : unknown__ -> string) (exn : exn) : string =
  let arguments : unknown__ =
    match exn with
    | Match_failure place | Assert_failure place | Undefined_recursive_module place -> cast__ place
    | _ -> cast__ exn
  in
  let text = ref (exception_name__ exn) in
  for i = 0 to size__ arguments - 1 do
    let argument : unknown__ = field__ arguments i in
    let shown =
      if is_immediate__ argument then string_of_int (cast__ argument) else other argument
    in
    text := !text ^ (if i = 0 then "(" else ", ") ^ shown
  done;
  if size__ arguments = 0 then !text else !text ^ ")"

let show_plainly__ (value : 'a) : string =
  if is_string__ value then "\"" ^ cast__ value ^ "\"" else "_"

(* As in OCaml, the report is plain unless the program links [Printexc], which replaces this. *)
let report_uncaught__ : (exn -> unit) ref =
  ref (fun exn ->
      let report = "Fatal error: exception " ^ show_exception__ show_plainly__ exn ^ "\n" in
      write__ 2 report 0 (length__ report))

(* What a lazy value that needs itself raises. [Lazy] puts its own exception here. *)
let undefined__ : exn ref = ref (Failure "a value depends on itself")

let () =
  __hook_fault (fun fault message file line column ->
      match fault with
      | 1 -> Division_by_zero
      | 2 -> Invalid_argument "index out of bounds"
      | 3 -> Invalid_argument "Array.make"
      | 4 -> Match_failure (file, line, column - 1)
      | 5 -> Stack_overflow
      | 6 -> !undefined__
      | _ -> Failure message)

let () =
  __hook_uncaught (fun exn ->
      (try do_at_exit () with _ -> ());
      (try !report_uncaught__ exn with _ -> ());
      2)

let () = __hook_finish do_at_exit

(* Cyclic values. The frontend builds one with holes, and then has them filled. *)

external slots__ : 'a -> int = "%array.length"

let passage__ : unknown__ array = [| cast__ () |]

(* The same value, of which the optimiser knows nothing. *)
let opaque__ (value : 'a) : 'a =
  passage__.(0) <- cast__ value;
  let same = cast__ passage__.(0) in
  passage__.(0) <- cast__ ();
  same

(* No other pair starts with [passage__]. *)
let hole__ (filling : unit -> 'a) : 'a = opaque__ (cast__ (passage__, filling))
let has_slots__ (value : 'a) : bool = match kind__ value with 1 | 2 | 8 -> true | _ -> false

(* [route] has the position of each field on the way to a hole, or -1 for any field. *)
let tie__ (route : int array) (whole : 'a) : unit =
  let rec follow step (block : unknown__ array) =
    (* An exception's first slot is its identity. *)
    let first = if kind__ block = 8 then 1 else 0 in
    for i = first to slots__ block - 1 do
      if (route.(step) < 0 || route.(step) = i - first) && has_slots__ block.(i) then begin
        let inner : unknown__ array = cast__ block.(i) in
        if slots__ inner = 2 && inner.(0) == cast__ passage__ then
          block.(i) <- (cast__ inner.(1) : unit -> unknown__) ()
        else if step + 1 < slots__ route then follow (step + 1) inner
      end
    done
  in
  follow 0 (cast__ whole)
