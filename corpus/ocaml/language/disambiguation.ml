type old = A | B of int | C of int * int
type young = A | B of int | C
type plane = { x : int; y : int }
type space = { x : int; y : int; z : int }
type label = { x : string }
module Hidden = struct type t = A | D end
let weigh (v : old) = match v with A -> 0 | B n -> n | C _ -> 9
let flat = { x = 1; y = 2 }
let across (p : plane) = p.x
let name l = l.x
let hidden (h : Hidden.t) = match h with A -> "a" | Hidden.D -> "d"
let () =
  Printf.printf "%d %d %d %d %s %s\n" (weigh A) (weigh (B 4)) (weigh (C (1, 2))) (across flat)
    (name { x = "n" }) (hidden Hidden.A)
