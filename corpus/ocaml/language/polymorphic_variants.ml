(* Variants without declarations: bounds, recursion, inclusion, coercion and representation. *)
type json = [ `Null | `Int of int | `List of json list | `Object of (string * json) list ]
type warm = [ `Red | `Orange ]
type colour = [ warm | `Blue | `Grey of int ]
type 'a tree = [ `Leaf | `Node of 'a tree * 'a * 'a tree ]

let rec show : json -> string = function
  | `Null -> "null"
  | `Int n -> string_of_int n
  | `List items -> "[" ^ String.concat "," (List.map show items) ^ "]"
  | `Object fields -> "{" ^ String.concat "," (List.map (fun (key, value) -> key ^ ":" ^ show value) fields) ^ "}"

let rec length = function `Nil -> 0 | `Cons (_, rest) -> 1 + length rest
let rec insert x : 'a tree -> 'a tree = function
  | `Leaf -> `Node (`Leaf, x, `Leaf)
  | `Node (l, y, r) -> if x < y then `Node (insert x l, y, r) else `Node (l, y, insert x r)
let rec items = function `Leaf -> [] | `Node (l, x, r) -> items l @ (x :: items r)
let warmth (c : warm) = match c with `Red -> 2 | `Orange -> 1
let rate (c : colour) = match c with #warm as w -> warmth w | `Blue -> -1 | `Grey n -> n
let darken = function `Grey n -> `Grey (n - 1) | other -> other
let beats a b = match (a, b) with `Rock, `Scissors | `Scissors, `Paper | `Paper, `Rock -> true | _ -> false
let parse text = match int_of_string_opt text with Some n -> Ok n | None -> Error (`Bad text)
let positive n = if n > 0 then Ok n else Error `Negative

module Safe : sig val check : string -> (int, [> `Bad of string | `Negative ]) result end = struct
  let check text = Result.bind (parse text) positive
end

let () =
  print_endline (show (`Object [ ("a", `List [ `Int 1; `Null ]) ]));
  List.iter (Printf.printf "%d ") (length (`Cons ('a', `Cons ('b', `Nil))) :: items (List.fold_right insert [ 3; 1; 2 ] `Leaf));
  let warm : warm list = [ `Red; `Orange ] in
  List.iter (fun c -> Printf.printf "%d " (rate (darken c))) (`Grey 5 :: `Blue :: (warm :> colour list));
  List.iter (fun text -> print_string (match Safe.check text with Ok _ -> "ok " | Error (`Bad t) -> t | Error `Negative -> " negative"))
    [ "1"; "x"; "-1" ];
  Printf.printf "\n%B %B %B %d %d %d %d\n" (beats `Rock `Scissors) (`A == `A) (`B 1 = `B 1) (compare `Apple `Pear) (compare (`A 1) `B)
    (Hashtbl.hash `Something) (Hashtbl.hash (`Pair (1, 2)));
  try (match (`Blue : colour) with `Red -> ()) with Match_failure _ -> print_endline "unmatched"
