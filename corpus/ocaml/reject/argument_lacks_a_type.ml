module F (X : sig type t val x : t end) = struct end
module Good = F (struct type t = int let x = 1 end)
module Bad = F (struct
  let x = 1
end)
