(* Strings that grow at the end. *)

type t = { mutable room__ : string; mutable used__ : int; initial__ : int }

let create (n : int) : t =
  let initial__ = max 1 n in
  { room__ = allocate__ initial__; used__ = 0; initial__ }

let length (buffer : t) : int = buffer.used__
let contents (buffer : t) : string = slice__ buffer.room__ 0 buffer.used__
let to_bytes (buffer : t) : bytes = cast__ (contents buffer)
let clear (buffer : t) : unit = buffer.used__ <- 0
let reset (buffer : t) : unit = clear buffer; buffer.room__ <- allocate__ buffer.initial__

let output_buffer (channel : out_channel) (buffer : t) : unit =
  output_substring channel buffer.room__ 0 buffer.used__

let nth (buffer : t) (i : int) : char =
  if outside__ buffer.used__ i 1 then invalid_arg "Buffer.nth" else buffer.room__.[i]

let sub (buffer : t) (start : int) (count : int) : string =
  if outside__ buffer.used__ start count then invalid_arg "Buffer.sub";
  slice__ buffer.room__ start count

let blit (buffer : t) (from : int) (target : bytes) (at : int) (count : int) : unit =
  if outside__ buffer.used__ from count then invalid_arg "Buffer.blit";
  String.blit_as__ "Buffer.blit" buffer.room__ from target at count

let truncate (buffer : t) (n : int) : unit =
  if outside__ buffer.used__ 0 n then invalid_arg "Buffer.truncate" else buffer.used__ <- n

(* Adding *)

let grow__ (buffer : t) (needed : int) : unit =
  let room = allocate__ (max needed (2 * length__ buffer.room__)) in
  blit__ buffer.room__ 0 room 0 buffer.used__;
  buffer.room__ <- room

(* Lengthens the buffer by [count] bytes, and gives the index of the first. *)
let claim__ (buffer : t) (count : int) : int =
  let at = buffer.used__ in
  if at + count > length__ buffer.room__ then grow__ buffer (at + count);
  buffer.used__ <- at + count;
  at

let add_char (buffer : t) (c : char) : unit =
  let at = claim__ buffer 1 in
  store__ buffer.room__ at c

let append__ (buffer : t) (text : string) (start : int) (count : int) : unit =
  let at = claim__ buffer count in
  blit__ text start buffer.room__ at count

let add_substring (buffer : t) (text : string) (start : int) (count : int) : unit =
  if outside__ (length__ text) start count then invalid_arg "Buffer.add_substring/add_subbytes";
  append__ buffer text start count

let add_string (buffer : t) (text : string) : unit = append__ buffer text 0 (length__ text)
let add_bytes (buffer : t) (bytes : bytes) : unit = add_string buffer (cast__ bytes)

let add_subbytes (buffer : t) (bytes : bytes) (start : int) (count : int) : unit =
  add_substring buffer (cast__ bytes) start count

let add_buffer (buffer : t) (other : t) : unit = append__ buffer other.room__ 0 other.used__

(* What was read stays in the buffer when the input ends early. *)
let add_channel (buffer : t) (channel : in_channel) (count : int) : unit =
  if count < 0 then invalid_arg "Buffer.add_channel";
  for _ = 1 to count do add_char buffer (input_char channel) done

(* Adds [text], with [$name], [$(name)] and [${name}] replaced by [expand name]. *)
let add_substitute (buffer : t) (expand : string -> string) (text : string) : unit =
  let size = length__ text in
  let at i = if i < size then text.[i] else ' ' in
  let rec name_end i =
    match at i with 'a' .. 'z' | 'A' .. 'Z' | '0' .. '9' | '_' -> name_end (i + 1) | _ -> i
  in
  let rec bracket_end opening closing depth i =
    if i = size then raise Not_found
    else if at i = closing && depth = 0 then i
    else
      let change = if at i = opening then 1 else if at i = closing then -1 else 0 in
      bracket_end opening closing (depth + change) (i + 1)
  in
  let rec from i =
    if i < size then
      match (at i, at (i + 1)) with
      | '\\', '$' -> add_char buffer '$'; from (i + 2)
      | '$', '(' -> replace (i + 2) (bracket_end '(' ')' 0 (i + 2)) 1
      | '$', '{' -> replace (i + 2) (bracket_end '{' '}' 0 (i + 2)) 1
      | '$', _ -> if i + 1 = size then raise Not_found else replace (i + 1) (name_end (i + 1)) 0
      | c, _ -> add_char buffer c; from (i + 1)
  and replace start stop skip =
    add_string buffer (expand (slice__ text start (stop - start)));
    from (stop + skip)
  in
  from 0

(* Sequences *)

let to_seq (buffer : t) : char Seq.t = Seq.indexed__ (fun () -> buffer.used__) (nth buffer) 0

let to_seqi (buffer : t) : (int * char) Seq.t =
  Seq.indexed__ (fun () -> buffer.used__) (fun i -> (i, nth buffer i)) 0

let add_seq (buffer : t) (seq : char Seq.t) : unit = Seq.iter (add_char buffer) seq
let of_seq (seq : char Seq.t) : t = let buffer = create 32 in add_seq buffer seq; buffer

(* Binary integers *)

let add_integer__ (big_endian : bool) (count : int) (buffer : t) (n : int64) : unit =
  let at = claim__ buffer count in
  String.store_integer__ big_endian count buffer.room__ at n

let add_int8 (buffer : t) (n : int) : unit = add_char buffer (Char.unsafe_chr (n land 255))
let add_int16_le (buffer : t) (n : int) : unit = add_integer__ false 2 buffer (widen__ n)
let add_int16_be (buffer : t) (n : int) : unit = add_integer__ true 2 buffer (widen__ n)
let add_int16_ne : t -> int -> unit = add_int16_le
let add_int32_le (buffer : t) (n : int32) : unit = add_integer__ false 4 buffer (widen__ (cast__ n))
let add_int32_be (buffer : t) (n : int32) : unit = add_integer__ true 4 buffer (widen__ (cast__ n))
let add_int32_ne : t -> int32 -> unit = add_int32_le
let add_int64_le (buffer : t) (n : int64) : unit = add_integer__ false 8 buffer n
let add_int64_be (buffer : t) (n : int64) : unit = add_integer__ true 8 buffer n
let add_int64_ne : t -> int64 -> unit = add_int64_le
let add_uint8 : t -> int -> unit = add_int8
let add_uint16_le : t -> int -> unit = add_int16_le
let add_uint16_be : t -> int -> unit = add_int16_be
let add_uint16_ne : t -> int -> unit = add_int16_ne

(* Unicode *)

external utf_8_width__ : int -> int = "runtime.utf8.width"
external utf_8_encode__ : string -> int -> int -> int = "runtime.utf8.encode"

let add_utf_8_uchar (buffer : t) (u : Uchar.t) : unit =
  let at = claim__ buffer (utf_8_width__ (Uchar.to_int u)) in
  ignore (utf_8_encode__ buffer.room__ at (Uchar.to_int u))

let add_utf_16__ (add : int -> unit) (u : Uchar.t) : unit =
  match Uchar.to_int u - 0x10000 with
  | beyond when beyond < 0 -> add (Uchar.to_int u)
  | beyond -> add (0xD800 lor (beyond lsr 10)); add (0xDC00 lor (beyond land 0x3FF))

let add_utf_16le_uchar (buffer : t) (u : Uchar.t) : unit = add_utf_16__ (add_uint16_le buffer) u
let add_utf_16be_uchar (buffer : t) (u : Uchar.t) : unit = add_utf_16__ (add_uint16_be buffer) u
