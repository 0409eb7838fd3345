let describe p = Printf.sprintf "%d,%d" p.Geometry.x p.Geometry.y
let check p = if Geometry.norm p = 0 then raise Geometry.Degenerate
let () = print_endline "report"
