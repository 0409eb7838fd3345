module F (X : sig end) = struct let cell = ref [] end
module A = F (List)
let () = A.cell := [ 1 ]
let () = A.cell := [ "one" ]
