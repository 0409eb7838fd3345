module F (X : sig type t val x : t end) = struct let pair = (X.x, X.x) end
module M = F (struct type t = int let x = 1 end)
let fine = fst M.pair + 1
let wrong = snd M.pair ^ ""
