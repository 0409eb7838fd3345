(* A seed gives OCaml's own sequence, and so does having none. *)
let draw () =
  let a = Random.bits () in
  let b = Random.int 1000 in
  let c = Random.float 2. in
  let d = Random.bool () in
  let e = Random.int32 2_000_000_000l in
  let f = Random.int64 5_000_000_000_000_000_000L in
  let g = Random.nativeint 77n in
  let h = Random.full_int 2_000_000_000 in
  Printf.printf "%d %d %h %B %ld %Ld %nd %d %d\n" a b c d e f g h (Random.full_int max_int)

let () =
  draw ();
  Random.init 42; draw (); for _ = 1 to 200 do ignore (Random.int 600_000_000) done; draw ();
  Random.full_init (Array.init 70 (fun i -> i - 5)); draw ();
  let saved = Random.get_state () in
  draw (); Random.set_state saved; draw ();
  let state = Random.State.make [||] in
  let twin = Random.State.copy state in
  Printf.printf "%d %d\n" (Random.State.int state 100) (Random.State.bits twin);
  Random.self_init ();
  Printf.printf "%B\n" (Random.int 5 < 5 && Random.State.float (Random.State.make_self_init ()) 1. <= 1.);
  try ignore (Random.int 0) with Invalid_argument text -> print_endline text
