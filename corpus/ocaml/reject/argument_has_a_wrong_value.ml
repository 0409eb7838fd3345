module S = Set.Make (struct
  type t = int
  let compare a b = a < b
end)
