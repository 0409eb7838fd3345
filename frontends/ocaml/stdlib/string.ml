(* Immutable byte strings. [Bytes] is this module at another type, which is why some messages name
   both, and why a result is a new string unless a comment says otherwise. *)

type t = string

external length : string -> int = "%string.length"
external get : string -> int -> char = "%string.get"
external unsafe_get : string -> int -> char = "%string.get"
external set : bytes -> int -> char -> unit = "%string.set"
external unsafe_set : bytes -> int -> char -> unit = "%string.set"
external unsafe_blit : string -> int -> bytes -> int -> int -> unit = "%string.copy"
external compare : string -> string -> int = "%string.compare"

let equal (a : t) (b : t) : bool = length a = length b && compare a b = 0
let empty : string = ""
let max_length__ : int = 144115188075855863
let checked__ (n : int) : int = if n < 0 || n > max_length__ then invalid_arg "Bytes.create" else n
let create (n : int) : bytes = cast__ (allocate__ (checked__ n))
let make (n : int) (c : char) : string = repeat__ (checked__ n) c

let init (n : int) (f : int -> char) : string =
  let text = allocate__ (checked__ n) in
  for i = 0 to n - 1 do store__ text i (f i) done;
  text

(* Copying *)

let copy (text : string) : string = slice__ text 0 (length text)
let of_bytes (bytes : bytes) : string = copy (cast__ bytes)
let to_bytes (text : string) : bytes = cast__ (copy text)
let cat : string -> string -> string = ( ^ )

let sub (text : string) (start : int) (count : int) : string =
  if outside__ (length text) start count then invalid_arg "String.sub / Bytes.sub";
  slice__ text start count

let fill (bytes : bytes) (start : int) (count : int) (c : char) : unit =
  if outside__ (length (cast__ bytes)) start count then invalid_arg "String.fill / Bytes.fill";
  for i = start to start + count - 1 do set bytes i c done

let unsafe_fill : bytes -> int -> int -> char -> unit = fill

let blit_as__ (caller : string) (source : string) (from : int) (target : bytes) (at : int)
    (count : int) : unit =
  if outside__ (length source) from count || outside__ (length (cast__ target)) at count then
    invalid_arg caller;
  unsafe_blit source from target at count

let blit (source : string) (from : int) (target : bytes) (at : int) (count : int) : unit =
  blit_as__ "String.blit / Bytes.blit_string" source from target at count

let concat (separator : string) : string list -> string = function
  | [] -> ""
  | first :: rest ->
      let rec total n = function
        | [] -> n
        | part :: rest -> total (n + length separator + length part) rest
      in
      let whole = allocate__ (total (length first) rest) in
      let put at part = blit__ part 0 whole at (length part); at + length part in
      let rec join at = function
        | [] -> whole
        | part :: rest -> join (put (put at separator) part) rest
      in
      join (put 0 first) rest

let split_on_char (separator : char) (text : string) : string list =
  let rec scan i stop parts =
    if i >= 0 && text.[i] <> separator then scan (i - 1) stop parts
    else
      let parts = slice__ text (i + 1) (stop - i - 1) :: parts in
      if i < 0 then parts else scan (i - 1) i parts
  in
  scan (length text - 1) (length text) []

(* Iteration *)

let iter (f : char -> unit) (text : string) : unit = for i = 0 to length text - 1 do f text.[i] done

let iteri (f : int -> char -> unit) (text : string) : unit =
  for i = 0 to length text - 1 do f i text.[i] done

let map (f : char -> char) (text : string) : string = init (length text) (fun i -> f text.[i])

let mapi (f : int -> char -> char) (text : string) : string =
  init (length text) (fun i -> f i text.[i])

let starts_with ~(prefix : string) (text : string) : bool =
  length text >= length prefix && slice__ text 0 (length prefix) = prefix

let ends_with ~(suffix : string) (text : string) : bool =
  length text >= length suffix
  && slice__ text (length text - length suffix) (length suffix) = suffix

