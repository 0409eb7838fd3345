module Array = struct
  include Array
  let get a i = a.(i mod length a)
end
let () =
  let a = [| 1; 2 |] in
  a.(1) <- 7;
  print_int a.(5)
