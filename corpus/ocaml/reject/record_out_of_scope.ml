module P = struct type t = { x : int } end
let known : P.t = { x = 1 }
let unknown = { x = 1 }
