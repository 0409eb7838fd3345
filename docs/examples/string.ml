(* # A plucked string

   This page is an [OCaml](../ocaml.md) program, [`string.ml`](string.ml), as
   [`frontdoor literate`](../literate.md) writes it.

   Fill a short loop with noise, and go round it, replacing each sample by the mean of itself and the
   next. The high frequencies die first, and what is left sounds like a string. The loop's length sets
   the pitch. *)

let rate = 8000
let seed = ref 1

let noise () =
  seed := ((!seed * 1103515245) + 12345) land 0x7fffffff;
  (float_of_int (!seed lsr 8) /. 4194304.) -. 1.

let pluck seconds pitch =
  let period = int_of_float (float_of_int rate /. pitch) in
  let loop = Array.init period (fun _ -> noise ()) in
  Array.init (int_of_float (seconds *. float_of_int rate)) (fun time ->
      let here = time mod period in
      let sample = loop.(here) in
      loop.(here) <- 0.498 *. (sample +. loop.((here + 1) mod period));
      0.8 *. sample)

(* A directive can define a name for those after it. The fields of a record name its lines. *)

type stages = { at_first : float array; later : float array; at_last : float array }

let stages sound =
  let part start = Array.sub sound start 120 in
  { at_first = part 0; later = part 800; at_last = part 7000 }

(* > let note pitch = pluck 1. pitch *)
(* > :plot2d stages (note 220.) *)

(* The compiled code has moved the seed on. It is the same reference on both sides. *)

(* > !seed *)
(* > seed := 1; noise () *)

(* ## A tune

   The notes are in a data file, [`tune.in`](tune.in): how many semitones each is above A, and how many
   seconds it lasts. Only a directive can read a file, and it takes the type from where the value goes. *)

let play (semitones, lengths) =
  let note semitone seconds = pluck seconds (220. *. (2. ** (float_of_int semitone /. 12.))) in
  Array.concat (Array.to_list (Array.map2 note semitones lengths))

(* > (Io.load_value "tune.in" : int array * float array) *)
(* > :audio rate=8000 play (Io.load_value "tune.in") *)

(* A spectrogram shows how much of each frequency there is at each moment. Time runs to the right. *)

let strength sound start frequency =
  let size = 256 and re = ref 0. and im = ref 0. in
  for i = 0 to size - 1 do
    let window = sin (Float.pi *. float_of_int i /. float_of_int size) ** 2. in
    let angle = 2. *. Float.pi *. frequency *. float_of_int i /. float_of_int rate in
    re := !re +. (window *. sound.(start + i) *. cos angle);
    im := !im +. (window *. sound.(start + i) *. sin angle)
  done;
  sqrt ((!re *. !re) +. (!im *. !im))

let spectrogram sound =
  Array.init 120 (fun row ->
      Array.init ((Array.length sound - 256) / 48) (fun column ->
          1. -. (sqrt (strength sound (48 * column) (float_of_int (120 - row) *. 16.)) /. 3.5)))

(* > :img spectrogram (play (Io.load_value "tune.in")) *)
