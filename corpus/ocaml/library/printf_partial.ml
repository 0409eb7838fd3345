(* Nothing is printed, and no printer is called, until the last argument arrives. *)
let () =
  let row = Printf.printf "start %t %s %d\n" (fun _ -> print_string "printer") "fixed" in
  print_endline "before";
  List.iter row [ 1; 2 ];
  let label = Printf.sprintf "%s-%02d" "item" in
  print_endline (String.concat " " (List.map label [ 1; 2; 3 ]))
