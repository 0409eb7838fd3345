let rec fine = fun () -> fine ()
let rec n = n + 1
