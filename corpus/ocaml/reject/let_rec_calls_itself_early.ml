let rec fine = let again n = fine n in fun n -> again n
let rec early = let get () = early in get ()
