(* Each function of [ArrayLabels], with its labelled arguments last and in reverse. *)

let b = Bytes.of_string
let int = string_of_int and bool = string_of_bool and char = Char.escaped and unit () = "()"
let string = String.escaped and bytes x = String.escaped (Bytes.to_string x)
let int32 = Int32.to_string and int64 = Int64.to_string
let list f items = "[" ^ String.concat ";" (List.map f items) ^ "]"
let array f items = list f (Array.to_list items) and seq f items = list f (List.of_seq items)
let option f x = list f (Option.to_list x) and pair f g (x, y) = f x ^ "," ^ g y
let show f x = print_endline (" " ^ try f (x ()) with e -> Printexc.to_string e)

let () =
  show int (fun () -> ArrayLabels.length [| 1; 1; 2 |]);
  show int (fun () -> ArrayLabels.get [| 1; 1; 2 |] 2);
  show unit (fun () -> ArrayLabels.set [| 1; 1; 2 |] 2 1);
  show (array int) (fun () -> ArrayLabels.make 1 2);
  show (array int) (fun () -> ArrayLabels.create 1 2);
  show int (fun () -> Array.length (ArrayLabels.create_float 1));
  show int (fun () -> Array.length (ArrayLabels.make_float 1));
  show (array int) (fun () -> ArrayLabels.init 1 ~f:(fun v0 -> 2 * v0));
  show (array (array int)) (fun () -> ArrayLabels.make_matrix 1 ~dimy:2 ~dimx:1);
  show (array (array int)) (fun () -> ArrayLabels.create_matrix 1 ~dimy:2 ~dimx:1);
  show (array int) (fun () -> ArrayLabels.append [| 1; 1; 2 |] [| 2; 2; 1 |]);
  show (array int) (fun () -> ArrayLabels.concat [ [| 1; 1; 2 |]; [| 1; 1; 2 |]; [| 2; 2; 1 |] ]);
  show (array int) (fun () -> ArrayLabels.sub [| 1; 1; 2 |] ~len:1 ~pos:2);
  show (array int) (fun () -> ArrayLabels.copy [| 1; 1; 2 |]);
  show unit (fun () -> ArrayLabels.fill [| 1; 1; 2 |] 2 ~len:1 ~pos:2);
  show unit (fun () -> ArrayLabels.blit ~len:1 ~dst_pos:2 ~dst:[| 1; 1; 2 |] ~src_pos:2 ~src:[| 1; 1; 2 |]);
  show (list int) (fun () -> ArrayLabels.to_list [| 1; 1; 2 |]);
  show (array int) (fun () -> ArrayLabels.of_list [ 1; 1; 2 ]);
  show unit (fun () -> ArrayLabels.iter [| 2; 2; 1 |] ~f:(fun v0 -> print_int (2 * v0)));
  show unit (fun () -> ArrayLabels.iteri [| 2; 2; 1 |] ~f:(fun v0 v1 -> print_int (2 * v0 - 3 * v1)));
  show (array int) (fun () -> ArrayLabels.map [| 2; 2; 1 |] ~f:(fun v0 -> 2 * v0));
  show (array int) (fun () -> ArrayLabels.mapi [| 2; 2; 1 |] ~f:(fun v0 v1 -> 2 * v0 - 3 * v1));
  show int (fun () -> ArrayLabels.fold_left [| 1; 1; 2 |] ~init:2 ~f:(fun v0 v1 -> 2 * v0 - 3 * v1));
  show (pair int (array int)) (fun () -> ArrayLabels.fold_left_map [| 1; 1; 2 |] ~init:2 ~f:(fun v0 v1 -> (2 * v0 - 3 * v1, 0)));
  show int (fun () -> ArrayLabels.fold_right [| 2; 2; 1 |] ~init:1 ~f:(fun v0 v1 -> 2 * v0 - 3 * v1));
  show unit (fun () -> ArrayLabels.iter2 [| 2; 2; 1 |] [| 1; 1; 2 |] ~f:(fun v0 v1 -> print_int (2 * v0 - 3 * v1)));
  show (array int) (fun () -> ArrayLabels.map2 [| 2; 2; 1 |] [| 1; 1; 2 |] ~f:(fun v0 v1 -> 2 * v0 - 3 * v1));
  show bool (fun () -> ArrayLabels.for_all [| 2; 2; 1 |] ~f:(fun v0 -> (2 * v0) mod 4 = 0));
  show bool (fun () -> ArrayLabels.exists [| 2; 2; 1 |] ~f:(fun v0 -> (2 * v0) mod 4 = 0));
  show bool (fun () -> ArrayLabels.for_all2 [| 2; 2; 1 |] [| 1; 1; 2 |] ~f:(fun v0 v1 -> (2 * v0 - 3 * v1) mod 4 = 0));
  show bool (fun () -> ArrayLabels.exists2 [| 2; 2; 1 |] [| 1; 1; 2 |] ~f:(fun v0 v1 -> (2 * v0 - 3 * v1) mod 4 = 0));
  show bool (fun () -> ArrayLabels.mem 1 ~set:[| 2; 2; 1 |]);
  show bool (fun () -> ArrayLabels.memq 1 ~set:[| 2; 2; 1 |]);
  show (option int) (fun () -> ArrayLabels.find_opt [| 2; 2; 1 |] ~f:(fun v0 -> (2 * v0) mod 4 = 0));
  show (option int) (fun () -> ArrayLabels.find_map [| 2; 2; 1 |] ~f:(fun v0 -> if (2 * v0) mod 4 = 0 then Some v0 else None));
  show (pair (array int) (array int)) (fun () -> ArrayLabels.split [| (1, 2); (1, 2); (2, 1) |]);
  show (array (pair int int)) (fun () -> ArrayLabels.combine [| 1; 1; 2 |] [| 2; 2; 1 |]);
  show unit (fun () -> ArrayLabels.sort [| 2; 2; 1 |] ~cmp:(fun v0 v1 -> v1 - v0));
  show unit (fun () -> ArrayLabels.stable_sort [| 2; 2; 1 |] ~cmp:(fun v0 v1 -> v1 - v0));
  show unit (fun () -> ArrayLabels.fast_sort [| 2; 2; 1 |] ~cmp:(fun v0 v1 -> v1 - v0));
  show (seq int) (fun () -> ArrayLabels.to_seq [| 1; 1; 2 |]);
  show (seq (pair int int)) (fun () -> ArrayLabels.to_seqi [| 1; 1; 2 |]);
  show (array int) (fun () -> ArrayLabels.of_seq (List.to_seq [ 1; 1; 2 ]));
  show int (fun () -> ArrayLabels.unsafe_get [| 1; 1; 2 |] 2);
  show unit (fun () -> ArrayLabels.unsafe_set [| 1; 1; 2 |] 2 1)
