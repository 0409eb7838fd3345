(* Labelled and optional arguments: order, partial application, defaults and evaluation. *)
let say text value = print_string text; value
let range ?(step = say "default " 1) ~first ~last () =
  let rec from i = if i > last then [] else i :: from (i + step) in
  from first
let show items = print_endline (String.concat "," (List.map string_of_int items))
let sub ~from ~take = from - take
let pad ?(left = 0) ?(right = left) text = String.make left '<' ^ text ^ String.make right '>'
let describe ?name ~pair:(a, b) ?size:(width : int = 2) () = Option.value name ~default:"?" ^ string_of_int (a + b + width)
let apply ~(f : x:int -> y:int -> int) = f ~y:1 ~x:10
let forward ?step () = range ?step ~first:1 ~last:4 ()
let rec count ?(total = 0) = function [] -> total | _ :: rest -> count ~total:(total + 1) rest
let fold ~f ~init items = List.fold_left f init items
type printer = { print : ?indent:int -> string -> string }

let () =
  show (range ~last:(say "last " 5) ~first:(say "first " 2) ());
  let upto = range ~last:(say "early " 3) in
  print_string "then ";
  show (upto ~first:0 ~step:3 ());
  let first = 7 and step = Some 2 in
  show (range () ~first ?step ~last:11);
  show [ sub 5 1; sub ~take:5 ~from:1; (sub ~take:2) ~from:9; apply ~f:(fun ~x ~y -> x - y); count [ 1; 2; 3 ] ];
  show (forward () @ forward ~step:2 ());
  List.iter print_endline (List.map pad [ "plain" ] @ List.map (pad ~left:1) [ "one" ] @ [ "piped" |> pad ~right:2; pad ~left:1 @@ "at" ]);
  print_endline (describe ~pair:(1, 2) () ^ describe ~name:"n" ~size:0 ~pair:(1, 1) ());
  show [ [ 1; 2; 3 ] |> fold ~init:0 ~f:( + ); fold [ 4 ] ~f:( * ) ~init:5 ];
  let p = { print = (fun ?(indent = 1) text -> pad ~left:indent ~right:0 text) } in
  print_endline (p.print "field" ^ p.print ~indent:3 "deep")
