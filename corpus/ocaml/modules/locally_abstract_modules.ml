let sort (type s) (module S : Set.S with type elt = s) l = S.elements (List.fold_right S.add l S.empty)
let make_set (type s) cmp = let module S = Set.Make (struct type t = s let compare = cmp end) in (module S : Set.S with type elt = s)
let () = List.iter print_int (sort (make_set (fun a b -> b - a)) [ 1; 3; 2 ]); List.iter print_string (sort (module Set.Make (String)) [ "b"; "a" ])
let memo (type k) (hash : k -> int) f = let module H = Hashtbl.Make (struct type t = k let equal = ( = ) let hash = hash end) in
  let t = H.create 3 in fun k -> try H.find t k with Not_found -> let v = f k in H.add t k v; v
let () = print_int (memo String.length String.length "abc")
let local (type a) (x : a) = let module M = struct type t = Box of a | Two of t * t exception E of t let rec get = function Box x -> x | Two (a, _) -> get a end in
  try raise (M.E (M.Two (M.Box x, M.Box x))) with M.E t -> M.get t
let () = print_int (local 3)
