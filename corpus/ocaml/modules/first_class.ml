module type SHOW = sig type t val show : t -> string end
module type ITEM = sig include SHOW val value : t val name : string end

module IntShow = struct type t = int let show = string_of_int end
module Pi = struct type t = float let name = "pi" let value = 3.14 let show = string_of_float end

let show_all : type a. (module SHOW with type t = a) -> a list -> string =
 fun (module S : SHOW with type t = a) items -> String.concat ";" (List.map S.show items)

let list_of : type a. (module SHOW with type t = a) -> (module SHOW with type t = a list) =
 fun element -> (module struct type t = a list let show items = "[" ^ show_all element items ^ "]" end)

let item name n : (module ITEM) =
  (module struct type t = int * int let name = name let value = (n, n) let show (a, b) = string_of_int (a * b) end)

let describe (module I : ITEM) = I.name ^ "=" ^ I.show I.value
let items = [ (module Pi : ITEM); item "square" 7; (module Pi) ]

module Chosen = (val if List.length items > 2 then item "big" 9 else (module Pi) : ITEM)

type registry = { title : string; entry : (module ITEM) }
let titled { title; entry } = let module I = (val entry : ITEM) in title ^ I.name
let name (m : (module ITEM)) = let module I = (val m) in I.name

module type PLUGIN = sig
  exception Stop
  module Make (X : SHOW) : sig val twice : X.t -> string end
  val run : unit -> unit
end

let plugin separator =
  (module struct
    exception Stop
    module Make (X : SHOW) = struct let twice x = X.show x ^ separator ^ X.show x end
    let run () = raise Stop
  end : PLUGIN)

let () =
  print_endline (show_all (module IntShow) [ 1; 2 ]);
  print_endline (show_all (list_of (list_of (module IntShow))) [ [ [ 1 ]; [ 2; 3 ] ] ]);
  List.iter (fun m -> print_endline (describe m)) items;
  List.iter (fun (module I : ITEM) -> print_string I.name) items;
  print_endline (Chosen.show Chosen.value ^ titled { title = "t"; entry = (module Chosen) } ^ name (module Pi));
  let (module P : PLUGIN) = plugin "+" and (module Q : PLUGIN) = plugin "-" in
  let module M = Q.Make (IntShow) in
  try P.run () with Q.Stop -> print_endline "Q" | P.Stop -> print_endline (M.twice 4)
