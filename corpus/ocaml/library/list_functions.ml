let show list = print_endline (String.concat " " (List.map string_of_int list))

let xs = [ 3; 1; 4; 1; 5 ]
let even n = n mod 2 = 0
let half n = if even n then Some (n / 2) else None
let bits = List.map Bool.to_int

let () =
  let open List in
  show [ length xs; hd xs; nth xs 2; compare_lengths xs []; compare_length_with xs 9 ];
  iter show [ rev xs; tl xs; cons 0 xs; append xs [ 9 ]; rev_append xs [ 9 ]; concat [ xs; []; xs ] ];
  iter show [ mapi ( * ) xs; rev_map succ xs; filter_map half xs; concat_map (fun n -> [ n; -n ]) xs ];
  iter show [ filter even xs; filteri (fun i _ -> even i) xs; map2 ( + ) xs xs; rev_map2 ( * ) xs xs ];
  show [ fold_left ( - ) 0 xs; fold_right ( - ) xs 0; find even xs; Option.get (find_map half xs) ];
  show [ fold_left2 (fun a x y -> (x * y) - a) 0 xs xs; fold_right2 (fun x y a -> x + y - a) xs xs 0 ];
  show (bits [ for_all even xs; exists even xs; mem nan [ nan ]; memq 5 xs; nth_opt xs 5 = None ]);
  show (bits [ for_all2 ( = ) xs xs; exists2 ( < ) xs xs; equal ( = ) xs (tl xs); find_opt even [] = None ]);
  show [ compare Int.compare xs [ 3; 1 ]; compare Int.compare xs [ 3; 2 ]; compare Int.compare xs xs ];
  let both (a, b) = show (a @ (0 :: b)) in
  both (partition even xs);
  both (partition_map (fun n -> if even n then Either.Left n else Either.Right (-n)) xs);
  both (split (combine xs (rev xs)));
  let total, sums = fold_left_map (fun a x -> (a + x, a)) 0 xs in
  show (total :: sums);
  let pairs = combine xs (init 5 Fun.id) in
  show [ assoc 1 pairs; assq 5 pairs; assoc 1 (remove_assoc 1 pairs); length (remove_assq 7 pairs) ];
  show (bits [ mem_assoc 4 pairs; mem_assq 2 pairs; assoc_opt 2 pairs = None; assq_opt 4 pairs = Some 2 ]);
  show (of_seq (to_seq xs))
