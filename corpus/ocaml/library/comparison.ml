let attempt f =
  try ignore (f ()); print_endline "no exception" with e -> print_endline (Printexc.to_string e)
let show list = print_endline (String.concat " " (List.map string_of_int list))

type shape = Dot | Line | Circle of float | Box of int * int

let relate a b = show (compare a b :: List.map Bool.to_int [ a = b; a <> b; a < b; a <= b; a > b; a >= b ])

let () =
  relate 1 2;
  relate 'b' 'a';
  relate Line Dot;
  relate Line (Circle 1.);
  relate (Box (1, 2)) Dot;
  relate (Box (1, 2)) (Box (1, 3));
  relate "ab" "b";
  relate [| 9 |] [| 1; 2 |];
  relate [ 9 ] [ 1; 2 ];
  relate 0. (-0.);
  relate nan nan;
  relate (Some nan) (Some 1.);
  relate 1L (-1L);
  show (max [ 1 ] [ 1; 0 ] @ [ min 3 2; Bool.to_int (ref 1 == ref 1) ]);
  attempt (fun () -> succ = pred)
