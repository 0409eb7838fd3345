let (.%()) grid (x, y) = grid.(y).(x)
let ( .%() <- ) grid (x, y) v = grid.(y).(x) <- v
let ( .?[] ) = Hashtbl.find_opt
let ( .?[]<- ) = Hashtbl.replace

module Sum = struct
  let ( .@{;..} ) a indices = Array.fold_left (fun sum i -> sum + a.(i)) 0 indices
end

let () =
  let grid = Array.make_matrix 2 2 0 and table = Hashtbl.create 1 in
  grid.%(1, 0) <- 5;
  table.?["a"] <- grid.%(1, 0) + 1;
  Printf.printf "%d %d\n" (Option.get table.?["a"]) [| 1; 2; 4 |].Sum.@{0; 2}
