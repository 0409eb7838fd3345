module M : sig type t = private { mutable x : int } end = struct type t = { mutable x : int } end
let get r = r.M.x
let set r = r.M.x <- 1
