let fine = 1e1
let n = if true then 1else 2
