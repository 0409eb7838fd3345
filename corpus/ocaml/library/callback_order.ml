let seen n = print_int n; n
let traced a b = Printf.printf "%d?%d " a b; compare a b
let line _ = print_newline ()
let xs = [ 5; 2; 7; 1; 4; 3; 6 ]

let () =
  line (List.map seen xs);
  line (List.mapi (fun i _ -> seen i) xs);
  line (List.init 4 seen);
  line (List.filter (fun n -> seen n > 3) xs);
  line (List.concat_map (fun n -> [ seen n ]) xs);
  line (List.fold_right (fun n _ -> seen n) xs 0);
  line (Array.init 4 seen);
  line (Array.map seen (Array.of_list xs));
  line (String.map (fun c -> print_char c; c) "abc");
  line (List.sort traced xs);
  line (Array.sort traced (Array.of_list (xs @ [ 9; 8 ])));
  line (Array.stable_sort traced (Array.of_list xs))
