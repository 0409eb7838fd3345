type id = { id : 'a. 'a -> 'a }
let next = { id = fun n -> n + 1 }
