module M = Map.Make (String)
module Ints = Map.Make (Int)

let pairs items = print_endline (String.concat " " (List.map (fun (k, v) -> k ^ string_of_int v) items))
let show map = pairs (M.bindings map)
let bools items = print_endline (String.concat " " (List.map string_of_bool items))
let of_list items = M.of_seq (List.to_seq items)

let () =
  let a = of_list [ ("d", 4); ("a", 1); ("c", 0); ("f", 6); ("c", 3) ] and b = M.add "c" 30 (M.singleton "e" 50) in
  List.iter show [ a; M.remove "c" a; M.update "c" (Option.map succ) a; M.update "z" (fun _ -> Some 9) b; M.empty ];
  show (M.union (fun _ x y -> Some (x - y)) a b);
  show (M.merge (fun k x y -> print_string k; match (x, y) with Some _, Some _ -> None | x, None | None, x -> x) a b);
  show (M.map (fun v -> print_int v; v * 2) a);
  show (M.mapi (fun k v -> String.length k + v) a);
  show (M.filter (fun k _ -> print_string k; k > "a") a);
  show (M.filter_map (fun _ v -> if v mod 2 = 0 then Some (v / 2) else None) a);
  let odd, even = M.partition (fun _ v -> v mod 2 = 1) a and below, at, above = M.split "c" a in
  List.iter show [ odd; even; below; above; M.add_seq (M.to_seq b) a ];
  bools [ M.mem "a" a; M.is_empty a; M.equal ( = ) a (M.add "a" 1 a); M.equal ( = ) a b; at = Some 3 ];
  bools [ M.add "a" 1 a == a; M.remove "q" a == a; M.for_all (fun _ v -> v > 0) a; M.exists (fun k _ -> k = "b") a ];
  bools [ M.find_opt "b" a = None; (match M.find "b" a with _ -> false | exception Not_found -> true) ];
  pairs [ M.min_binding a; M.max_binding a; M.choose a; M.find_first (( <= ) "b") a; M.find_last (( >= ) "e") a ];
  pairs (List.filter_map Fun.id [ M.min_binding_opt M.empty; M.max_binding_opt b; M.choose_opt b; M.find_first_opt (( < ) "x") a; M.find_last_opt (( > ) "x") a ]);
  List.iter (fun seq -> pairs (List.of_seq seq)) [ M.to_rev_seq a; M.to_seq_from "b" a ];
  M.iter (Printf.printf "%s=%d ") b;
  Printf.printf "%d %d %d %d\n" (M.cardinal a) (M.find "f" a) (M.compare compare a b) (M.fold (fun _ v n -> (n * 10) + v) a 0);
  let counts = ref Ints.empty in
  for i = 1 to 3000 do
    let key = i * 7919 mod 509 in
    counts := if i mod 3 = 0 then Ints.remove key !counts else Ints.add key i !counts
  done;
  print_int (Ints.fold (fun k v h -> ((h * 31) + k + v) mod 1_000_003) !counts 0)
