(* Pseudo-random numbers. A seed gives the sequence that it gives in OCaml 4.13: a lagged Fibonacci
   generator on 55 words of 30 bits, whose first state comes from a chain of MD5 digests. *)

module State = struct
  type t = { words__ : int array; mutable index__ : int }

  let mask__ : int = 0x3FFF_FFFF

  let make (seed : int array) : t =
    let seed = if Array.length seed = 0 then [| 0 |] else seed in
    let words__ = Array.init 55 Fun.id and digest = ref "x" in
    for i = 0 to 54 + max 55 (Array.length seed) do
      digest := Digest.string (!digest ^ string_of_int seed.(i mod Array.length seed));
      words__.(i mod 55) <- words__.(i mod 55) lxor String.uint32_le__ !digest 0 land mask__
    done;
    { words__; index__ = 0 }

  let make_self_init () : t = make [| Sys.nanoseconds__ () |]
  let copy (state : t) : t = { state with words__ = Array.copy state.words__ }

  let bits (state : t) : int =
    let i = (state.index__ + 1) mod 55 and words = state.words__ in
    let next =
      (words.((i + 24) mod 55) + (words.(i) lxor ((words.(i) lsr 25) land 31))) land mask__
    in
    state.index__ <- i;
    words.(i) <- next;
    next

  (* Draws again while the number is in the last, incomplete run of [bound] up to [largest]. *)
  let rec below__ (draw : t -> int) (largest : int) (state : t) (bound : int) : int =
    let n = draw state in
    if n - (n mod bound) > largest - bound + 1 then below__ draw largest state bound
    else n mod bound

  let int (state : t) (bound : int) : int =
    if bound <= 0 || bound > mask__ then invalid_arg "Random.int"
    else below__ bits mask__ state bound

  let full_int (state : t) (bound : int) : int =
    let bits31 state =
      let low = bits state in ((bits state land 0x3FFF_C000) lsl 1) lor (low lsr 15)
    in
    let bits62 state =
      let first = bits state in
      let second = bits state in
      (((bits state land 0x3FFF_FE00) lsl 32) lor ((second land 0x3FFF_FE00) lsl 11))
      lor (first lsr 10)
    in
    if bound <= 0 then invalid_arg "Random.full_int"
    else if bound <= mask__ then int state bound
    else if bound <= 0x7FFF_FFFF then below__ bits31 0x7FFF_FFFF state bound
    else below__ bits62 max_int state bound

  let int32 (state : t) (bound : int32) : int32 =
    let bits31 state = let low = bits state in low lor ((bits state land 1) lsl 30) in
    if bound <= 0l then invalid_arg "Random.int32";
    Int32.of_int (below__ bits31 0x7FFF_FFFF state (Int32.to_int bound))

  let rec int64 (state : t) (bound : int64) : int64 =
    if bound <= 0L then invalid_arg "Random.int64";
    let low = bits state in
    let middle = Int64.of_int (low lor (bits state lsl 30)) in
    let n = Int64.logor middle (Int64.shift_left (Int64.of_int (bits state land 7)) 60) in
    let rest = Int64.rem n bound in
    if Int64.sub n rest > Int64.succ (Int64.sub Int64.max_int bound) then int64 state bound
    else rest

  let nativeint (state : t) (bound : nativeint) : nativeint =
    Int64.to_nativeint (int64 state (Int64.of_nativeint bound))

  let float (state : t) (bound : float) : float =
    let scale = 1073741824. and low = float_of_int (bits state) in
    ((low /. scale) +. float_of_int (bits state)) /. scale *. bound

  let bool (state : t) : bool = bits state land 1 = 0
end

let current__ : State.t option ref = ref None

let state__ () : State.t =
  match !current__ with
  | Some state -> state
  | None -> let state = State.make [| 27182818 |] in current__ := Some state; state

let full_init (seed : int array) : unit = current__ := Some (State.make seed)
let init (seed : int) : unit = full_init [| seed |]
let self_init () : unit = current__ := Some (State.make_self_init ())
let get_state () : State.t = State.copy (state__ ())
let set_state (state : State.t) : unit = current__ := Some (State.copy state)
let bits () : int = State.bits (state__ ())
let int (bound : int) : int = State.int (state__ ()) bound
let full_int (bound : int) : int = State.full_int (state__ ()) bound
let int32 (bound : int32) : int32 = State.int32 (state__ ()) bound
let int64 (bound : int64) : int64 = State.int64 (state__ ()) bound
let nativeint (bound : nativeint) : nativeint = State.nativeint (state__ ()) bound
let float (bound : float) : float = State.float (state__ ()) bound
let bool () : bool = State.bool (state__ ())
