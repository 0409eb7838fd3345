(* # A Julia set with `Par`

   This page is an [OCaml](../ocaml.md) program, [`julia.ml`](julia.ml), as
   [`frontdoor literate`](../literate.md) writes it. It uses [parallel arrays](../par.md).

   Fix a complex number *c*, and keep replacing *z* by *z*² + *c*. Each pixel is a starting value of
   *z*, and no pixel needs another, so the picture is one `Par.init`. *)

let limit : int = 200

let depth ((cx, cy) : float * float) (x : float) (y : float) : int =
  let rec go x y n =
    if n = limit || (x *. x) +. (y *. y) > 4.0 then n
    else go ((x *. x) -. (y *. y) +. cx) ((2.0 *. x *. y) +. cy) (n + 1)
  in
  go x y 0

let depths (c : float * float) (width : int) (height : int) : int Par.t =
  let place i size = float_of_int ((2 * i) - size) *. 1.6 /. float_of_int width in
  Par.init (width * height) (fun i -> depth c (place (i mod width) width) (place (i / width) height))

(* Most pixels escape at once. To spread the shades evenly, count the pixels of each depth with
   `hist`, and add up the counts with `scan`. That gives each depth its rank. *)

let ranks (depths : int Par.t) : int Par.t =
  Par.scan ( + ) 0 (Par.hist ( + ) 0 (limit + 1) depths (Par.map (fun _ -> 1) depths))

let colour (share : float) : int =
  let channel power = int_of_float (255.0 *. (share ** power)) in
  0xff000000 lor (channel 6.0 lsl 16) lor (channel 3.0 lsl 8) lor channel 1.0

let picture (c : float * float) (width : int) (height : int) : int array array =
  let depths = depths c width height in
  let ranks = ranks depths and pixels = float_of_int (width * height) in
  let colours = Par.map (fun n -> colour (float_of_int (Par.get ranks n) /. pixels)) depths in
  Array.init height (fun y -> Array.init width (fun x -> Par.get colours ((y * width) + x)))

(* > :img picture (-0.8, 0.156) 480 300 *)

(* A failure is an ordinary exception, and it is that of the lowest index. *)

exception Trapped of int

let first_trapped (depths : int Par.t) : int option =
  let check i = if Par.get depths i = limit then raise (Trapped i) in
  match Par.init (Par.length depths) check with
  | _ -> None
  | exception Trapped pixel -> Some pixel

(* > first_trapped (depths (-0.8, 0.156) 480 300) *)

(* A document runs its operations sequentially. `frontdoor run julia.ml --backend gpu --timings` runs
   the same ones on a GPU. *)

let () = print_int (Par.reduce ( + ) 0 (ranks (depths (-0.8, 0.156) 480 300)))
