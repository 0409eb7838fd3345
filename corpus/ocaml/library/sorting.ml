(* Keys repeat, so the letters show where each sort leaves equal elements. *)
let items n = List.init n (fun i -> (((i * i) + (n * i / 2)) mod 5, Char.chr (97 + i)))
let by_key (a, _) (b, _) = compare a b
let show list = List.iter (fun (_, c) -> print_char c) list; print_char ' '
let in_place sort list = let array = Array.of_list list in sort by_key array; Array.to_list array

let () =
  List.iter
    (fun n ->
      let items = items n in
      show (List.sort by_key items);
      show (List.sort_uniq by_key items);
      show (in_place Array.sort items);
      show (in_place Array.stable_sort items);
      print_newline ())
    [ 0; 1; 2; 3; 4; 6; 11; 20 ];
  show (List.merge by_key [ (1, 'a'); (2, 'b') ] [ (1, 'c'); (3, 'd') ])
