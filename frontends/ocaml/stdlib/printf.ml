(* Formatted output.

   The frontend has checked the format and given it a type, so this module reads its text and
   trusts it: each conversion becomes a function that waits for one argument, cast to the type that
   the caller expects. What is to be printed gathers in an immutable list until the format ends, so
   a partial application prints nothing and can be used again. *)

external signed__ : int -> int64 -> string = "runtime.text.of-signed"
external unsigned__ : int -> int64 -> string = "runtime.text.of-unsigned"
external fixed__ : int -> float -> string = "runtime.decimal.fixed"
external scientific__ : int -> float -> string = "runtime.decimal.scientific"
external bits__ : float -> int64 = "%float.to-bits"
external and64__ : int64 -> int64 -> int64 = "%i64.and"

(* What lies between a percent sign and its conversion's letter. *)
type options__ = {
  left__ : bool;
  zeros__ : bool;
  alternate__ : bool;
  plus__ : string;  (* What precedes a number that is not negative. *)
  width__ : int;
  precision__ : int;  (* Negative if there is none. *)
}

let plain__ : options__ =
  { left__ = false; zeros__ = false; alternate__ = false; plus__ = "";
    width__ = 0; precision__ = -1 }

(* Padding *)

let from__ (text : string) (start : int) : string = slice__ text start (length__ text - start)

let widened__ (width : int) (c : char) (text : string) : string =
  if length__ text < width then repeat__ (width - length__ text) c ^ text else text

let pad__ (options : options__) (text : string) : string =
  if options.left__ && length__ text < options.width__ then
    text ^ repeat__ (options.width__ - length__ text) ' '
  else widened__ options.width__ ' ' text

(* Zeros go after a sign, or else after a hexadecimal prefix. *)
let pad_number__ (options : options__) (sign : string) (digits : string) : string =
  if options.left__ || not options.zeros__ then pad__ options (sign ^ digits)
  else sign ^ widened__ (options.width__ - length__ sign) '0' digits

(* Integers *)

let rec grouped__ (digits : string) : string =
  let front = length__ digits - 3 in
  if front <= 0 then digits else grouped__ (slice__ digits 0 front) ^ "_" ^ from__ digits front

(* Converts [n], whose type has [bits] bits. *)
let integer__ (options : options__) (letter : char) (bits : int) (n : int64) : string =
  let unsigned radix = unsigned__ radix (and64__ n (shift64__ (-1L) (64 - bits))) in
  let marked prefix digits = if options.alternate__ && digits <> "0" then prefix else "" in
  let decimal digits = if options.alternate__ then grouped__ digits else digits in
  let prefix, digits =
    match letter with
    | 'd' | 'i' ->
        let text = signed__ 10 n in
        if text.[0] = '-' then ("-", decimal (from__ text 1)) else (options.plus__, decimal text)
    | 'x' -> let digits = unsigned 16 in (marked "0x" digits, digits)
    | 'X' -> let digits = unsigned 16 in (marked "0X" digits, String.uppercase_ascii digits)
    | 'o' -> let digits = unsigned 8 in ("", marked "0" digits ^ digits)
    | _ -> ("", decimal (unsigned 10))
  in
  if options.precision__ < 0 then pad_number__ options prefix digits
  else pad__ options (prefix ^ widened__ options.precision__ '0' digits)

(* Floats *)

(* The finite, unsigned [x] in hexadecimal, without its prefix. *)
let hexadecimal__ (precision : int) (x : float) : string =
  let stored = narrow__ (shift64__ (bits__ x) 52) in
  let fraction = narrow__ (bits__ x) land ((1 lsl 52) - 1) in
  let exact = if stored = 0 then fraction else fraction lor (1 lsl 52) in
  let exponent = if exact = 0 then 0 else max stored 1 - 1023 in
  let rec needed count =
    if exact land ((1 lsl (52 - (4 * count))) - 1) = 0 then count else needed (count + 1)
  in
  let count = if precision < 0 then needed 0 else precision in
  let dropped = 4 * (13 - min count 13) in
  (* Adding just under a half, and the last kept bit, rounds a tie to even. *)
  let bias = if dropped = 0 then 0 else (1 lsl (dropped - 1)) - 1 + ((exact lsr dropped) land 1) in
  let digits =
    widened__ (min count 13 + 1) '0' (unsigned__ 16 (widen__ ((exact + bias) lsr dropped)))
  in
  let after = if count = 0 then "" else "." ^ from__ digits 1 ^ repeat__ (max 0 (count - 13)) '0' in
  slice__ digits 0 1 ^ after ^ (if exponent < 0 then "p" else "p+") ^ string_of_int exponent

let float__ (options : options__) (letter : char) (x : float) : string =
  let sign = if narrow__ (shift64__ (bits__ x) 63) = 1 then "-" else options.plus__ in
  let size = abs_float x in
  let precision default = if options.precision__ < 0 then default else options.precision__ in
  let cased text = match letter with 'E' | 'G' | 'H' -> String.uppercase_ascii text | _ -> text in
  let number digits = pad_number__ options sign (cased digits) in
  let hexadecimal () =
    let digits = hexadecimal__ options.precision__ size in
    if sign = "" then pad_number__ options (cased "0x") (cased digits) else number ("0x" ^ digits)
  in
  match (letter, classify_float x) with
  | 'f', _ -> number (fixed__ (precision 6) size)
  | ('e' | 'E'), _ -> number (scientific__ (precision 6) size)
  | ('g' | 'G'), _ -> number (general__ (precision 6) size)
  | 'F', FP_nan -> pad_number__ options "" "nan"
  | 'F', FP_infinite -> pad_number__ options "" (if sign = "-" then "neg_infinity" else "infinity")
  | 'F', _ when not options.alternate__ ->
      number (valid_float_lexem (general__ (precision 12) size))
  | _, FP_nan -> number "nan"
  | _, FP_infinite -> number "infinity"
  | _ -> hexadecimal ()

(* Reading a format *)

type piece__ =
  | Written__ of string  (* Text of the format itself. *)
  | Converted__ of string
  | Call__ of (unknown__ -> unknown__)  (* A user's printer, waiting for the destination. *)
  | Flush__

(* Reads [format] from [i], where [output] is what is to be printed, last first. Gives a function of
   the remaining arguments that ends by calling [finish], or what [finish] gives if none remain. *)
let rec literal__ (finish : piece__ list -> unknown__) (format : string) (i : int)
    (output : piece__ List.t) : unknown__ =
  let percent = String.forward__ format i '%' in
  let stop = if percent < 0 then length__ format else percent in
  let output = if stop = i then output else Written__ (slice__ format i (stop - i)) :: output in
  if percent < 0 then finish (List.rev output)
  else options__ finish format (percent + 1) output plain__

and options__ (finish : piece__ list -> unknown__) (format : string) (i : int)
    (output : piece__ List.t) (options : options__) : unknown__ =
  let next options = options__ finish format (i + 1) output options in
  let has_point = options.precision__ >= 0 in
  match format.[i] with
  | '-' -> next { options with left__ = true }
  | '+' -> next { options with plus__ = "+" }
  | ' ' -> next (if options.plus__ = "" then { options with plus__ = " " } else options)
  | '#' -> next { options with alternate__ = true }
  | '.' -> next { options with precision__ = 0 }
  | '0' when options.width__ = 0 && not has_point -> next { options with zeros__ = true }
  | '0' .. '9' as c ->
      let extend n = (10 * n) + Char.code c - Char.code '0' in
      if has_point then next { options with precision__ = extend options.precision__ }
      else next { options with width__ = extend options.width__ }
  | '*' when has_point -> cast__ (fun n -> next { options with precision__ = abs n })
  | '*' -> cast__ (fun n -> next { options with width__ = abs n; left__ = options.left__ || n < 0 })
  | _ -> conversion__ finish format i output options

and conversion__ (finish : piece__ list -> unknown__) (format : string) (i : int)
    (output : piece__ List.t) (options : options__) : unknown__ =
  let resume output = literal__ finish format (i + 1) output in
  let print text = resume (Converted__ text :: output) in
  let sized bits n =
    let text = integer__ options format.[i + 1] bits n in
    literal__ finish format (i + 2) (Converted__ text :: output)
  in
  let is_sized () = i + 1 < length__ format && String.contains "diuxXo" format.[i + 1] in
  match format.[i] with
  | 'd' when options == plain__ -> cast__ (fun n -> print (string_of_int n))
  | 'l' when is_sized () -> cast__ (fun n -> sized 32 (widen__ n))
  | ('L' | 'n') when is_sized () -> cast__ (fun n -> sized 64 n)
  | 'l' | 'L' | 'n' | 'N' -> cast__ (fun n -> print (integer__ options 'u' 63 (widen__ n)))
  | '[' | '_' | 'r' -> invalid_arg ("Printf: bad conversion %" ^ repeat__ 1 format.[i])
  | ('d' | 'i' | 'u' | 'x' | 'X' | 'o') as letter ->
      cast__ (fun n -> print (integer__ options letter 63 (widen__ n)))
  | ('f' | 'F' | 'e' | 'E' | 'g' | 'G' | 'h' | 'H') as letter ->
      cast__ (fun x -> print (float__ options letter x))
  | 's' -> cast__ (fun text -> print (pad__ options text))
  | 'S' -> cast__ (fun text -> print (pad__ options ("\"" ^ String.escaped text ^ "\"")))
  | 'c' -> cast__ (fun c -> print (repeat__ 1 c))
  | 'C' -> cast__ (fun c -> print ("'" ^ Char.escaped c ^ "'"))
  | 'b' | 'B' -> cast__ (fun b -> print (pad__ options (string_of_bool b)))
  | 'a' -> cast__ (fun f (x : unknown__) -> resume (Call__ (fun sink -> f sink x) :: output))
  | 't' -> cast__ (fun f -> resume (Call__ f :: output))
  | '!' -> resume (Flush__ :: output)
  | ',' -> resume output
  | c -> print (repeat__ 1 c)

let run__ (format : ('a, 'b, 'c, 'd) format4) (finish : piece__ list -> 'd) : 'a =
  cast__ (literal__ (cast__ finish) (string_of_format format) 0 [])

(* Destinations *)

let to_channel__ (channel : out_channel) (output : piece__ List.t) : unit =
  List.iter
    (function
      | Written__ text | Converted__ text -> output_string channel text
      | Call__ f -> ignore (f (cast__ channel))
      | Flush__ -> flush channel)
    output

(* [call] runs a user's printer, which writes to the buffer or else gives a string. *)
let to_buffer__ (buffer : Buffer.t) (call : (unknown__ -> unknown__) -> unit)
    (output : piece__ List.t) : unit =
  List.iter
    (function
      | Written__ text | Converted__ text -> Buffer.add_string buffer text
      | Call__ f -> call f
      | Flush__ -> ())
    output

let kfprintf (next : out_channel -> 'd) (channel : out_channel)
    (format : ('a, out_channel, unit, 'd) format4) : 'a =
  run__ format (fun output -> to_channel__ channel output; next channel)

let kbprintf (next : Buffer.t -> 'd) (buffer : Buffer.t) (format : ('a, Buffer.t, unit, 'd) format4)
    : 'a =
  run__ format (fun output ->
      to_buffer__ buffer (fun f -> ignore (f (cast__ buffer))) output;
      next buffer)

let ksprintf (next : string -> 'd) (format : ('a, unit, string, 'd) format4) : 'a =
  run__ format (fun output ->
      let buffer = Buffer.create 32 in
      to_buffer__ buffer (fun f -> Buffer.add_string buffer (cast__ (f (cast__ ())))) output;
      next (Buffer.contents buffer))

let ikfprintf (next : 'b -> 'd) (sink : 'b) (format : ('a, 'b, 'c, 'd) format4) : 'a =
  run__ format (fun _ -> next sink)

let ikbprintf (next : Buffer.t -> 'd) (buffer : Buffer.t)
    (format : ('a, Buffer.t, unit, 'd) format4) : 'a =
  ikfprintf next buffer format

let fprintf (channel : out_channel) (format : ('a, out_channel, unit) format) : 'a =
  kfprintf ignore channel format

let printf (format : ('a, out_channel, unit) format) : 'a = fprintf stdout format
let eprintf (format : ('a, out_channel, unit) format) : 'a = fprintf stderr format

let bprintf (buffer : Buffer.t) (format : ('a, Buffer.t, unit) format) : 'a =
  kbprintf ignore buffer format

let sprintf (format : ('a, unit, string) format) : 'a = ksprintf (fun text -> text) format
let ifprintf (sink : 'b) (format : ('a, 'b, 'c, unit) format4) : 'a = ikfprintf ignore sink format

let ibprintf (buffer : Buffer.t) (format : ('a, Buffer.t, unit) format) : 'a =
  ikbprintf ignore buffer format

let kprintf : (string -> 'b) -> ('a, unit, string, 'b) format4 -> 'a = ksprintf
