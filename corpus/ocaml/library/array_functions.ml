let attempt f =
  try ignore (f ()); print_endline "no exception" with e -> print_endline (Printexc.to_string e)
let show list = print_endline (String.concat " " (List.map string_of_int list))

let show array = show (Array.to_list array)
let xs = [| 3; 1; 4; 1; 5 |]

let () =
  let open Array in
  iter show [| make 2 7; create 0 7; init 3 succ; sub xs 1 3; append [||] xs; concat [ [||]; xs; xs ] |];
  iter show [| mapi ( * ) xs; map2 ( + ) xs xs; of_seq (to_seq xs); map fst (of_seq (to_seqi xs)) |];
  let ys = copy xs in
  blit ys 0 ys 1 3;
  fill ys 4 1 9;
  show ys;
  let matrix = make_matrix 2 2 0 in
  matrix.(0).(1) <- 1;
  iter show matrix;
  show [| fold_left ( - ) 0 xs; fold_right ( - ) xs 0; length (create_float 3) |];
  show (snd (fold_left_map (fun a x -> (a + x, a)) 0 xs));
  show (snd (split (combine xs ys)));
  show (map Bool.to_int [| mem 4 xs; memq 2 xs; for_all (( < ) 0) xs; exists (( < ) 5) xs |]);
  show (map Bool.to_int [| for_all2 ( = ) xs ys; exists2 ( = ) xs ys; find_opt (( < ) 3) xs = Some 4 |]);
  iteri (fun i x -> Printf.printf "%d:%g " i x) (map float xs);
  attempt (fun () -> xs.(5));
  attempt (fun () -> set xs (-1) 0);
  attempt (fun () -> make (-1) 0);
  attempt (fun () -> init (-1) succ);
  attempt (fun () -> sub xs 3 max_int);
  attempt (fun () -> fill xs 5 1 0);
  attempt (fun () -> blit xs 0 ys 1 5);
  attempt (fun () -> map2 ( + ) xs [||])
