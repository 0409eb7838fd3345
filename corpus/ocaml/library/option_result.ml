let attempt f =
  try ignore (f ()); print_endline "no exception" with e -> print_endline (Printexc.to_string e)
let show list = print_endline (String.concat " " (List.map string_of_int list))

let () =
  let open Option in
  show (List.concat_map to_list [ map succ (some 1); bind (Some 2) (fun _ -> none); join (Some (Some 3)) ]);
  show [ compare Int.compare None (Some 1); Bool.to_int (equal ( = ) (Some 1) (Some 1) && is_none None) ];
  iter print_endline (Some "some");
  attempt (fun () -> get None)

let () =
  let open Result in
  show (List.concat_map to_list [ map succ (ok 1); bind (Ok 2) error; join (Ok (Ok 3)) ]);
  iter_error print_endline (map_error string_of_int (Error 4));
  attempt (fun () -> get_ok (Error ()));
  attempt (fun () -> get_error (Ok ()))

let () =
  let open Either in
  show (List.filter_map find_left [ map_left succ (left 1); map_right succ (right 2); Left 3 ]);
  show Fun.[ id 1; const 2 (); flip ( - ) 1 5; Bool.to_int (negate is_left (Right ())) ]
