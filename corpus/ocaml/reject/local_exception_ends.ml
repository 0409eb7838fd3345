let f () = let exception E in ()
let g () = raise E
