let () =
  let grid = [| [| 1; 2 |]; [| 3; 4 |] |] and text = "hello" in
  grid.(1).(0) <- grid.(0).(1) * 10;
  Printf.printf "%d %c %d\n" grid.(1).(0) text.[1] (Array.length [||]);
  (try print_char text.[5] with Invalid_argument m -> print_endline m);
  try grid.(-1) <- [||] with Invalid_argument m -> print_endline m
