open Complex

let a = { re = 3.; im = -4. }
let b = { re = -1.; im = 0.5 }

let () =
  List.iter
    (fun z -> Printf.printf "%.10g %+.10gi\n" z.re z.im)
    [ add a b; sub a b; mul a i; div a b; inv a; conj (neg a); sqrt a; sqrt b; exp b; log a; pow a b; polar 2. 1. ];
  Printf.printf "%g %g %g\n" (norm a) (norm2 a) (arg b)
