type a = { x : int } and b = { y : int }
let mixed = { x = 1; y = 2 }
