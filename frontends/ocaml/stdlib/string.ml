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

let equal a b = length a = length b && compare a b = 0
let empty = ""
let max_length__ = 144115188075855863
let checked__ n = if n < 0 || n > max_length__ then invalid_arg "Bytes.create" else n
let create n : bytes = cast__ (allocate__ (checked__ n))
let make n c = repeat__ (checked__ n) c

let init n f =
  let text = allocate__ (checked__ n) in
  for i = 0 to n - 1 do store__ text i (f i) done;
  text

(* Copying *)

let copy text = slice__ text 0 (length text)
let of_bytes (bytes : bytes) = copy (cast__ bytes)
let to_bytes text : bytes = cast__ (copy text)
let cat = ( ^ )

let sub text start count =
  if outside__ (length text) start count then invalid_arg "String.sub / Bytes.sub";
  slice__ text start count

let fill bytes start count c =
  if outside__ (length (cast__ bytes)) start count then invalid_arg "String.fill / Bytes.fill";
  for i = start to start + count - 1 do set bytes i c done

let unsafe_fill = fill

let blit_as__ caller source from target at count =
  if outside__ (length source) from count || outside__ (length (cast__ target)) at count then
    invalid_arg caller;
  unsafe_blit source from target at count

let blit source from target at count =
  blit_as__ "String.blit / Bytes.blit_string" source from target at count

let concat separator = function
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

let split_on_char separator text =
  let rec scan i stop parts =
    if i >= 0 && text.[i] <> separator then scan (i - 1) stop parts
    else
      let parts = slice__ text (i + 1) (stop - i - 1) :: parts in
      if i < 0 then parts else scan (i - 1) i parts
  in
  scan (length text - 1) (length text) []

(* Iteration *)

let iter (f : char -> unit) text = for i = 0 to length text - 1 do f text.[i] done
let iteri (f : int -> char -> unit) text = for i = 0 to length text - 1 do f i text.[i] done
let map f text = init (length text) (fun i -> f text.[i])
let mapi f text = init (length text) (fun i -> f i text.[i])

let fold_left f acc text =
  let acc = ref acc in
  for i = 0 to length text - 1 do acc := f !acc text.[i] done;
  !acc

let fold_right f text acc =
  let acc = ref acc in
  for i = length text - 1 downto 0 do acc := f text.[i] !acc done;
  !acc

let exists holds text =
  let rec from i = i < length text && (holds text.[i] || from (i + 1)) in
  from 0

let for_all holds text = not (exists (fun c -> not (holds c)) text)

(* Transformations *)

let trim text =
  let is_blank i = match text.[i] with ' ' | '\012' | '\n' | '\r' | '\t' -> true | _ -> false in
  let start = ref 0 and stop = ref (length text) in
  while !start < !stop && is_blank !start do incr start done;
  while !start < !stop && is_blank (!stop - 1) do decr stop done;
  slice__ text !start (!stop - !start)

(* Gives [text] itself if nothing in it needs an escape. *)
let escaped text =
  if for_all (function '"' | '\\' -> false | ' ' .. '~' -> true | _ -> false) text then text
  else concat "" (fold_right (fun c rest -> Char.escape__ '"' c :: rest) text [])

let map_first__ f text = mapi (fun i c -> if i = 0 then f c else c) text
let uppercase_ascii text = map Char.uppercase_ascii text
let lowercase_ascii text = map Char.lowercase_ascii text
let capitalize_ascii text = map_first__ Char.uppercase_ascii text
let uncapitalize_ascii text = map_first__ Char.lowercase_ascii text
let uppercase text = map Char.uppercase text
let lowercase text = map Char.lowercase text
let capitalize text = map_first__ Char.uppercase text
let uncapitalize text = map_first__ Char.lowercase text

(* Searching. The two scans give -1 when they find nothing. *)

let rec forward__ text i c =
  if i >= length text then -1 else if text.[i] == c then i else forward__ text (i + 1) c

let rec backward__ text i c = if i < 0 || text.[i] == c then i else backward__ text (i - 1) c
let misused__ name = invalid_arg ("String." ^ name ^ " / Bytes." ^ name)
let after__ name text i c = if i < 0 || i > length text then misused__ name else forward__ text i c

let before__ name text i c =
  if i < -1 || i >= length text then misused__ name else backward__ text i c

let found__ i = if i < 0 then raise Not_found else i
let found_opt__ i = if i < 0 then None else Some i
let index text c = found__ (forward__ text 0 c)
let index_opt text c = found_opt__ (forward__ text 0 c)
let index_from text i c = found__ (after__ "index_from" text i c)
let index_from_opt text i c = found_opt__ (after__ "index_from_opt" text i c)
let rindex text c = found__ (backward__ text (length text - 1) c)
let rindex_opt text c = found_opt__ (backward__ text (length text - 1) c)
let rindex_from text i c = found__ (before__ "rindex_from" text i c)
let rindex_from_opt text i c = found_opt__ (before__ "rindex_from_opt" text i c)
let contains text c = forward__ text 0 c >= 0
let contains_from text i c = after__ "contains_from" text i c >= 0

let rcontains_from text i c =
  if i < 0 then misused__ "rcontains_from" else before__ "rcontains_from" text i c >= 0

(* Sequences *)

let to_seq text = Seq.indexed__ (fun () -> length text) (fun i -> text.[i]) 0
let to_seqi text = Seq.indexed__ (fun () -> length text) (fun i -> (i, text.[i])) 0

let of_seq seq =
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

let signed__ bits n = (n lsl (63 - bits)) asr (63 - bits)
let get_uint8 text i = Char.code text.[i]
let get_uint16_le text i = get_uint8 text i lor (get_uint8 text (i + 1) lsl 8)
let get_uint16_be text i = (get_uint8 text i lsl 8) lor get_uint8 text (i + 1)
let uint32_le__ text i = get_uint16_le text i lor (get_uint16_le text (i + 2) lsl 16)
let uint32_be__ text i = (get_uint16_be text i lsl 16) lor get_uint16_be text (i + 2)
let halves__ high low = or64__ (shift_left64__ (widen__ high) 32) (widen__ low)
let get_int8 text i = signed__ 8 (get_uint8 text i)
let get_int16_le text i = signed__ 16 (get_uint16_le text i)
let get_int16_be text i = signed__ 16 (get_uint16_be text i)
let get_int32_le text i : int32 = cast__ (signed__ 32 (uint32_le__ text i))
let get_int32_be text i : int32 = cast__ (signed__ 32 (uint32_be__ text i))
let get_int64_le text i = halves__ (uint32_le__ text (i + 4)) (uint32_le__ text i)
let get_int64_be text i = halves__ (uint32_be__ text i) (uint32_be__ text (i + 4))
let get_uint16_ne = get_uint16_le
let get_int16_ne = get_int16_le
let get_int32_ne = get_int32_le
let get_int64_ne = get_int64_le

(* Stores the low [count] bytes of [n] from index [at], for [Bytes] and [Buffer]. *)
let store_integer__ big_endian count text at n =
  if outside__ (length text) at count then invalid_arg "index out of bounds";
  for i = 0 to count - 1 do
    let byte = Char.unsafe_chr (narrow__ (shift64__ n (8 * i)) land 255) in
    store__ text (if big_endian then at + count - 1 - i else at + i) byte
  done
