let fine x x = x
let f (x, x) = x
