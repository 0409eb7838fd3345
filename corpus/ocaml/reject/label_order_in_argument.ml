let apply f = f ~x:1 ~y:2
let minus ~y ~x = x - y
let n = apply minus
