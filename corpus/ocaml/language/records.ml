type point = { x : int; mutable y : int }
type 'a tagged = { tag : string; item : 'a }
let () =
  let x = 1 and y = 2 in
  let p = { x; y } in
  let q = { p with x = 10 } in
  p.y <- 5;
  let { x = px; y } = p and { y = qy; _ } = q in
  let text = { { tag = "t"; item = 1 } with item = "changed" } in
  Printf.printf "%d %d %d %d %s %s\n" px y q.x qy text.tag text.item;
  let cell = { contents = 3 } in
  cell := !cell + 1;
  print_int cell.contents
