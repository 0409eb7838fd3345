(* Modules and exceptions inside expressions are made anew each time, and capture variables. *)
let distinct_modulo n items =
  let module S = Set.Make (struct type t = int let compare a b = compare (a mod n) (b mod n) end) in
  S.elements (List.fold_left (fun set x -> S.add x set) S.empty items)

let sort_unique : type a. (a -> a -> int) -> a list -> a list =
 fun compare items ->
  let module S = Set.Make (struct type t = a let compare = compare end) in
  S.elements (S.of_list items)

let counter step =
  let module C = struct
    type state = Idle | Running of int
    let state = ref Idle
    let id x = x
    let next () =
      let n = match !state with Idle -> 0 | Running n -> n + step in
      state := Running n;
      n
  end in
  let open C in
  id (fun () -> id (next ()))

let scaled factor =
  let module F (X : sig val base : int end) = struct
    let total = X.base * factor
    let plus n = total + n
  end in
  let module A = F (struct let base = 1 end) in
  let module B = F (struct let base = 100 end) in
  A.plus (B.plus 0)

let find : type a. (a -> bool) -> a list -> a option =
 fun test items ->
  let exception Found of a in
  try List.iter (fun x -> if test x then raise (Found x)) items; None with Found x -> Some x

let rec depth n escape =
  let exception Here in
  try if n = 0 then escape () else depth (n - 1) (if n = 3 then fun () -> raise Here else escape)
  with Here -> n

module Catch (X : sig exception E of int end) = struct
  let run f = try f () with X.E 0 -> "zero" | Exit -> "exit" | X.E n -> string_of_int n
end
exception Mine of int
module C = Catch (struct exception E = Mine end)

module Either (X : sig exception E end) = struct
  let which skip e = match e with X.E when not skip -> "E" | Not_found -> "Not_found" | _ -> "other"
end
module E = Either (struct exception E = Not_found end)

let () =
  List.iter (Printf.printf "%d ") (distinct_modulo 3 [ 4; 7; 3; 5 ] @ distinct_modulo 2 [ 4; 7; 3 ]);
  print_endline (String.concat "" (sort_unique (fun a b -> compare b a) [ "a"; "c"; "a"; "b" ]));
  let a = counter 2 and b = counter 5 in
  ignore (a ()); ignore (b ()); ignore (a ());
  Printf.printf "%d %d %d\n" (a ()) (b ()) (scaled 3);
  Printf.printf "%c %d\n" (Option.get (find (( < ) 'a') [ 'a'; 'k' ])) (depth 5 (fun () -> -1));
  print_endline (C.run (fun () -> raise (Mine 4)) ^ C.run (fun () -> raise Exit));
  print_endline (E.which false Not_found ^ E.which true Not_found ^ E.which false Exit);
  let exception Local of string * int in
  print_endline (Printexc.to_string (Local ("a", 1)));
  let open struct let hidden = 42 end in
  print_int hidden
