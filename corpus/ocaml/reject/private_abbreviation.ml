module M : sig type t = private int val one : t end = struct type t = int let one = 1 end
let two = (M.one :> int) + 1
let wrong = M.one + 1
