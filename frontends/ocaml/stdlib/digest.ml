(* MD5, as RFC 1321 defines it. *)

type t = string

let word__ : int = 0xFFFF_FFFF
let shifts__ : string = "\007\012\017\022\005\009\014\020\004\011\016\023\006\010\015\021"

let sines__ : int array Lazy.t =
  lazy (Array.init 64 (fun i -> truncate (abs_float (sin (float (i + 1))) *. 4294967296.)))

(* Mixes the 64 bytes of [text] from [start] into the four words of [state]. *)
let absorb__ (state : int array) (text : string) (start : int) : unit =
  let sines = Lazy.force sines__ in
  let rec step i a b c d =
    if i = 64 then List.iteri (fun k n -> state.(k) <- (state.(k) + n) land word__) [ a; b; c; d ]
    else
      let mixed, index =
        match i / 16 with
        | 0 -> (b land c lor (lnot b land d), i)
        | 1 -> (d land b lor (lnot d land c), (5 * i) + 1)
        | 2 -> (b lxor c lxor d, (3 * i) + 5)
        | _ -> (c lxor (b lor lnot d), 7 * i)
      in
      let input = String.uint32_le__ text (start + (4 * (index land 15))) in
      let sum = (a + mixed + sines.(i) + input) land word__ in
      let shift = Char.code shifts__.[(i / 16 * 4) + (i land 3)] in
      step (i + 1) d ((b + ((sum lsl shift) lor (sum lsr (32 - shift)))) land word__) b c
  in
  step 0 state.(0) state.(1) state.(2) state.(3)

let string (text : string) : t =
  let size = length__ text in
  let bits = String.init 8 (fun i -> Char.unsafe_chr (((8 * size) lsr (8 * i)) land 255)) in
  let padded = String.concat "" [ text; "\128"; repeat__ ((55 - size) land 63) '\000'; bits ] in
  let state = [| 0x67452301; 0xefcdab89; 0x98badcfe; 0x10325476 |] in
  for block = 0 to (length__ padded / 64) - 1 do absorb__ state padded (64 * block) done;
  String.init 16 (fun i -> Char.unsafe_chr ((state.(i / 4) lsr (8 * (i land 3))) land 255))

let bytes (text : bytes) : t = string (Bytes.to_string text)

let substring (text : string) (start : int) (count : int) : t =
  if outside__ (length__ text) start count then invalid_arg "Digest.substring";
  string (slice__ text start count)

let subbytes (text : bytes) (start : int) (count : int) : t = substring (cast__ text) start count
let compare (a : t) (b : t) : int = String.compare a b
let equal (a : t) (b : t) : bool = String.equal a b
let output (channel : out_channel) (digest : t) : unit = output_string channel digest
let input (channel : in_channel) : t = really_input_string channel 16

let to_hex (digest : t) : string =
  if length__ digest <> 16 then invalid_arg "Digest.to_hex";
  String.init 32 (fun i ->
      "0123456789abcdef".[(Char.code digest.[i / 2] lsr (4 - (4 * (i land 1)))) land 15])

let from_hex (text : string) : t =
  if length__ text <> 32 then invalid_arg "Digest.from_hex";
  String.init 16 (fun i ->
      match int_of_string_opt ("0x" ^ slice__ text (2 * i) 2) with
      | Some code when text.[(2 * i) + 1] <> '_' -> Char.chr code
      | _ -> invalid_arg "Digest.from_hex")
