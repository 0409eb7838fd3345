(* Each function of [ListLabels], with its labelled arguments last and in reverse. *)

let b = Bytes.of_string
let int = string_of_int and bool = string_of_bool and char = Char.escaped and unit () = "()"
let string = String.escaped and bytes x = String.escaped (Bytes.to_string x)
let int32 = Int32.to_string and int64 = Int64.to_string
let list f items = "[" ^ String.concat ";" (List.map f items) ^ "]"
let array f items = list f (Array.to_list items) and seq f items = list f (List.of_seq items)
let option f x = list f (Option.to_list x) and pair f g (x, y) = f x ^ "," ^ g y
let show f x = print_endline (" " ^ try f (x ()) with e -> Printexc.to_string e)

let () =
  show int (fun () -> ListLabels.length [ 3; 1; 2 ]);
  show int (fun () -> ListLabels.compare_lengths [ 3; 1; 2 ] [ 1; 2; 3 ]);
  show int (fun () -> ListLabels.compare_length_with [ 3; 1; 2 ] ~len:2);
  show (list int) (fun () -> ListLabels.cons 1 [ 1; 2; 3 ]);
  show int (fun () -> ListLabels.hd [ 3; 1; 2 ]);
  show (list int) (fun () -> ListLabels.tl [ 3; 1; 2 ]);
  show int (fun () -> ListLabels.nth [ 3; 1; 2 ] 2);
  show (option int) (fun () -> ListLabels.nth_opt [ 3; 1; 2 ] 2);
  show (list int) (fun () -> ListLabels.rev [ 3; 1; 2 ]);
  show (list int) (fun () -> ListLabels.init ~f:(fun v0 -> 2 * v0) ~len:1);
  show (list int) (fun () -> ListLabels.append [ 3; 1; 2 ] [ 1; 2; 3 ]);
  show (list int) (fun () -> ListLabels.rev_append [ 3; 1; 2 ] [ 1; 2; 3 ]);
  show (list int) (fun () -> ListLabels.concat [ [ 2; 3; 1 ]; [ 3; 1; 2 ]; [ 1; 2; 3 ] ]);
  show (list int) (fun () -> ListLabels.flatten [ [ 2; 3; 1 ]; [ 3; 1; 2 ]; [ 1; 2; 3 ] ]);
  show bool (fun () -> ListLabels.equal [ 1; 2; 3 ] [ 2; 3; 1 ] ~eq:( = ));
  show int (fun () -> ListLabels.compare [ 1; 2; 3 ] [ 2; 3; 1 ] ~cmp:(fun v0 v1 -> v1 - v0));
  show unit (fun () -> ListLabels.iter [ 1; 2; 3 ] ~f:(fun v0 -> print_int (2 * v0)));
  show unit (fun () -> ListLabels.iteri [ 1; 2; 3 ] ~f:(fun v0 v1 -> print_int (2 * v0 - 3 * v1)));
  show (list int) (fun () -> ListLabels.map [ 1; 2; 3 ] ~f:(fun v0 -> 2 * v0));
  show (list int) (fun () -> ListLabels.mapi [ 1; 2; 3 ] ~f:(fun v0 v1 -> 2 * v0 - 3 * v1));
  show (list int) (fun () -> ListLabels.rev_map [ 1; 2; 3 ] ~f:(fun v0 -> 2 * v0));
  show (list int) (fun () -> ListLabels.filter_map [ 1; 2; 3 ] ~f:(fun v0 -> if (2 * v0) mod 4 = 0 then Some v0 else None));
  show (list int) (fun () -> ListLabels.concat_map [ 1; 2; 3 ] ~f:(fun v0 -> [ 2 * v0; 0 ]));
  show (pair int (list int)) (fun () -> ListLabels.fold_left_map [ 2; 3; 1 ] ~init:2 ~f:(fun v0 v1 -> (2 * v0 - 3 * v1, 0)));
  show int (fun () -> ListLabels.fold_left [ 2; 3; 1 ] ~init:2 ~f:(fun v0 v1 -> 2 * v0 - 3 * v1));
  show int (fun () -> ListLabels.fold_right [ 1; 2; 3 ] ~init:1 ~f:(fun v0 v1 -> 2 * v0 - 3 * v1));
  show unit (fun () -> ListLabels.iter2 [ 1; 2; 3 ] [ 2; 3; 1 ] ~f:(fun v0 v1 -> print_int (2 * v0 - 3 * v1)));
  show (list int) (fun () -> ListLabels.map2 [ 1; 2; 3 ] [ 2; 3; 1 ] ~f:(fun v0 v1 -> 2 * v0 - 3 * v1));
  show (list int) (fun () -> ListLabels.rev_map2 [ 1; 2; 3 ] [ 2; 3; 1 ] ~f:(fun v0 v1 -> 2 * v0 - 3 * v1));
  show int (fun () -> ListLabels.fold_left2 [ 2; 3; 1 ] [ 3; 1; 2 ] ~init:2 ~f:(fun v0 v1 v2 -> 2 * v0 - 3 * v1 - 4 * v2));
  show int (fun () -> ListLabels.fold_right2 [ 1; 2; 3 ] [ 2; 3; 1 ] ~init:2 ~f:(fun v0 v1 v2 -> 2 * v0 - 3 * v1 - 4 * v2));
  show bool (fun () -> ListLabels.for_all [ 1; 2; 3 ] ~f:(fun v0 -> (2 * v0) mod 4 = 0));
  show bool (fun () -> ListLabels.exists [ 1; 2; 3 ] ~f:(fun v0 -> (2 * v0) mod 4 = 0));
  show bool (fun () -> ListLabels.for_all2 [ 1; 2; 3 ] [ 2; 3; 1 ] ~f:(fun v0 v1 -> (2 * v0 - 3 * v1) mod 4 = 0));
  show bool (fun () -> ListLabels.exists2 [ 1; 2; 3 ] [ 2; 3; 1 ] ~f:(fun v0 v1 -> (2 * v0 - 3 * v1) mod 4 = 0));
  show bool (fun () -> ListLabels.mem 1 ~set:[ 1; 2; 3 ]);
  show bool (fun () -> ListLabels.memq 1 ~set:[ 1; 2; 3 ]);
  show int (fun () -> ListLabels.find [ 1; 2; 3 ] ~f:(fun v0 -> (2 * v0) mod 4 = 0));
  show (option int) (fun () -> ListLabels.find_opt [ 1; 2; 3 ] ~f:(fun v0 -> (2 * v0) mod 4 = 0));
  show (option int) (fun () -> ListLabels.find_map [ 1; 2; 3 ] ~f:(fun v0 -> if (2 * v0) mod 4 = 0 then Some v0 else None));
  show (list int) (fun () -> ListLabels.filter [ 1; 2; 3 ] ~f:(fun v0 -> (2 * v0) mod 4 = 0));
  show (list int) (fun () -> ListLabels.find_all [ 1; 2; 3 ] ~f:(fun v0 -> (2 * v0) mod 4 = 0));
  show (list int) (fun () -> ListLabels.filteri [ 1; 2; 3 ] ~f:(fun v0 v1 -> (2 * v0 - 3 * v1) mod 4 = 0));
  show (pair (list int) (list int)) (fun () -> ListLabels.partition [ 1; 2; 3 ] ~f:(fun v0 -> (2 * v0) mod 4 = 0));
  show (pair (list int) (list int)) (fun () -> ListLabels.partition_map [ 1; 2; 3 ] ~f:(fun v0 -> if v0 > 1 then Either.Left v0 else Right 0));
  show int (fun () -> ListLabels.assoc 1 [ (1, 2); (2, 3); (3, 1) ]);
  show (option int) (fun () -> ListLabels.assoc_opt 1 [ (1, 2); (2, 3); (3, 1) ]);
  show int (fun () -> ListLabels.assq 1 [ (1, 2); (2, 3); (3, 1) ]);
  show (option int) (fun () -> ListLabels.assq_opt 1 [ (1, 2); (2, 3); (3, 1) ]);
  show bool (fun () -> ListLabels.mem_assoc 1 ~map:[ (1, 2); (2, 3); (3, 1) ]);
  show bool (fun () -> ListLabels.mem_assq 1 ~map:[ (1, 2); (2, 3); (3, 1) ]);
  show (list (pair int int)) (fun () -> ListLabels.remove_assoc 1 [ (1, 2); (2, 3); (3, 1) ]);
  show (list (pair int int)) (fun () -> ListLabels.remove_assq 1 [ (1, 2); (2, 3); (3, 1) ]);
  show (pair (list int) (list int)) (fun () -> ListLabels.split [ (3, 1); (1, 2); (2, 3) ]);
  show (list (pair int int)) (fun () -> ListLabels.combine [ 3; 1; 2 ] [ 1; 2; 3 ]);
  show (list int) (fun () -> ListLabels.sort [ 1; 2; 3 ] ~cmp:(fun v0 v1 -> v1 - v0));
  show (list int) (fun () -> ListLabels.stable_sort [ 1; 2; 3 ] ~cmp:(fun v0 v1 -> v1 - v0));
  show (list int) (fun () -> ListLabels.fast_sort [ 1; 2; 3 ] ~cmp:(fun v0 v1 -> v1 - v0));
  show (list int) (fun () -> ListLabels.sort_uniq [ 1; 2; 3 ] ~cmp:(fun v0 v1 -> v1 - v0));
  show (list int) (fun () -> ListLabels.merge [ 1; 2; 3 ] [ 2; 3; 1 ] ~cmp:(fun v0 v1 -> v1 - v0));
  show (seq int) (fun () -> ListLabels.to_seq [ 3; 1; 2 ]);
  show (list int) (fun () -> ListLabels.of_seq (List.to_seq [ 3; 1; 2 ]))
