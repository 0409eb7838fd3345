module F (X : sig type t val x : t end) = struct
  let same = X.x
  let wrong = X.x + 1
end
