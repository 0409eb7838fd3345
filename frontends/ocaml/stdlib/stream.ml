(* Sequences that are used up as they are read. *)

exception Failure
exception Error of string

type 'a t = {
  produce__ : int -> 'a option;  (* It is given the number of elements so far. *)
  ahead__ : 'a Queue.t;
  mutable used__ : int;
  mutable is_over__ : bool;
}

let from (produce__ : int -> 'a option) : 'a t =
  { produce__; ahead__ = Queue.create (); used__ = 0; is_over__ = false }

let of_list (items : 'a list) : 'a t =
  let rest = ref items in
  from (fun _ -> match !rest with [] -> None | item :: others -> rest := others; Some item)

let of_string (text : string) : char t =
  from (fun i -> if i < length__ text then Some text.[i] else None)

let of_bytes (text : bytes) : char t = of_string (cast__ text)

let of_channel (channel : in_channel) : char t =
  from (fun _ -> try Some (input_char channel) with End_of_file -> None)

let count (stream : 'a t) : int = stream.used__

let rec fill__ (stream : 'a t) (wanted : int) : unit =
  let held = Queue.length stream.ahead__ in
  if held < wanted && not stream.is_over__ then begin
    (match stream.produce__ (stream.used__ + held) with
    | Some item -> Queue.add item stream.ahead__
    | None -> stream.is_over__ <- true);
    fill__ stream wanted
  end

let peek (stream : 'a t) : 'a option = fill__ stream 1; Queue.peek_opt stream.ahead__

let npeek (n : int) (stream : 'a t) : 'a list =
  fill__ stream n;
  List.filteri (fun i _ -> i < n) (List.of_seq (Queue.to_seq stream.ahead__))

let next (stream : 'a t) : 'a =
  if Option.is_none (peek stream) then raise Failure;
  stream.used__ <- stream.used__ + 1;
  Queue.take stream.ahead__

let junk (stream : 'a t) : unit = if Option.is_some (peek stream) then ignore (next stream)
let empty (stream : 'a t) : unit = if Option.is_some (peek stream) then raise Failure

let iter (f : 'a -> unit) (stream : 'a t) : unit =
  while Option.is_some (peek stream) do f (next stream) done
