let fine : 'a -> 'a = fun x -> x + 1
let f : 'a. 'a -> 'a = fun x -> x + 1
