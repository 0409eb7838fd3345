type old = A | B
type young = A
let f = function A -> 0 | B -> 1
