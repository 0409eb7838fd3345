type point = { x : int; y : int }
exception Degenerate
let origin = { x = 0; y = 0 }
let norm { x; y } = (x * x) + (y * y)
let () = print_endline "geometry"