let fold_left (f : 'a -> char -> 'a) (acc : 'a) (text : string) : 'a =
  let acc = ref acc in
  for i = 0 to length text - 1 do acc := f !acc text.[i] done;
  !acc

let fold_right (f : char -> 'a -> 'a) (text : string) (acc : 'a) : 'a =
  let acc = ref acc in
  for i = length text - 1 downto 0 do acc := f text.[i] !acc done;
  !acc

let exists (holds : char -> bool) (text : string) : bool =
  let rec from i = i < length text && (holds text.[i] || from (i + 1)) in
  from 0

let for_all (holds : char -> bool) (text : string) : bool =
  not (exists (fun c -> not (holds c)) text)

(* Transformations *)

let trim (text : string) : string =
  let is_blank i = match text.[i] with ' ' | '\012' | '\n' | '\r' | '\t' -> true | _ -> false in
  let start = ref 0 and stop = ref (length text) in
  while !start < !stop && is_blank !start do incr start done;
  while !start < !stop && is_blank (!stop - 1) do decr stop done;
  slice__ text !start (!stop - !start)

(* Gives [text] itself if nothing in it needs an escape. *)
let escaped (text : string) : string =
  if for_all (function '"' | '\\' -> false | ' ' .. '~' -> true | _ -> false) text then text
  else concat "" (fold_right (fun c rest -> Char.escape__ '"' c :: rest) text [])

let map_first__ (f : char -> char) (text : string) : string =
  mapi (fun i c -> if i = 0 then f c else c) text

let uppercase_ascii (text : string) : string = map Char.uppercase_ascii text
let lowercase_ascii (text : string) : string = map Char.lowercase_ascii text
let capitalize_ascii (text : string) : string = map_first__ Char.uppercase_ascii text
let uncapitalize_ascii (text : string) : string = map_first__ Char.lowercase_ascii text
let uppercase (text : string) : string = map Char.uppercase text
let lowercase (text : string) : string = map Char.lowercase text
let capitalize (text : string) : string = map_first__ Char.uppercase text
let uncapitalize (text : string) : string = map_first__ Char.lowercase text

(* Searching. The two scans give -1 when they find nothing. *)

let rec forward__ (text : string) (i : int) (c : char) : int =
  if i >= length text then -1 else if text.[i] == c then i else forward__ text (i + 1) c

let rec backward__ (text : string) (i : int) (c : char) : int =
  if i < 0 || text.[i] == c then i else backward__ text (i - 1) c

let misused__ (name : string) : 'a = invalid_arg ("String." ^ name ^ " / Bytes." ^ name)

let after__ (name : string) (text : string) (i : int) (c : char) : int =
  if i < 0 || i > length text then misused__ name else forward__ text i c

let before__ (name : string) (text : string) (i : int) (c : char) : int =
  if i < -1 || i >= length text then misused__ name else backward__ text i c

let found__ (i : int) : int = if i < 0 then raise Not_found else i
let found_opt__ (i : int) : int option = if i < 0 then None else Some i
let index (text : string) (c : char) : int = found__ (forward__ text 0 c)
let index_opt (text : string) (c : char) : int option = found_opt__ (forward__ text 0 c)
let index_from (text : string) (i : int) (c : char) : int = found__ (after__ "index_from" text i c)

let index_from_opt (text : string) (i : int) (c : char) : int option =
  found_opt__ (after__ "index_from_opt" text i c)

let rindex (text : string) (c : char) : int = found__ (backward__ text (length text - 1) c)

let rindex_opt (text : string) (c : char) : int option =
  found_opt__ (backward__ text (length text - 1) c)

let rindex_from (text : string) (i : int) (c : char) : int =
  found__ (before__ "rindex_from" text i c)

let rindex_from_opt (text : string) (i : int) (c : char) : int option =
  found_opt__ (before__ "rindex_from_opt" text i c)

let contains (text : string) (c : char) : bool = forward__ text 0 c >= 0

let contains_from (text : string) (i : int) (c : char) : bool =
  after__ "contains_from" text i c >= 0

let rcontains_from (text : string) (i : int) (c : char) : bool =
  if i < 0 then misused__ "rcontains_from" else before__ "rcontains_from" text i c >= 0

(* Sequences *)

let to_seq (text : t) : char Seq.t = Seq.indexed__ (fun () -> length text) (fun i -> text.[i]) 0

let to_seqi (text : t) : (int * char) Seq.t =
  Seq.indexed__ (fun () -> length text) (fun i -> (i, text.[i])) 0

let of_seq (seq : char Seq.t) : t =
  let text = ref (allocate__ 64) in
  let add i c =
    if i = length !text then text := !text ^ !text;
    store__ !text i c;
    i + 1
  in
  let count = Seq.fold_left add 0 seq in
  slice__ !text 0 count

(* Binary integers. The native order is little-endian. *)

external or64__ : int64 -> int64 -> int64 = "%i64.or"
external shift_left64__ : int64 -> int -> int64 = "%i64.shl"

let signed__ (bits : int) (n : int) : int = (n lsl (63 - bits)) asr (63 - bits)
let get_uint8 (text : string) (i : int) : int = Char.code text.[i]

let get_uint16_le (text : string) (i : int) : int =
  get_uint8 text i lor (get_uint8 text (i + 1) lsl 8)

let get_uint16_be (text : string) (i : int) : int =
  (get_uint8 text i lsl 8) lor get_uint8 text (i + 1)

let uint32_le__ (text : string) (i : int) : int =
  get_uint16_le text i lor (get_uint16_le text (i + 2) lsl 16)

let uint32_be__ (text : string) (i : int) : int =
  (get_uint16_be text i lsl 16) lor get_uint16_be text (i + 2)

let halves__ (high : int) (low : int) : int64 =
  or64__ (shift_left64__ (widen__ high) 32) (widen__ low)

let get_int8 (text : string) (i : int) : int = signed__ 8 (get_uint8 text i)
let get_int16_le (text : string) (i : int) : int = signed__ 16 (get_uint16_le text i)
let get_int16_be (text : string) (i : int) : int = signed__ 16 (get_uint16_be text i)
let get_int32_le (text : string) (i : int) : int32 = cast__ (signed__ 32 (uint32_le__ text i))
let get_int32_be (text : string) (i : int) : int32 = cast__ (signed__ 32 (uint32_be__ text i))

let get_int64_le (text : string) (i : int) : int64 =
  halves__ (uint32_le__ text (i + 4)) (uint32_le__ text i)

let get_int64_be (text : string) (i : int) : int64 =
  halves__ (uint32_be__ text i) (uint32_be__ text (i + 4))

let get_uint16_ne : string -> int -> int = get_uint16_le
let get_int16_ne : string -> int -> int = get_int16_le
let get_int32_ne : string -> int -> int32 = get_int32_le
let get_int64_ne : string -> int -> int64 = get_int64_le

(* Stores the low [count] bytes of [n] from index [at], for [Bytes] and [Buffer]. *)
let store_integer__ (big_endian : bool) (count : int) (text : string) (at : int) (n : int64)
    : unit =
  if outside__ (length text) at count then invalid_arg "index out of bounds";
  for i = 0 to count - 1 do
    let byte = Char.unsafe_chr (narrow__ (shift64__ n (8 * i)) land 255) in
    store__ text (if big_endian then at + count - 1 - i else at + i) byte
  done
