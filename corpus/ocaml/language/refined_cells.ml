(* A local cell holds numbers only on the paths where a test has shown its type. *)
type _ kind = Real : float kind | Text : string kind

let rec grow : type a. a kind -> a -> int -> a =
 fun kind first turns ->
  let cell = ref first in
  for _ = 1 to turns do
    match kind with Real -> cell := !cell +. 1.5 | Text -> cell := !cell ^ "!"
  done;
  if turns > 2 then grow kind !cell 1 else !cell

let compared flag =
  let left = ref [] and right = ref (List.init 2 (fun _ -> flag)) in
  while List.length !left < 2 do left := flag :: !left done;
  let copy = ref !left in
  for _ = 1 to 7 do copy := !right done;
  !left = !copy

let () = Printf.printf "%g %s %b\n" (grow Real 1. 3) (grow Text "a" 3) (compared (Array.length Sys.argv > 5))
