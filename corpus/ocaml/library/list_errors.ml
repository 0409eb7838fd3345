let attempt f =
  try ignore (f ()); print_endline "no exception" with e -> print_endline (Printexc.to_string e)

let () =
  attempt (fun () -> List.hd []);
  attempt (fun () -> List.tl []);
  attempt (fun () -> List.nth [ 1 ] 1);
  attempt (fun () -> List.nth_opt [ 1 ] (-1));
  attempt (fun () -> List.init (-1) succ);
  attempt (fun () -> List.assoc 1 []);
  attempt (fun () -> List.iter2 (fun x _ -> print_int x) [ 1; 2 ] [ 3 ]);
  attempt (fun () -> List.map2 (fun x _ -> print_int x) [ 1; 2 ] [ 3 ]);
  attempt (fun () -> List.fold_right2 (fun x _ () -> print_int x) [ 1; 2 ] [ 3 ] ());
  attempt (fun () -> List.exists2 ( = ) [ 1; 2 ] [ 1 ]);
  attempt (fun () -> List.for_all2 ( = ) [ 1; 2 ] [ 1 ]);
  attempt (fun () -> List.combine [] [ 1 ])
