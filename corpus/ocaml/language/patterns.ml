let kind = function
  | 'a' .. 'z' | 'Z' .. 'A' -> "letter"
  | '0' .. '9' as digit when digit > '4' -> "high"
  | '\n' | '\t' | '\032' -> "space"
  | _ -> "other"
let shape = function
  | [], _ | _, [||] -> 0
  | [ x ], [| y |] | [ _; x ], [| _; y |] -> x + y
  | (-1 :: _ :: _ as all), _ -> List.length all
  | _ -> -1
let constants = function "a", 1.5, true, (), 1L -> 1 | _, -2., _, _, _ -> 2 | _ -> 3
let nested = function Some Some (n : int) :: _ -> n | Some None :: _ | None :: _ | [] -> 0
let () =
  List.iter (fun c -> print_endline (kind c)) [ 'q'; 'Q'; '7'; '2'; ' ' ];
  Printf.printf "%d %d %d %d\n" (shape ([ 1 ], [||])) (shape ([ 1; 2 ], [| 3; 4 |]))
    (shape ([ -1; 0; 0 ], [| 1 |])) (nested [ Some (Some 8) ]);
  Printf.printf "%d %d\n" (constants ("a", 1.5, true, (), 1L)) (constants ("", -2., false, (), 0L))
