module F () = struct type t = T end
module A = F ()
module B = F ()
let same = A.T = B.T
