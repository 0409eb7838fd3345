module S = Set.Make (Int)

let list items = print_endline (String.concat " " (List.map string_of_int items))
let show set = list (S.elements set)
let bools items = print_endline (String.concat " " (List.map string_of_bool items))
let options items = list (List.map (function Some x -> x | None -> -1) items)
let scattered n = List.init n (fun i -> i * 7919 mod 1009)

let () =
  let a = S.of_list [ 5; 1; 9; 3; 7; 1; 11 ] and b = S.of_seq (List.to_seq [ 3; 4; 5 ]) in
  List.iter show [ a; S.union a b; S.inter a b; S.diff a b; S.remove 5 a; S.singleton 2; S.empty ];
  bools [ S.mem 3 a; S.is_empty a; S.subset b a; S.subset (S.inter a b) b; S.disjoint a b; S.equal a (S.add 1 a) ];
  bools [ S.add 1 a == a; S.remove 2 a == a; S.filter (fun _ -> true) a == a; S.map Fun.id a == a ];
  bools [ S.for_all (fun x -> x > 0) a; S.exists (fun x -> x > 11) a ];
  list [ S.compare a b; S.compare b a; S.cardinal a; S.min_elt a; S.max_elt a; S.choose a; S.find 7 a ];
  list [ S.find_first (fun x -> x > 3) a; S.find_last (fun x -> x < 9) a; S.fold (fun x n -> (n * 10) + x) b 0 ];
  options [ S.min_elt_opt S.empty; S.max_elt_opt b; S.choose_opt b; S.find_opt 2 a ];
  options [ S.find_first_opt (fun x -> x > 99) a; S.find_last_opt (fun x -> x < 99) a ];
  show (S.map (fun x -> print_int x; x mod 4) a);
  show (S.filter_map (fun x -> if x > 4 then Some (-x) else None) a);
  let small, large = S.partition (fun x -> print_int x; x < 6) a and below, present, above = S.split 7 a in
  List.iter show [ small; large; below; above ];
  S.iter print_int b;
  bools [ present; (match S.min_elt S.empty with _ -> false | exception Not_found -> true) ];
  List.iter (fun seq -> list (List.of_seq seq)) [ S.to_seq a; S.to_rev_seq a; S.to_seq_from 4 a ];
  show (S.add_seq (S.to_seq b) (S.singleton 0));
  let many = List.fold_right S.add (scattered 900) S.empty in
  let fewer = List.fold_right S.remove (scattered 500) many and evens = S.filter (fun x -> x mod 2 = 0) many in
  let digest set = S.fold (fun x h -> ((h * 31) + x) mod 1_000_003) set 0 in
  list (List.map digest [ many; fewer; S.union fewer evens; S.inter fewer evens; S.diff evens fewer ])
