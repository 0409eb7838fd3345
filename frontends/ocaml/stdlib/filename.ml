(* Unix paths, as text. *)

let current_dir_name : string = "."
let parent_dir_name : string = ".."
let dir_sep : string = "/"
let null : string = "/dev/null"
let is_relative (path : string) : bool = path = "" || path.[0] <> '/'

let is_implicit (path : string) : bool =
  is_relative path
  && not (String.starts_with ~prefix:"./" path || String.starts_with ~prefix:"../" path)

let concat (folder : string) (name : string) : string =
  if folder = "" || String.ends_with ~suffix:"/" folder then folder ^ name else folder ^ "/" ^ name

(* The index after the last character before [stop] that is a slash, or that is not. *)
let rec back__ (path : string) (stop : int) ~(to_slash : bool) : int =
  if stop = 0 || (path.[stop - 1] = '/') = to_slash then stop else back__ path (stop - 1) ~to_slash

let basename (path : string) : string =
  match back__ path (length__ path) ~to_slash:false with
  | 0 -> if path = "" then "." else "/"
  | stop -> let start = back__ path stop ~to_slash:true in slice__ path start (stop - start)

let dirname (path : string) : string =
  let start = back__ path (back__ path (length__ path) ~to_slash:false) ~to_slash:true in
  match back__ path start ~to_slash:false with
  | 0 -> if is_relative path then "." else "/"
  | stop -> slice__ path 0 stop

let check_suffix (name : string) (suffix : string) : bool = String.ends_with ~suffix name

let chop_suffix (name : string) (suffix : string) : string =
  if length__ name < length__ suffix then invalid_arg "Filename.chop_suffix";
  slice__ name 0 (length__ name - length__ suffix)

let chop_suffix_opt ~(suffix : string) (name : string) : string option =
  if check_suffix name suffix then Some (chop_suffix name suffix) else None

(* Dots at the start of a name begin no extension. *)
let extension (path : string) : string =
  let start = back__ path (length__ path) ~to_slash:true in
  match String.rindex_opt path '.' with
  | Some dot when dot > start && String.exists (( <> ) '.') (slice__ path start (dot - start)) ->
      slice__ path dot (length__ path - dot)
  | _ -> ""

let remove_extension (path : string) : string = chop_suffix path (extension path)

let chop_extension (path : string) : string =
  if extension path = "" then invalid_arg "Filename.chop_extension" else remove_extension path

let quote (text : string) : string =
  "'" ^ String.concat "'\\''" (String.split_on_char '\'' text) ^ "'"
