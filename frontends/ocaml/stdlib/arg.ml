(* Command-line options. *)

type key = string
type doc = string
type usage_msg = string
type anon_fun = string -> unit

type spec =
  | Unit of (unit -> unit)
  | Bool of (bool -> unit)
  | Set of bool ref
  | Clear of bool ref
  | String of (string -> unit)
  | Set_string of string ref
  | Int of (int -> unit)
  | Set_int of int ref
  | Float of (float -> unit)
  | Set_float of float ref
  | Tuple of spec list
  | Symbol of string list * (string -> unit)
  | Rest of (string -> unit)
  | Rest_all of (string list -> unit)
  | Expand of (string -> string array)

exception Help of string
exception Bad of string

let current : int ref = ref 0

let with_help__ (options : (key * spec * doc) list) : (key * spec * doc) list =
  let lacks key = List.for_all (fun (other, _, _) -> other <> key) options in
  let entry key = (key, Unit (fun () -> raise (Help "")), " Display this list of options") in
  options @ List.map entry (List.filter lacks [ "-help"; "--help" ])

let usage_string (options : (key * spec * doc) list) (message : usage_msg) : string =
  let line = function
    | _, _, "" -> ""
    | key, Symbol (names, _), doc ->
        Printf.sprintf "  %s {%s}%s\n" key (String.concat "|" names) doc
    | key, _, doc -> Printf.sprintf "  %s %s\n" key doc
  in
  String.concat "" ((message ^ "\n") :: List.map line (with_help__ options))

let usage (options : (key * spec * doc) list) (message : usage_msg) : unit =
  prerr_string (usage_string options message)

(* Pads the first space of each description, so that what follows it lines up. *)
let align ?(limit : int = max_int) (options : (key * spec * doc) list) : (key * spec * doc) list =
  let options = with_help__ options in
  let split doc =
    match (String.index_opt doc '\t', String.index_opt doc ' ') with
    | Some i, _ | None, Some i -> (String.sub doc 0 i, String.trim (Printf.from__ doc i))
    | None, None -> (doc, "")
  in
  let width = function
    | key, Symbol _, _ -> String.length key
    | key, _, doc -> String.length key + String.length (fst (split doc)) + 1
  in
  let column = min limit (List.fold_left (fun most option -> max most (width option)) 0 options) in
  let padded = function
    | (_, _, "") as hidden -> hidden
    | key, (Symbol _ as spec), doc ->
        (key, spec, "\n" ^ String.make (column + 3) ' ' ^ String.trim doc)
    | (key, spec, doc) as option ->
        let name, text = split doc in
        (key, spec, name ^ String.make (1 + max 0 (column - width option)) ' ' ^ text)
  in
  List.map padded options

(* Acts on the option [key], whose arguments [next] gives and the last of which are [rest]. *)
let rec act__ (key : key) (next : unit -> string) (rest : unit -> string list) (spec : spec)
    : unit =
  let read expected parse =
    let text = next () in
    match parse text with
    | Some value -> value
    | None ->
        raise (Bad (Printf.sprintf "wrong argument '%s'; option '%s' expects %s" text key expected))
  in
  let int () = read "an integer" int_of_string_opt
  and float () = read "a float" float_of_string_opt in
  match spec with
  | Unit f -> f ()
  | Bool f -> f (read "a boolean" bool_of_string_opt)
  | Set flag -> flag := true
  | Clear flag -> flag := false
  | String f -> f (next ())
  | Set_string cell -> cell := next ()
  | Int f -> f (int ())
  | Set_int cell -> cell := int ()
  | Float f -> f (float ())
  | Set_float cell -> cell := float ()
  | Tuple specs -> List.iter (act__ key next rest) specs
  | Symbol (names, f) ->
      f (read ("one of: " ^ String.concat " " names) (fun text -> List.find_opt (( = ) text) names))
  | Rest f -> List.iter f (rest ())
  | Rest_all f -> f (rest ())
  | Expand _ -> invalid_arg "Arg.Expand is is only allowed with Arg.parse_and_expand_argv_dynamic"

let parse_argv_dynamic ?(current : int ref = current) (argv : string array)
    (options : (key * spec * doc) list ref) (anonymous : anon_fun) (message : usage_msg) : unit =
  let count = Array.length argv in
  let program = if !current < count then argv.(!current) else "(?)" in
  let rec rest () =
    if !current + 1 < count then begin incr current; let it = argv.(!current) in it :: rest () end
    else []
  in
  let option word =
    let find key = List.find_opt (fun (other, _, _) -> other = key) (with_help__ !options) in
    let next () =
      if !current + 1 = count then raise (Bad ("option '" ^ word ^ "' needs an argument"));
      incr current;
      argv.(!current)
    in
    let joined =
      Option.bind (String.index_opt word '=') (fun i ->
          Option.map (fun it -> (it, i)) (find (String.sub word 0 i)))
    in
    match (find word, joined) with
    | Some (_, spec, _), _ -> act__ word next rest spec
    | None, Some ((_, spec, _), i) -> act__ word (fun () -> Printf.from__ word (i + 1)) rest spec
    | None, None -> raise (Bad ("unknown option '" ^ word ^ "'"))
  in
  incr current;
  while !current < count do
    let word = argv.(!current) in
    (try if word <> "" && word.[0] = '-' then option word else anonymous word with
    | Help _ -> raise (Help (usage_string !options message))
    | Bad complaint ->
        raise (Bad (program ^ ": " ^ complaint ^ ".\n" ^ usage_string !options message)));
    incr current
  done

let parse_argv ?(current : int ref option) (argv : string array) (options : (key * spec * doc) list)
    (anonymous : anon_fun) (message : usage_msg) : unit =
  parse_argv_dynamic ?current argv (ref options) anonymous message

let parse_dynamic (options : (key * spec * doc) list ref) (anonymous : anon_fun)
    (message : usage_msg) : unit =
  try parse_argv_dynamic Sys.argv options anonymous message with
  | Bad text -> prerr_string text; exit 2
  | Help text -> print_string text; exit 0

let parse (options : (key * spec * doc) list) (anonymous : anon_fun) (message : usage_msg) : unit =
  parse_dynamic (ref options) anonymous message
