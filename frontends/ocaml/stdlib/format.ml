(* Pretty printing, by Oppen's method.

   Tokens wait in a queue until their size is known, or is known to be too much for the line. The
   size of a box is that of its contents; the size of a break is the distance to the next one. *)

type stag = ..
type tag = string
type stag += String_tag of tag

type formatter_out_functions = {
  out_string : string -> int -> int -> unit;
  out_flush : unit -> unit;
  out_newline : unit -> unit;
  out_spaces : int -> unit;
  out_indent : int -> unit;
}

type formatter_stag_functions = {
  mark_open_stag : stag -> string;
  mark_close_stag : stag -> string;
  print_open_stag : stag -> unit;
  print_close_stag : stag -> unit;
}

type formatter_tag_functions = {
  mark_open_tag : tag -> string;
  mark_close_tag : tag -> string;
  print_open_tag : tag -> unit;
  print_close_tag : tag -> unit;
}

type geometry = { max_indent : int; margin : int }

(* When a box's breaks start a new line. *)
type style__ =
  | Never__
  | Always__
  | Together__  (* All of them, unless the whole box fits. *)
  | Filling__  (* Those after which the next part does not fit. *)
  | Structural__  (* Those, and the ones that would take the indentation back. *)

(* Text, then so many spaces, then text. *)
type gap__ = string * int * string

type token__ =
  | Word__ of string
  | Break__ of gap__ * gap__  (* On the same line, and with a new one. *)
  | Open__ of int * style__
  | Close__
  | Newline__
  | If_newline__
  | Open_table__
  | Close_table__
  | Set_tab__
  | Tab__ of int * int
  | Open_mark__ of stag
  | Close_mark__

(* [size__] is negative until it is known. [span__] is what the token itself adds to a line. *)
type item__ = { token__ : token__; span__ : int; mutable size__ : int }

type formatter = {
  waiting__ : item__ Queue.t;
  (* The total spans of the tokens that have left the queue, and that have entered it. *)
  mutable printed__ : int;
  mutable queued__ : int;
  (* The boxes and breaks of unknown size, each with the total queued up to it. *)
  mutable unmeasured__ : (int * item__) list;
  (* The boxes being printed, each with the room that its lines have. *)
  mutable boxes__ : (style__ * int) list;
  mutable tables__ : int list list;
  mutable tags__ : stag list;
  mutable marks__ : stag list;
  mutable depth__ : int;
  mutable room__ : int;
  mutable indent__ : int;
  mutable is_fresh__ : bool;  (* Whether no word has followed the last line break. *)
  mutable margin__ : int;
  mutable least_room__ : int;
  mutable max_indent__ : int;
  mutable max_boxes__ : int;
  mutable ellipsis__ : string;
  mutable prints_tags__ : bool;
  mutable marks_tags__ : bool;
  mutable out__ : formatter_out_functions;
  mutable on_tag__ : formatter_stag_functions;
}

let endless__ : int = 1_000_000_010

(* Printing tokens *)

let emit__ (f : formatter) (text : string) : unit = f.out__.out_string text 0 (length__ text)
let column__ (f : formatter) : int = f.margin__ - f.room__

let word__ (f : formatter) (size : int) (text : string) : unit =
  f.room__ <- f.room__ - size;
  emit__ f text;
  f.is_fresh__ <- false

let affix__ (f : formatter) (text : string) : unit =
  if text <> "" then word__ f (length__ text) text

let stay__ (f : formatter) ((before, spaces, after) : gap__) : unit =
  affix__ f before;
  f.room__ <- f.room__ - spaces;
  f.out__.out_spaces spaces;
  affix__ f after

(* Starts a line of a box that has so much [room]. *)
let wrap__ (f : formatter) (room : int) ((before, offset, after) : gap__) : unit =
  affix__ f before;
  f.out__.out_newline ();
  f.is_fresh__ <- true;
  f.indent__ <- min f.max_indent__ (f.margin__ - room + offset);
  f.room__ <- f.margin__ - f.indent__;
  f.out__.out_indent f.indent__;
  affix__ f after

let break__ (f : formatter) (size : int) (same : gap__) (next : gap__) : unit =
  match f.boxes__ with
  | [] -> ()
  | (style, room) :: _ ->
      let before, offset, _ = next in
      let overflows = size + length__ before > f.room__ in
      let wraps =
        match style with
        | Never__ -> false
        | Always__ | Together__ -> true
        | Filling__ -> overflows
        | Structural__ ->
            (not f.is_fresh__) && (overflows || f.indent__ > f.margin__ - room + offset)
      in
      if wraps then wrap__ f room next else stay__ f same

(* A box that would start too far to the right starts on a new line. *)
let open__ (f : formatter) (size : int) (offset : int) (style : style__) : unit =
  (if column__ f > f.max_indent__ then
     match f.boxes__ with
     | [] -> f.out__.out_newline ()
     | (outer, room) :: _ -> if room > f.room__ && outer <> Never__ then wrap__ f room ("", 0, ""));
  let style = if style = Always__ || size > f.room__ then style else Never__ in
  f.boxes__ <- (style, f.room__ - offset) :: f.boxes__

let tab__ (f : formatter) (stops : int list) (spaces : int) (offset : int) : unit =
  let here = column__ f in
  let stop =
    match (List.find_opt (fun stop -> stop >= here) stops, stops) with
    | Some stop, _ | None, stop :: _ -> stop
    | None, [] -> here
  in
  if stop >= here then stay__ f ("", stop - here + spaces, "")
  else wrap__ f f.margin__ ("", stop + offset, "")

let rest__ (stack : 'a list) : 'a list = match stack with [] -> [] | _ :: rest -> rest

let print_token__ (f : formatter) (size : int) (token : token__) : unit =
  match (token, f.boxes__, f.tables__, f.marks__) with
  | Word__ text, _, _, _ -> word__ f size text
  | Break__ (same, next), _, _, _ -> break__ f size same next
  | Open__ (offset, style), _, _, _ -> open__ f size offset style
  | Close__, boxes, _, _ -> f.boxes__ <- rest__ boxes
  | Newline__, [], _, _ -> f.out__.out_newline ()
  | Newline__, (_, room) :: _, _, _ -> wrap__ f room ("", 0, "")
  | If_newline__, _, _, _ ->
      if f.indent__ <> column__ f && not (Queue.is_empty f.waiting__) then begin
        let skipped = Queue.take f.waiting__ in
        f.printed__ <- f.printed__ - skipped.span__;
        f.room__ <- f.room__ + skipped.size__
      end
  | Open_table__, _, tables, _ -> f.tables__ <- [] :: tables
  | Close_table__, _, tables, _ -> f.tables__ <- rest__ tables
  | Set_tab__, _, stops :: outer, _ ->
      f.tables__ <- List.merge compare stops [ column__ f ] :: outer
  | Tab__ (spaces, offset), _, stops :: _, _ -> tab__ f stops spaces offset
  | Open_mark__ tag, _, _, marks ->
      emit__ f (f.on_tag__.mark_open_stag tag); f.marks__ <- tag :: marks
  | Close_mark__, _, _, tag :: marks ->
      f.marks__ <- marks; emit__ f (f.on_tag__.mark_close_stag tag)
  | (Set_tab__ | Tab__ _ | Close_mark__), _, _, _ -> ()

let rec drain__ (f : formatter) : unit =
  match Queue.peek_opt f.waiting__ with
  | Some item when item.size__ >= 0 || f.queued__ - f.printed__ >= f.room__ ->
      ignore (Queue.take f.waiting__);
      print_token__ f (if item.size__ >= 0 then item.size__ else endless__) item.token__;
      f.printed__ <- f.printed__ + item.span__;
      drain__ f
  | _ -> ()

(* Queueing and measuring tokens *)

let queue__ (f : formatter) (item : item__) : unit =
  f.queued__ <- f.queued__ + item.span__;
  Queue.add item f.waiting__

let queue_empty__ (f : formatter) (token__ : token__) : unit =
  queue__ f { token__; span__ = 0; size__ = 0 }

let queue_word__ (f : formatter) (size : int) (text : string) : unit =
  queue__ f { token__ = Word__ text; span__ = size; size__ = size };
  drain__ f

let is_shown__ (f : formatter) : bool = f.depth__ < f.max_boxes__

let command__ (f : formatter) (token : token__) : unit =
  if is_shown__ f then begin queue_empty__ f token; drain__ f end

(* Settles the size of the latest unmeasured token, if it is a box or if it is not, as asked. *)
let measure__ (f : formatter) ~(is_box : bool) : unit =
  match f.unmeasured__ with
  | (total, _) :: _ when total < f.printed__ -> f.unmeasured__ <- []
  | (_, item) :: rest when is_box = (match item.token__ with Open__ _ -> true | _ -> false) ->
      item.size__ <- item.size__ + f.queued__;
      f.unmeasured__ <- rest
  | _ -> ()

let queue_unmeasured__ (f : formatter) (span__ : int) (token__ : token__) : unit =
  let item = { token__; span__; size__ = -f.queued__ } in
  queue__ f item;
  (match token__ with Open__ _ -> () | _ -> measure__ f ~is_box:false);
  f.unmeasured__ <- (f.queued__, item) :: f.unmeasured__

(* Boxes *)

let open_box__ (f : formatter) (offset : int) (style : style__) : unit =
  f.depth__ <- f.depth__ + 1;
  if is_shown__ f then queue_unmeasured__ f 0 (Open__ (offset, style))
  else if f.depth__ = f.max_boxes__ then queue_word__ f (length__ f.ellipsis__) f.ellipsis__

let pp_open_box (f : formatter) (offset : int) : unit = open_box__ f offset Structural__
let pp_open_hbox (f : formatter) () : unit = open_box__ f 0 Never__
let pp_open_vbox (f : formatter) (offset : int) : unit = open_box__ f offset Always__
let pp_open_hvbox (f : formatter) (offset : int) : unit = open_box__ f offset Together__
let pp_open_hovbox (f : formatter) (offset : int) : unit = open_box__ f offset Filling__

let pp_close_box (f : formatter) () : unit =
  if f.depth__ > 1 then begin
    if is_shown__ f then begin
      queue_empty__ f Close__;
      measure__ f ~is_box:false;
      measure__ f ~is_box:true
    end;
    f.depth__ <- f.depth__ - 1
  end

(* Forgets whatever is pending, and opens the box that holds everything. *)
let restart__ (f : formatter) : unit =
  Queue.clear f.waiting__;
  f.printed__ <- 1;
  f.queued__ <- 1;
  f.unmeasured__ <- [];
  f.boxes__ <- [];
  f.tables__ <- [];
  f.tags__ <- [];
  f.marks__ <- [];
  f.depth__ <- 0;
  f.indent__ <- 0;
  f.room__ <- f.margin__;
  pp_open_hovbox f 0

(* Tags *)

let pp_open_stag (f : formatter) (tag : stag) : unit =
  if f.prints_tags__ then begin f.tags__ <- tag :: f.tags__; f.on_tag__.print_open_stag tag end;
  if f.marks_tags__ then queue_empty__ f (Open_mark__ tag)

let pp_close_stag (f : formatter) () : unit =
  if f.marks_tags__ then queue_empty__ f Close_mark__;
  match f.tags__ with
  | tag :: rest when f.prints_tags__ -> f.tags__ <- rest; f.on_tag__.print_close_stag tag
  | _ -> ()

let pp_open_tag (f : formatter) (tag : tag) : unit = pp_open_stag f (String_tag tag)
let pp_close_tag (f : formatter) () : unit = pp_close_stag f ()
let pp_set_print_tags (f : formatter) (on : bool) : unit = f.prints_tags__ <- on
let pp_set_mark_tags (f : formatter) (on : bool) : unit = f.marks_tags__ <- on
let pp_set_tags (f : formatter) (on : bool) : unit = pp_set_print_tags f on; pp_set_mark_tags f on
let pp_get_print_tags (f : formatter) () : bool = f.prints_tags__
let pp_get_mark_tags (f : formatter) () : bool = f.marks_tags__
let pp_get_formatter_stag_functions (f : formatter) () : formatter_stag_functions = f.on_tag__

let pp_set_formatter_stag_functions (f : formatter) (functions : formatter_stag_functions) : unit =
  f.on_tag__ <- functions

let on_strings__ (action : tag -> 'a) (otherwise : 'a) (tag : stag) : 'a =
  match tag with String_tag name -> action name | _ -> otherwise

let of_tag_functions__ (on : formatter_tag_functions) : formatter_stag_functions =
  { mark_open_stag = on_strings__ on.mark_open_tag "";
    mark_close_stag = on_strings__ on.mark_close_tag "";
    print_open_stag = on_strings__ on.print_open_tag ();
    print_close_stag = on_strings__ on.print_close_tag () }

let pp_set_formatter_tag_functions (f : formatter) (on : formatter_tag_functions) : unit =
  f.on_tag__ <- of_tag_functions__ on

let pp_get_formatter_tag_functions (f : formatter) () : formatter_tag_functions =
  let on = f.on_tag__ in
  { mark_open_tag = (fun name -> on.mark_open_stag (String_tag name));
    mark_close_tag = (fun name -> on.mark_close_stag (String_tag name));
    print_open_tag = (fun name -> on.print_open_stag (String_tag name));
    print_close_tag = (fun name -> on.print_close_stag (String_tag name)) }

(* Words and breaks *)

let pp_print_as (f : formatter) (size : int) (text : string) : unit =
  if is_shown__ f then queue_word__ f size text

let pp_print_string (f : formatter) (text : string) : unit = pp_print_as f (length__ text) text
let pp_print_bytes (f : formatter) (text : bytes) : unit = pp_print_string f (Bytes.to_string text)
let pp_print_char (f : formatter) (c : char) : unit = pp_print_string f (repeat__ 1 c)
let pp_print_int (f : formatter) (n : int) : unit = pp_print_string f (string_of_int n)
let pp_print_float (f : formatter) (x : float) : unit = pp_print_string f (string_of_float x)
let pp_print_bool (f : formatter) (b : bool) : unit = pp_print_string f (string_of_bool b)

let pp_print_custom_break (f : formatter) ~(fits : string * int * string)
    ~(breaks : string * int * string) : unit =
  let before, spaces, after = fits in
  if is_shown__ f then
    queue_unmeasured__ f (length__ before + spaces + length__ after) (Break__ (fits, breaks))

let pp_print_break (f : formatter) (spaces : int) (offset : int) : unit =
  pp_print_custom_break f ~fits:("", spaces, "") ~breaks:("", offset, "")

let pp_print_space (f : formatter) () : unit = pp_print_break f 1 0
let pp_print_cut (f : formatter) () : unit = pp_print_break f 0 0
let pp_force_newline (f : formatter) () : unit = command__ f Newline__
let pp_print_if_newline (f : formatter) () : unit = command__ f If_newline__

(* Closes everything and prints all that waits. *)
let finish__ (f : formatter) ~(ends_line : bool) : unit =
  List.iter (fun _ -> pp_close_stag f ()) f.tags__;
  while f.depth__ > 1 do pp_close_box f () done;
  f.queued__ <- endless__;
  drain__ f;
  if ends_line then f.out__.out_newline ();
  restart__ f

let pp_print_flush (f : formatter) () : unit = finish__ f ~ends_line:false; f.out__.out_flush ()
let pp_print_newline (f : formatter) () : unit = finish__ f ~ends_line:true; f.out__.out_flush ()

(* Tables *)

let pp_open_tbox (f : formatter) () : unit = f.depth__ <- f.depth__ + 1; command__ f Open_table__

let pp_close_tbox (f : formatter) () : unit =
  if f.depth__ > 1 && is_shown__ f then begin
    command__ f Close_table__;
    f.depth__ <- f.depth__ - 1
  end

let pp_set_tab (f : formatter) () : unit = command__ f Set_tab__

let pp_print_tbreak (f : formatter) (spaces : int) (offset : int) : unit =
  if is_shown__ f then queue_unmeasured__ f spaces (Tab__ (spaces, offset))

let pp_print_tab (f : formatter) () : unit = pp_print_tbreak f 0 0

(* Settings *)

let pp_set_max_boxes (f : formatter) (n : int) : unit = if n > 1 then f.max_boxes__ <- n
let pp_get_max_boxes (f : formatter) () : int = f.max_boxes__
let pp_over_max_boxes (f : formatter) () : bool = f.depth__ = f.max_boxes__
let pp_set_ellipsis_text (f : formatter) (text : string) : unit = f.ellipsis__ <- text
let pp_get_ellipsis_text (f : formatter) () : string = f.ellipsis__
let pp_get_margin (f : formatter) () : int = f.margin__
let pp_get_max_indent (f : formatter) () : int = f.max_indent__

let pp_set_max_indent (f : formatter) (n : int) : unit =
  if n > 1 && n < f.margin__ then begin
    f.least_room__ <- f.margin__ - n;
    f.max_indent__ <- n;
    restart__ f
  end

let pp_set_margin (f : formatter) (n : int) : unit =
  if n >= 1 then begin
    f.margin__ <- min n (endless__ - 1);
    pp_set_max_indent f
      (if f.max_indent__ <= f.margin__ then f.max_indent__
       else max 1 (max (f.margin__ - f.least_room__) (f.margin__ / 2)))
  end

let check_geometry ({ max_indent; margin } : geometry) : bool =
  2 <= max_indent && max_indent < margin

let pp_get_geometry (f : formatter) () : geometry = { margin = f.margin__; max_indent =
  f.max_indent__ }

let pp_safe_set_geometry (f : formatter) ~(max_indent : int) ~(margin : int) : unit =
  if check_geometry { max_indent; margin } then begin
    pp_set_margin f margin;
    pp_set_max_indent f max_indent
  end

let pp_set_geometry (f : formatter) ~(max_indent : int) ~(margin : int) : unit =
  if max_indent < 2 then failwith "Format.pp_set_geometry: max_indent < 2";
  if margin <= max_indent then failwith "Format.pp_set_geometry: margin <= max_indent";
  pp_safe_set_geometry f ~max_indent ~margin

let pp_update_geometry (f : formatter) (change : geometry -> geometry) : unit =
  let { max_indent; margin } = change (pp_get_geometry f ()) in
  pp_set_margin f margin;
  pp_set_max_indent f max_indent

(* Destinations *)

let pp_get_formatter_out_functions (f : formatter) () : formatter_out_functions = f.out__

let pp_set_formatter_out_functions (f : formatter) (out : formatter_out_functions) : unit =
  f.out__ <- out

let pp_get_formatter_output_functions (f : formatter) ()
    : (string -> int -> int -> unit) * (unit -> unit) =
  (f.out__.out_string, f.out__.out_flush)

let pp_set_formatter_output_functions (f : formatter) (out_string : string -> int -> int -> unit)
    (out_flush : unit -> unit) : unit =
  f.out__ <- { f.out__ with out_string; out_flush }

let pp_get_all_formatter_output_functions (f : formatter) () :
    (string -> int -> int -> unit) * (unit -> unit) * (unit -> unit) * (int -> unit) =
  (f.out__.out_string, f.out__.out_flush, f.out__.out_newline, f.out__.out_spaces)

let pp_set_all_formatter_output_functions (f : formatter) ~(out : string -> int -> int -> unit)
    ~(flush : unit -> unit) ~(newline : unit -> unit) ~(spaces : int -> unit) : unit =
  f.out__ <-
    { f.out__ with out_string = out; out_flush = flush; out_newline = newline; out_spaces = spaces }

(* Sends line ends and spaces to whatever [out_string] is at the time. *)
let direct__ (f : formatter) (out_string : string -> int -> int -> unit) (out_flush : unit -> unit)
    : unit =
  let rec spaces n = if n > 0 then begin emit__ f (repeat__ (min n 80) ' '); spaces (n - 80) end in
  let out_newline () = emit__ f "\n" in
  f.out__ <- { out_string; out_flush; out_newline; out_spaces = spaces; out_indent = spaces }

let pp_set_formatter_out_channel (f : formatter) (channel : out_channel) : unit =
  direct__ f (output_substring channel) (fun () -> flush channel)

let formatter_of_out_functions (out__ : formatter_out_functions) : formatter =
  let on_tag__ =
    of_tag_functions__
      { mark_open_tag = (fun name -> "<" ^ name ^ ">");
        mark_close_tag = (fun name -> "</" ^ name ^ ">");
        print_open_tag = ignore; print_close_tag = ignore }
  in
  let f =
    { waiting__ = Queue.create (); printed__ = 0; queued__ = 0; unmeasured__ = []; boxes__ = [];
      tables__ = []; tags__ = []; marks__ = []; depth__ = 0; room__ = 0; indent__ = 0;
      is_fresh__ = true; margin__ = 78; least_room__ = 10; max_indent__ = 68; max_boxes__ = max_int;
      ellipsis__ = "."; prints_tags__ = false; marks_tags__ = false; out__; on_tag__ }
  in
  restart__ f;
  f

let make_formatter (out_string : string -> int -> int -> unit) (out_flush : unit -> unit)
    : formatter =
  let f =
    formatter_of_out_functions
      { out_string; out_flush; out_newline = ignore; out_spaces = ignore; out_indent = ignore }
  in
  direct__ f out_string out_flush;
  f

let formatter_of_out_channel (channel : out_channel) : formatter =
  make_formatter (output_substring channel) (fun () -> flush channel)

let formatter_of_buffer (buffer : Buffer.t) : formatter =
  make_formatter (Buffer.add_substring buffer) ignore

let stdbuf : Buffer.t = Buffer.create 512
let std_formatter : formatter = formatter_of_out_channel stdout
let err_formatter : formatter = formatter_of_out_channel stderr
let str_formatter : formatter = formatter_of_buffer stdbuf
let () = at_exit (fun () -> pp_print_flush std_formatter (); pp_print_flush err_formatter ())

let collect__ (f : formatter) (buffer : Buffer.t) : string =
  finish__ f ~ends_line:false;
  let text = Buffer.contents buffer in
  Buffer.reset buffer;
  text

let flush_str_formatter () : string = collect__ str_formatter stdbuf

type symbolic_output_item =
  | Output_flush
  | Output_newline
  | Output_string of string
  | Output_spaces of int
  | Output_indent of int

type symbolic_output_buffer = { mutable items__ : symbolic_output_item list }

let make_symbolic_output_buffer () : symbolic_output_buffer = { items__ = [] }
let clear_symbolic_output_buffer (buffer : symbolic_output_buffer) : unit = buffer.items__ <- []

let get_symbolic_output_buffer (buffer : symbolic_output_buffer) : symbolic_output_item list =
  List.rev buffer.items__

let flush_symbolic_output_buffer (buffer : symbolic_output_buffer) : symbolic_output_item list =
  let items = get_symbolic_output_buffer buffer in
  clear_symbolic_output_buffer buffer;
  items

let add_symbolic_output_item (buffer : symbolic_output_buffer) (item : symbolic_output_item)
    : unit =
  buffer.items__ <- item :: buffer.items__

let formatter_of_symbolic_output_buffer (buffer : symbolic_output_buffer) : formatter =
  let add = add_symbolic_output_item buffer in
  formatter_of_out_functions
    { out_string = (fun text start count -> add (Output_string (String.sub text start count)));
      out_flush = (fun () -> add Output_flush);
      out_newline = (fun () -> add Output_newline);
      out_spaces = (fun n -> add (Output_spaces n));
      out_indent = (fun n -> add (Output_indent n)) }

(* Printers for containers *)

let pp_print_seq ?(pp_sep : formatter -> unit -> unit = pp_print_cut)
    (print : formatter -> 'a -> unit) (f : formatter) (items : 'a Seq.t) : unit =
  let is_first = ref true in
  Seq.iter (fun item -> if not !is_first then pp_sep f (); is_first := false; print f item) items

let pp_print_list ?(pp_sep : (formatter -> unit -> unit) option)
    (print : formatter -> 'a -> unit) (f : formatter) (items : 'a list) : unit =
  pp_print_seq ?pp_sep print f (List.to_seq items)

let pp_print_option ?(none : formatter -> unit -> unit = fun _ () -> ())
    (print : formatter -> 'a -> unit) (f : formatter) (value : 'a option) : unit =
  match value with None -> none f () | Some x -> print f x

let pp_print_result ~(ok : formatter -> 'a -> unit) ~(error : formatter -> 'e -> unit)
    (f : formatter) (value : ('a, 'e) result) : unit =
  match value with Ok x -> ok f x | Error e -> error f e

let pp_print_either ~(left : formatter -> 'a -> unit) ~(right : formatter -> 'b -> unit)
    (f : formatter) (value : ('a, 'b) Either.t) : unit =
  match value with Either.Left x -> left f x | Either.Right y -> right f y

let pp_print_text (f : formatter) (text : string) : unit =
  let start = ref 0 in
  let word stop = pp_print_string f (slice__ text !start (stop - !start)); start := stop + 1 in
  String.iteri
    (fun i -> function
      | ' ' -> word i; pp_print_space f ()
      | '\n' -> word i; pp_force_newline f ()
      | _ -> ())
    text;
  if !start < length__ text then word (length__ text)

(* Formats. [Printf] does the conversions, and the text between them is read for directives here. *)

type piece__ = Printf.piece__

let integers__ (text : string) : int list option =
  let words = List.filter (fun word -> word <> "") (String.split_on_char ' ' text) in
  let numbers = List.filter_map int_of_string_opt words in
  if List.length numbers = List.length words then Some numbers else None

let open_described__ (f : formatter) (description : string) : unit =
  let text = String.trim description
  and invalid () = failwith ("invalid box description \"" ^ description ^ "\"") in
  let rec letters i =
    if i < length__ text && text.[i] >= 'a' && text.[i] <= 'z' then letters (i + 1) else i
  in
  let style =
    match slice__ text 0 (letters 0) with
    | "" | "b" -> Structural__
    | "h" -> Never__
    | "v" -> Always__
    | "hv" -> Together__
    | "hov" -> Filling__
    | _ -> invalid ()
  in
  match integers__ (Printf.from__ text (letters 0)) with
  | Some [] -> open_box__ f 0 style
  | Some [ offset ] -> open_box__ f offset style
  | _ -> invalid ()

(* What stands between angle brackets at the start of some pieces, and the pieces after it. *)
let bracketed__ (pieces : piece__ list) : (string * piece__ list) option =
  let rec scan inside = function
    | Printf.Written__ text :: rest when String.contains text '>' ->
        let stop = String.index text '>' in
        Some (inside ^ slice__ text 0 stop,
              Printf.Written__ (Printf.from__ text (stop + 1)) :: rest)
    | (Printf.Written__ text | Printf.Converted__ text) :: rest -> scan (inside ^ text) rest
    | _ -> None
  in
  match pieces with
  | Printf.Written__ text :: rest when text <> "" && text.[0] = '<' ->
      scan "" (Printf.Written__ (Printf.from__ text 1) :: rest)
  | _ -> None

(* [call] runs a user's printer. A [size] other than -1 is to be counted for the next word. *)
let rec play__ (f : formatter) (call : (unknown__ -> unknown__) -> unit) (size : int)
    (pieces : piece__ list) : unit =
  let word text = pp_print_as f (if size < 0 then length__ text else size) text in
  match pieces with
  | [] -> ()
  | Printf.Written__ "" :: rest -> play__ f call size rest
  | Printf.Written__ text :: rest -> (
      let from i = Printf.Written__ (Printf.from__ text i) :: rest in
      match (String.forward__ text 0 '@', rest) with
      | 0, _ when length__ text > 1 -> directive__ f call text.[1] (from 2)
      | 0, Printf.Converted__ "%" :: _ -> play__ f call size rest
      | (0 | -1), _ -> word text; play__ f call (-1) rest
      | at, _ -> word (slice__ text 0 at); play__ f call (-1) (from at))
  | Printf.Converted__ text :: rest -> word text; play__ f call (-1) rest
  | Printf.Call__ printer :: rest -> call printer; play__ f call (-1) rest
  | Printf.Flush__ :: rest -> pp_print_flush f (); play__ f call (-1) rest

and directive__ (f : formatter) (call : (unknown__ -> unknown__) -> unit) (letter : char)
    (rest : piece__ list) : unit =
  let resume = play__ f call (-1) in
  let numbers pieces =
    Option.bind (bracketed__ pieces) (fun (text, after) ->
        Option.map (fun numbers -> (numbers, after)) (integers__ text))
  in
  match letter with
  | '[' | '{' ->
      let text, rest = Option.value (bracketed__ rest) ~default:("", rest) in
      if letter = '[' then open_described__ f text else pp_open_tag f text;
      resume rest
  | ';' -> (
      match numbers rest with
      | Some ([ spaces ], rest) -> pp_print_break f spaces 0; resume rest
      | Some ([ spaces; offset ], rest) -> pp_print_break f spaces offset; resume rest
      | _ -> pp_print_space f (); resume rest)
  | '<' -> (
      match numbers (Printf.Written__ "<" :: rest) with
      | Some ([ size ], rest) -> play__ f call size rest
      | _ -> pp_print_string f "@<"; resume rest)
  | _ ->
      (match letter with
      | ']' -> pp_close_box f ()
      | '}' -> pp_close_tag f ()
      | ',' -> pp_print_cut f ()
      | ' ' -> pp_print_space f ()
      | '.' -> pp_print_newline f ()
      | '?' -> pp_print_flush f ()
      | '\n' -> pp_force_newline f ()
      | '@' -> pp_print_char f '@'
      | other -> pp_print_char f '@'; pp_print_char f other);
      resume rest

let perform__ (pieces : piece__ list) (f : formatter) : unit =
  play__ f (fun printer -> ignore (printer (cast__ f))) (-1) pieces

let to_text__ (print : formatter -> unit) : string =
  let buffer = Buffer.create 64 in
  let f = formatter_of_buffer buffer in
  print f;
  collect__ f buffer

let kdprintf (next : (formatter -> unit) -> 'a) (format : ('b, formatter, unit, 'a) format4) : 'b =
  Printf.run__ format (fun pieces -> next (perform__ pieces))

let kfprintf (next : formatter -> 'a) (f : formatter) (format : ('b, formatter, unit, 'a) format4)
    : 'b =
  kdprintf (fun print -> print f; next f) format

let kasprintf (next : string -> 'a) (format : ('b, formatter, unit, 'a) format4) : 'b =
  kdprintf (fun print -> next (to_text__ print)) format

let ksprintf (next : string -> 'a) (format : ('b, unit, string, 'a) format4) : 'b =
  let call f printer = pp_print_string f (cast__ (printer (cast__ ()))) in
  Printf.run__ format (fun pieces -> next (to_text__ (fun f -> play__ f (call f) (-1) pieces)))

let ikfprintf (next : formatter -> 'a) (f : formatter) (format : ('b, formatter, unit, 'a) format4)
    : 'b =
  Printf.ikfprintf next f format

let fprintf (f : formatter) (format : ('a, formatter, unit) format) : 'a = kfprintf ignore f format
let printf (format : ('a, formatter, unit) format) : 'a = fprintf std_formatter format
let eprintf (format : ('a, formatter, unit) format) : 'a = fprintf err_formatter format
let sprintf (format : ('a, unit, string) format) : 'a = ksprintf Fun.id format
let asprintf (format : ('a, formatter, unit, string) format4) : 'a = kasprintf Fun.id format

let dprintf (format : ('a, formatter, unit, formatter -> unit) format4) : 'a =
  kdprintf Fun.id format

let ifprintf (f : formatter) (format : ('a, formatter, unit) format) : 'a =
  ikfprintf ignore f format

let kprintf (next : string -> 'a) (format : ('b, unit, string, 'a) format4) : 'b =
  ksprintf next format

let bprintf (buffer : Buffer.t) (format : ('a, formatter, unit) format) : 'a =
  kfprintf (finish__ ~ends_line:false) (formatter_of_buffer buffer) format

(* The same, on [std_formatter] *)

let open_box : int -> unit = pp_open_box std_formatter
let close_box : unit -> unit = pp_close_box std_formatter
let open_hbox : unit -> unit = pp_open_hbox std_formatter
let open_vbox : int -> unit = pp_open_vbox std_formatter
let open_hvbox : int -> unit = pp_open_hvbox std_formatter
let open_hovbox : int -> unit = pp_open_hovbox std_formatter
let print_string : string -> unit = pp_print_string std_formatter
let print_bytes : bytes -> unit = pp_print_bytes std_formatter
let print_as : int -> string -> unit = pp_print_as std_formatter
let print_int : int -> unit = pp_print_int std_formatter
let print_float : float -> unit = pp_print_float std_formatter
let print_char : char -> unit = pp_print_char std_formatter
let print_bool : bool -> unit = pp_print_bool std_formatter
let print_space : unit -> unit = pp_print_space std_formatter
let print_cut : unit -> unit = pp_print_cut std_formatter
let print_break : int -> int -> unit = pp_print_break std_formatter
let force_newline : unit -> unit = pp_force_newline std_formatter
let print_if_newline : unit -> unit = pp_print_if_newline std_formatter
let print_flush : unit -> unit = pp_print_flush std_formatter
let print_newline : unit -> unit = pp_print_newline std_formatter
let set_margin : int -> unit = pp_set_margin std_formatter
let get_margin : unit -> int = pp_get_margin std_formatter
let set_max_indent : int -> unit = pp_set_max_indent std_formatter
let get_max_indent : unit -> int = pp_get_max_indent std_formatter
let set_geometry : max_indent:int -> margin:int -> unit = pp_set_geometry std_formatter
let safe_set_geometry : max_indent:int -> margin:int -> unit = pp_safe_set_geometry std_formatter
let update_geometry : (geometry -> geometry) -> unit = pp_update_geometry std_formatter
let get_geometry : unit -> geometry = pp_get_geometry std_formatter
let set_max_boxes : int -> unit = pp_set_max_boxes std_formatter
let get_max_boxes : unit -> int = pp_get_max_boxes std_formatter
let over_max_boxes : unit -> bool = pp_over_max_boxes std_formatter
let open_tbox : unit -> unit = pp_open_tbox std_formatter
let close_tbox : unit -> unit = pp_close_tbox std_formatter
let set_tab : unit -> unit = pp_set_tab std_formatter
let print_tab : unit -> unit = pp_print_tab std_formatter
let print_tbreak : int -> int -> unit = pp_print_tbreak std_formatter
let set_ellipsis_text : string -> unit = pp_set_ellipsis_text std_formatter
let get_ellipsis_text : unit -> string = pp_get_ellipsis_text std_formatter
let open_stag : stag -> unit = pp_open_stag std_formatter
let close_stag : unit -> unit = pp_close_stag std_formatter
let set_tags : bool -> unit = pp_set_tags std_formatter
let set_print_tags : bool -> unit = pp_set_print_tags std_formatter
let set_mark_tags : bool -> unit = pp_set_mark_tags std_formatter
let get_print_tags : unit -> bool = pp_get_print_tags std_formatter
let get_mark_tags : unit -> bool = pp_get_mark_tags std_formatter
let set_formatter_out_channel : out_channel -> unit = pp_set_formatter_out_channel std_formatter

let set_formatter_output_functions : (string -> int -> int -> unit) -> (unit -> unit) -> unit =
  pp_set_formatter_output_functions std_formatter

let get_formatter_output_functions : unit -> (string -> int -> int -> unit) * (unit -> unit) =
  pp_get_formatter_output_functions std_formatter

let set_formatter_out_functions : formatter_out_functions -> unit =
  pp_set_formatter_out_functions std_formatter

let get_formatter_out_functions : unit -> formatter_out_functions =
  pp_get_formatter_out_functions std_formatter

let set_formatter_stag_functions : formatter_stag_functions -> unit =
  pp_set_formatter_stag_functions std_formatter

let get_formatter_stag_functions : unit -> formatter_stag_functions =
  pp_get_formatter_stag_functions std_formatter

let set_all_formatter_output_functions :
    out:(string -> int -> int -> unit) -> flush:(unit -> unit) -> newline:(unit -> unit) ->
    spaces:(int -> unit) -> unit =
  pp_set_all_formatter_output_functions std_formatter

let get_all_formatter_output_functions :
    unit -> (string -> int -> int -> unit) * (unit -> unit) * (unit -> unit) * (int -> unit) =
  pp_get_all_formatter_output_functions std_formatter

let open_tag : tag -> unit = pp_open_tag std_formatter
let close_tag : unit -> unit = pp_close_tag std_formatter

let set_formatter_tag_functions : formatter_tag_functions -> unit =
  pp_set_formatter_tag_functions std_formatter

let get_formatter_tag_functions : unit -> formatter_tag_functions =
  pp_get_formatter_tag_functions std_formatter
