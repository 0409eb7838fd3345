let show list = List.iter (Printf.printf "%.12g ") list; print_newline ()
let truths list = List.iter (Printf.printf "%b ") list; print_newline ()

let () =
  show [ sqrt 2.; 2. ** 0.5; exp 1.; log 10.; log10 1000.; sin 1.; cos 1.; atan2 1. (-1.); hypot 3. 4. ];
  show [ floor (-1.5); ceil 1.5; mod_float 7.5 (-2.); ldexp 1.5 3; fst (frexp 12.); fst (modf (-2.25)) ];
  let open Float in
  show [ pi; round 2.5; round (-0.4); trunc (-2.7); cbrt 27.; log2 8.; copy_sign 1. (-0.); epsilon ];
  show [ succ 1. -. 1.; 1. -. pred 1.; succ (-1.) +. 1.; min 0. (-0.); max (-0.) 0.; min_num nan 1.; max_num 2. nan ];
  truths [ is_nan (min 1. nan); is_nan (max nan 1.); equal nan nan; is_integer 2.; is_integer infinity ];
  truths [ is_finite max_float; is_infinite (succ max_float); sign_bit (pred 0.); compare nan neg_infinity < 0 ];
  truths
    (List.map2 (fun x kind -> classify_float x = kind)
       [ min_float; pred min_float; -0.; neg_infinity; nan ]
       [ FP_normal; FP_subnormal; FP_zero; FP_infinite; FP_nan ])
