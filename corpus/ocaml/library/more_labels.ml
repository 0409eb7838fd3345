open StdLabels
open MoreLabels
module M = Map.Make (Int)
module S = Set.Make (Int)
module H = Hashtbl.Make (struct type t = int let equal = ( = ) let hash n = n end)
module Seeded = Stdlib.Hashtbl.MakeSeeded (struct type t = int let equal = ( = ) let hash = ( + ) end)

let () =
  let map = List.fold_left [ 3; 1; 2 ] ~init:M.empty ~f:(fun map key -> M.add map ~key ~data:(key * key)) in
  M.iter (M.map map ~f:succ) ~f:(fun ~key ~data -> Printf.printf "%d:%d " key data);
  print_int (S.fold (S.filter ~f:(( < ) 1) (S.of_list [ 1; 2; 3 ])) ~init:0 ~f:( + ));
  let table = Hashtbl.create 1 and own = H.create 1 and seeded = Seeded.create ~random:false 1 in
  Hashtbl.replace table ~key:"a" ~data:1; H.add own ~key:2 ~data:3; Seeded.add seeded 4 5;
  Hashtbl.iter (Hashtbl.rebuild table) ~f:(fun ~key ~data -> Printf.printf " %s=%d" key data);
  Printf.printf " %d %d" (H.fold own ~init:1 ~f:(fun ~key ~data sum -> key + data + sum)) (Seeded.find seeded 4);
  Hashtbl.randomize ();
  Printf.printf " %s %B\n" (String.concat ~sep:"-" (Array.to_list (Array.map [| 1; 2 |] ~f:string_of_int))) (Hashtbl.is_randomized ());
  print_endline (Bytes.sub_string (Bytes.of_string "abc") ~pos:1 ~len:2)
