let x = 1
let first () = x
let x = 2 and y = x
let (a, b), c = (x, y), first ()
let id, twice = (fun v -> v), fun f v -> f (f v)
let [ only ] = [ "one" ] [@@warning "-8"]
let (typed : int) = id 4
let () =
  let x = x * 10 and z = x in
  let x = x + z in
  Printf.printf "%d %d %d %d %s %d\n" a b c x (id only) (twice succ typed)
;;
print_endline (twice (fun s -> s ^ "!") "done")
