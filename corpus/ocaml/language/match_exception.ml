let find key = match List.assoc key [ (1, Some "one"); (2, None) ] with
  | Some name -> name
  | None | exception Not_found -> "nothing"
let rec count n = match if n = 0 then raise Exit else n - 1 with
  | exception Exit -> "finished"
  | next -> count next
let () =
  List.iter (fun key -> print_endline (find key)) [ 1; 2; 3 ];
  print_endline (count 100);
  (try match () with () -> raise Exit | exception Exit -> print_endline "wrong"
   with Exit -> print_endline "an arm is outside the handler");
  (try match failwith "other" with () -> () | exception Exit -> () with Failure m -> print_endline m);
  match raise Not_found with () -> () | exception _ -> print_endline "any"
