open Geometry
let () =
  let p = { x = 3; y = 4 } in
  Printf.printf "%d %s\n" (Geometry.norm p) (Report.describe p);
  try Report.check origin with Degenerate -> print_endline "degenerate"
