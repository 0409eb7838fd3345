module type VERTEX = sig type t val compare : t -> t -> int val pp : t -> string end
module type GRAPH = sig
  type vertex
  type t
  module VSet : Set.S with type elt = vertex
  module VMap : Map.S with type key = vertex
  exception Cycle of vertex list
  val empty : t
  val add_edge : vertex -> vertex -> t -> t
  val reach : vertex -> t -> VSet.t
  val topo : t -> vertex list
  val degrees : t -> int VMap.t
end
module Make (V : VERTEX) : GRAPH with type vertex = V.t = struct
  type vertex = V.t
  module VSet = Set.Make (V)
  module VMap = Map.Make (V)
  type t = VSet.t VMap.t
  exception Cycle of vertex list
  let empty = VMap.empty
  let succs v g = try VMap.find v g with Not_found -> VSet.empty
  let add_edge a b g = VMap.add a (VSet.add b (succs a g)) g
  let reach v g = let rec go v seen = if VSet.mem v seen then seen else VSet.fold go (succs v g) (VSet.add v seen) in go v VSet.empty
  let topo g =
    let rec visit path v acc = if List.mem v path then raise (Cycle path) else if List.mem v acc then acc else v :: VSet.fold (visit (v :: path)) (succs v g) acc in
    VMap.fold (fun v _ -> visit [] v) g []
  let degrees = VMap.map VSet.cardinal
end
module G = Make (struct include String let pp s = s end)
module Open (V : Set.OrderedType) = struct module S = Set.Make (V) let one x = S.singleton x end
module O = Open (String)
module SS = Set.Make (String)
let () =
  let g = G.(empty |> add_edge "a" "b" |> add_edge "b" "c") in
  print_endline (String.concat " " (G.topo g @ G.VSet.elements (G.reach "b" g) @ SS.elements (O.one "z")));
  G.VMap.iter (Printf.printf "%s%d") (G.degrees g);
  try ignore (G.topo (G.add_edge "c" "a" g)) with G.Cycle p -> List.iter print_string p
