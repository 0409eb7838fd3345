(* Formatted input.

   As in [Printf], the frontend has given the format its type, so this module reads its text and
   trusts it. All the input is scanned before the receiver is called. *)

exception Scan_failure of string

module Scanning = struct
  type in_channel = {
    name__ : string;
    fetch__ : unit -> char;  (* It raises [End_of_file] at the end. *)
    close__ : unit -> unit;
    mutable ahead__ : int;  (* The code of the next character, or one of the two below. *)
    mutable characters__ : int;
    mutable lines__ : int;
    mutable tokens__ : int;
  }

  type scanbuf = in_channel
  type file_name = string

  let unread__ : int = -1
  let ended__ : int = -2

  let make__ (name__ : string) (close__ : unit -> unit) (fetch__ : unit -> char) : in_channel =
    { name__; fetch__; close__; ahead__ = unread__; characters__ = 0; lines__ = 0; tokens__ = 0 }

  let from_function (fetch : unit -> char) : in_channel = make__ "unnamed function" ignore fetch

  let from_string (text : string) : in_channel =
    let next = ref 0 in
    make__ "unnamed character string" ignore (fun () ->
        if !next = length__ text then raise End_of_file;
        incr next;
        text.[!next - 1])

  (* It reads ahead as far as OCaml's does, which a program that also uses the channel can tell. *)
  let from_channel (channel : Stdlib.in_channel) : in_channel =
    let held = Bytes.create 1024 and next = ref 0 and limit = ref 0 in
    make__ "unnamed Stdlib input channel" (fun () -> close_in channel) (fun () ->
        if !next = !limit then begin next := 0; limit := input channel held 0 1024 end;
        if !limit = 0 then raise End_of_file;
        incr next;
        Bytes.get held (!next - 1))

  let stdin : in_channel = { (from_channel stdin) with name__ = "-" }
  let stdib : in_channel = stdin

  let open_in (path : file_name) : in_channel =
    if path = "-" then stdin else { (from_channel (open_in path)) with name__ = path }

  let open_in_bin : file_name -> in_channel = open_in
  let from_file : file_name -> in_channel = open_in
  let from_file_bin : file_name -> in_channel = open_in

  let peek__ (input : in_channel) : int =
    if input.ahead__ = unread__ then
      input.ahead__ <- (try Char.code (input.fetch__ ()) with End_of_file -> ended__);
    input.ahead__

  let end_of_input (input : in_channel) : bool = peek__ input = ended__

  let beginning_of_input (input : in_channel) : bool =
    input.characters__ = 0 && input.ahead__ < 0

  let name_of_input (input : in_channel) : string = input.name__
  let close_in (input : in_channel) : unit = input.close__ ()
end

open Scanning

type ('a, 'b, 'c, 'd) scanner = ('a, Scanning.in_channel, 'b, 'c, 'a -> 'd, 'd) format6 -> 'c

(* Characters *)

let fail__ (message : string) : 'a = raise (Scan_failure message)

let next__ (input : in_channel) : char =
  if end_of_input input then raise End_of_file else Char.chr input.ahead__

let skip__ (input : in_channel) : unit =
  if next__ input = '\n' then input.lines__ <- input.lines__ + 1;
  input.characters__ <- input.characters__ + 1;
  input.ahead__ <- unread__

let sees__ (input : in_channel) (holds : char -> bool) : bool =
  (not (end_of_input input)) && holds (next__ input)

let is_blank__ (c : char) : bool = c = ' ' || c = '\t' || c = '\n' || c = '\r'
let among__ (set : string) (c : char) : bool = String.contains set c

let exactly__ (input : in_channel) (wanted : char) : unit =
  if next__ input <> wanted then
    fail__ (Printf.sprintf "looking for %C, found %C" wanted (next__ input));
  skip__ input

let literal__ (input : in_channel) (wanted : char) : unit =
  match wanted with
  | ' ' -> while sees__ input is_blank__ do skip__ input done
  | '\n' when next__ input = '\r' -> skip__ input; exactly__ input '\n'
  | _ -> exactly__ input wanted

(* Tokens. [left__] is how many more characters the conversion's width allows. *)

type token__ = { input__ : in_channel; text__ : Buffer.t; mutable left__ : int }

let has__ (token : token__) (holds : char -> bool) : bool =
  token.left__ > 0 && sees__ token.input__ holds

let take__ (token : token__) : char =
  let c = next__ token.input__ in
  skip__ token.input__;
  token.left__ <- token.left__ - 1;
  c

let keep__ (token : token__) : unit = Buffer.add_char token.text__ (take__ token)

let keep_one__ (token : token__) (holds : char -> bool) : bool =
  has__ token holds && (keep__ token; true)

let keep_all__ (token : token__) (holds : char -> bool) : unit =
  while keep_one__ token holds do () done

let decimal__ : string = "0123456789"
let hexadecimal__ : string = "0123456789abcdefABCDEF"

let digits__ (token : token__) (set : string) : unit =
  while has__ token (fun c -> c = '_' || among__ set c) do
    if next__ token.input__ = '_' then ignore (take__ token) else keep__ token
  done

let some_digits__ (token : token__) (base : string) (set : string) : unit =
  if token.left__ = 0 then
    fail__ "scanning of digits failed: the specified length was too short for token";
  if not (among__ set (next__ token.input__)) then
    fail__
      (Printf.sprintf
         (if base = "" then "character %C is not a %sdecimal digit"
         else "character %C is not a valid %s digit")
         (next__ token.input__) base);
  digits__ token set

let sign__ (token : token__) : unit =
  ignore (next__ token.input__);
  ignore (keep_one__ token (among__ "+-"))

(* Leaves the text that [int_of_string] would read. *)
let integer__ (token : token__) (letter : char) : unit =
  let based prefix base set = Buffer.add_string token.text__ prefix; some_digits__ token base set in
  match letter with
  | 'u' -> based "0u" "" decimal__
  | 'x' | 'X' -> based "0x" "hexadecimal" hexadecimal__
  | 'o' -> based "0o" "octal" "01234567"
  | _ ->
      sign__ token;
      if not (letter = 'i' && keep_one__ token (among__ "0")) then based "" "" decimal__
      else if keep_one__ token (among__ "xX") then based "" "hexadecimal" hexadecimal__
      else if keep_one__ token (among__ "o") then based "" "octal" "01234567"
      else if keep_one__ token (among__ "b") then based "" "binary" "01"
      else digits__ token decimal__

let float__ (token : token__) (letter : char) (precision : int) : unit =
  sign__ token;
  let is_rich = among__ "hHF" letter in
  let is_hex = is_rich && keep_one__ token (among__ "0") && keep_one__ token (among__ "xX") in
  let set = if is_hex then hexadecimal__ else decimal__ in
  if letter <> 'F' && is_rich && not is_hex then keep_all__ token (among__ "nNaAiIfFtTyY");
  digits__ token set;
  if keep_one__ token (among__ ".") then begin
    let spared = max 0 (token.left__ - precision) in
    token.left__ <- token.left__ - spared;
    if has__ token (among__ set) then digits__ token set;
    token.left__ <- token.left__ + spared
  end;
  if keep_one__ token (among__ (if is_hex then "pP" else "eE")) then integer__ token 'd';
  let is_whole () = not (String.exists (among__ ".eEpP") (Buffer.contents token.text__)) in
  if letter = 'F' && is_whole () then fail__ "no dot or exponent part found in float token"

(* The character that an escape stands for, after its backslash. *)
let escape__ (token : token__) : char =
  let illegal c = fail__ (Printf.sprintf "illegal escape character %C" c) in
  let digit set = let c = take__ token in if among__ set c then repeat__ 1 c else illegal c in
  match take__ token with
  | 'n' -> '\n'
  | 't' -> '\t'
  | 'b' -> '\b'
  | 'r' -> '\r'
  | ('\\' | '\'' | '"') as c -> c
  | 'x' ->
      let high = digit hexadecimal__ in Char.chr (int_of_string ("0x" ^ high ^ digit hexadecimal__))
  | '0' .. '9' as c ->
      let front = repeat__ 1 c ^ digit decimal__ in
      let text = front ^ digit decimal__ in
      if int_of_string text > 255 then fail__ ("bad character decimal encoding \\" ^ text);
      Char.chr (int_of_string text)
  | c -> illegal c

let rec quoted__ (token : token__) : unit =
  if end_of_input token.input__ then
    fail__ "scanning of a String failed: premature end of file occurred before end of token";
  match take__ token with
  | '"' -> ()
  | '\\' when has__ token (among__ "\r\n") ->
      if next__ token.input__ = '\r' then ignore (take__ token);
      ignore (take__ token);
      while has__ token (among__ " ") do ignore (take__ token) done;
      quoted__ token
  | c -> Buffer.add_char token.text__ (if c = '\\' then escape__ token else c); quoted__ token

let boolean__ (token : token__) : bool =
  (match next__ token.input__ with
  | 't' -> token.left__ <- 4
  | 'f' -> token.left__ <- 5
  | c -> fail__ (Printf.sprintf "the character %C cannot start a boolean" c));
  keep_all__ token (fun c -> not (is_blank__ c));
  let text = Buffer.contents token.text__ in
  match bool_of_string_opt text with Some b -> b | None -> fail__ ("invalid boolean '" ^ text ^ "'")

(* Reading a format *)

(* The set whose description starts at [i], and the index after its closing bracket. *)
let set__ (format : string) (i : int) : (char -> bool) * int =
  let is_negated = format.[i] = '^' and members = Bytes.make 256 '\000' in
  let first = if is_negated then i + 1 else i in
  let rec scan i =
    if format.[i] = ']' && i > first then i + 1
    else
      let i = if format.[i] = '%' then i + 1 else i in
      let last = if format.[i + 1] = '-' && format.[i + 2] <> ']' then i + 2 else i in
      for code = Char.code format.[i] to Char.code format.[last] do
        Bytes.set members code '\001'
      done;
      scan (last + 1)
  in
  let after = scan first in
  ((fun c -> (Bytes.get members (Char.code c) = '\001') <> is_negated), after)

type conversion__ = {
  is_ignored__ : bool;
  width__ : int;
  precision__ : int;
  letter__ : char;
  at__ : int;  (* The index of that letter. *)
}

let conversion__ (format : string) (percent : int) : conversion__ =
  let i = ref (percent + 1) in
  let accept c = format.[!i] = c && (incr i; true) in
  let number () =
    let start = !i in
    while among__ decimal__ format.[!i] do incr i done;
    if !i = start then max_int else int_of_string (slice__ format start (!i - start))
  in
  let is_ignored__ = accept '_' in
  while accept '-' || accept '+' || accept ' ' || accept '#' do () done;
  let width__ = number () in
  let precision__ = if accept '.' then number () else max_int in
  { is_ignored__; width__; precision__; letter__ = format.[!i]; at__ = !i }

(* Scans what a conversion asks for. Gives the value, if it has one, and the index after it. *)
let convert__ (input : in_channel) (format : string) (readers : (in_channel -> unknown__) Queue.t)
    (conversion : conversion__) : unknown__ option * int =
  let token = { input__ = input; text__ = Buffer.create 16; left__ = conversion.width__ } in
  let at i = if i < length__ format then format.[i] else '\000' in
  let letter = conversion.letter__ and after = conversion.at__ + 1 in
  let give (type a) (value : a) (after : int) = (Some (cast__ value : unknown__), after) in
  let text () = input.tokens__ <- input.tokens__ + 1; Buffer.contents token.text__ in
  (* A scanning indication after a string or a set ends the token. *)
  let until holds after =
    if at after <> '@' || after + 1 = length__ format || (at (after + 1) = '%'
    && at (after + 2) <> '%')
    then begin keep_all__ token holds; give (text ()) after end
    else begin
      let stop = at (after + 1) in
      keep_all__ token (fun c -> c <> stop && (letter = 's' || holds c));
      if not (end_of_input input) && (letter = '[' || has__ token (( = ) stop)) then
        exactly__ input stop;
      give (text ()) (after + if stop = '%' then 3 else 2)
    end
  in
  let sized parse = integer__ token (at after); give (parse (text ())) (after + 1) in
  match letter with
  | 'l' when among__ "diuxXo" (at after) -> sized Int32.of_string
  | 'L' when among__ "diuxXo" (at after) -> sized Int64.of_string
  | 'n' when among__ "diuxXo" (at after) -> sized Nativeint.of_string
  | 'd' | 'i' | 'u' | 'x' | 'X' | 'o' ->
      integer__ token letter; give (int_of_string (text ())) after
  | 'f' | 'e' | 'E' | 'g' | 'G' | 'h' | 'H' | 'F' ->
      float__ token letter conversion.precision__;
      give (float_of_string (text ())) after
  | 's' -> until (fun c -> not (is_blank__ c)) after
  | '[' -> let holds, after = set__ format after in until holds after
  | 'S' -> exactly__ input '"'; quoted__ token; give (text ()) after
  | 'c' when conversion.width__ = 0 -> give (next__ input) after
  | 'c' -> keep__ token; give (text ()).[0] after
  | 'C' ->
      exactly__ input '\'';
      let c = match take__ token with '\\' -> escape__ token | c -> c in
      exactly__ input '\'';
      ignore (text ());
      give c after
  | 'B' | 'b' -> let b = boolean__ token in ignore (text ()); give b after
  | 'r' -> give (Queue.take readers input) after
  | 'l' -> give input.lines__ after
  | 'n' -> give input.characters__ after
  | 'N' | 'L' -> give input.tokens__ after
  | '!' -> if end_of_input input then (None, after) else fail__ "end of input not found"
  | ',' -> (None, after)
  | '%' | '@' -> exactly__ input letter; (None, after)
  | _ -> invalid_arg (Printf.sprintf "scanf: bad conversion \"%%%c\"" letter)

let rec scan__ (input : in_channel) (format : string) (readers : (in_channel -> unknown__) Queue.t)
    (i : int) (values : unknown__ list) : unknown__ list =
  if i = length__ format then List.rev values
  else if format.[i] <> '%' then begin
    literal__ input format.[i];
    scan__ input format readers (i + 1) values
  end
  else
    let conversion = conversion__ format i in
    match convert__ input format readers conversion with
    | Some value, i when not conversion.is_ignored__ ->
        scan__ input format readers i (value :: values)
    | _, i -> scan__ input format readers i values

let rec count_readers__ (format : string) (i : int) : int =
  match String.forward__ format i '%' with
  | -1 -> 0
  | percent -> (
      match conversion__ format percent with
      | { letter__ = '['; at__; _ } -> count_readers__ format (snd (set__ format (at__ + 1)))
      | { letter__; at__; _ } -> Bool.to_int (letter__ = 'r') + count_readers__ format (at__ + 1))

let kscanf (input : in_channel) (on_error : in_channel -> exn -> 'd) : ('a, 'b, 'c, 'd) scanner =
 fun format ->
  let format = string_of_format format in
  let receive readers receiver : unknown__ =
    match scan__ input format (Queue.of_seq (List.to_seq (List.rev readers))) 0 [] with
    | values -> List.fold_left (fun f value -> cast__ f value) receiver values
    | exception ((Scan_failure _ | Failure _ | End_of_file) as exn) -> cast__ (on_error input exn)
  in
  let rec gather readers = function
    | 0 -> cast__ (receive readers)
    | count -> cast__ (fun reader : unknown__ -> gather (reader :: readers) (count - 1))
  in
  cast__ (gather [] (count_readers__ format 0))

let locate__ (input : in_channel) (exn : exn) : 'a =
  match exn with
  | Scan_failure message | Failure message ->
      fail__ (Printf.sprintf "scanf: bad input at char number %i: %s" input.characters__ message)
  | _ -> raise exn

let bscanf (input : in_channel) : ('a, 'b, 'c, 'd) scanner = kscanf input locate__
let sscanf (text : string) : ('a, 'b, 'c, 'd) scanner = bscanf (from_string text)

let scanf (format : ('a, Scanning.in_channel, 'b, 'c, 'a -> 'd, 'd) format6) : 'c =
  bscanf stdin format

let ksscanf (text : string) (on_error : in_channel -> exn -> 'd) : ('a, 'b, 'c, 'd) scanner =
  kscanf (from_string text) on_error

(* The one input channel is the standard one. *)
let shared__ : in_channel Lazy.t = lazy (from_channel Stdlib.stdin)
let fscanf (_ : Stdlib.in_channel) : ('a, 'b, 'c, 'd) scanner = bscanf (Lazy.force shared__)

let kfscanf (_ : Stdlib.in_channel) (on_error : in_channel -> exn -> 'd)
    : ('a, 'b, 'c, 'd) scanner =
  kscanf (Lazy.force shared__) on_error

let unescaped (text : string) : string = sscanf ("\"" ^ text ^ "\"") "%S%!" Fun.id
