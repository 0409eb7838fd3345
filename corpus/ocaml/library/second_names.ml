(* The functions that a module shares with another, or has under an older name. *)
let ints = List.iter (Printf.printf "%d ")
let texts = List.iter (Printf.printf "%S ")
let bools = List.iter (Printf.printf "%B ")
let found = List.iter (fun i -> Printf.printf "%d " (Option.value i ~default:(-1)))
let wide = List.iter (Printf.printf "%Lx ")
let narrow = List.iter (Printf.printf "%lx ")
let text = "abc\129\130Cba\255"

let () =
  let open String in
  List.iter (fun read -> ints [ read text 3 ]) [ get_int8; get_uint8; get_int16_be; get_int16_le; get_int16_ne; get_uint16_be; get_uint16_le; get_uint16_ne ];
  narrow [ get_int32_be text 1; get_int32_le text 1; get_int32_ne text 1 ];
  wide [ get_int64_be text 1; get_int64_le text 1; get_int64_ne text 1 ];
  let b = create 4 in
  fill b 0 4 '.'; blit text 0 b 1 2; set b 0 (get text 5); unsafe_fill b 3 1 (unsafe_get text 0); unsafe_blit text 2 b 2 1; unsafe_set b 1 'z';
  texts [ of_bytes b; capitalize text; uncapitalize "AB"; lowercase "AB"; copy text; of_bytes (to_bytes "x") ];
  iteri (Printf.printf "%d%c") "ab"; Seq.iter (fun (i, c) -> Printf.printf "%d%c" i c) (to_seqi "cd");
  found [ index_from_opt text 1 'a' ]; bools [ for_all (( <> ) 'x') text ]

let () =
  let open Bytes in
  let b = unsafe_of_string text and is_a c = c = 'a' in
  print_newline ();
  texts (List.map unsafe_to_string
           [ capitalize b; capitalize_ascii b; uncapitalize (make 2 'A'); uncapitalize_ascii (make 2 'A'); lowercase (sub b 5 1); lowercase_ascii b;
             uppercase (sub b 0 2); init 2 (get b); map Char.uppercase_ascii b; mapi (fun i _ -> unsafe_get b (8 - i)) b; of_seq (to_seq b) ]);
  bools [ contains b 'C'; contains_from b 6 'C'; rcontains_from b 4 'C'; equal b b; exists is_a b; for_all is_a b ];
  ints [ index_from b 1 'a'; rindex b 'b'; rindex_from b 5 'b'; get_int16_le b 3; get_int16_ne b 3; get_uint16_be b 3; get_uint16_ne b 3;
         fold_left (fun n c -> (2 * n) + Char.code c) 0 b; fold_right (fun c n -> (2 * n) + Char.code c) b 0 ];
  found [ index_opt b 'z'; index_from_opt b 1 'a'; rindex_opt b 'a'; rindex_from_opt b 6 'a' ];
  narrow [ get_int32_ne b 0 ]; wide [ get_int64_ne b 0 ];
  iteri (Printf.printf "%d%c") (sub b 0 2); Seq.iter (fun (i, c) -> Printf.printf "%d%c" i c) (to_seqi (sub b 0 2));
  let b = make 32 '.' in
  List.iteri (fun i write -> write b (2 * i) (0x4142 + i)) [ set_int8; set_uint8; set_int16_be; set_int16_ne; set_uint16_be; set_uint16_le; set_uint16_ne ];
  set_int32_le b 14 0x41424344l; set_int32_ne b 18 (-2l); set_int64_be b 22 0x4142434445464748L;
  texts [ to_string b ];
  set_int64_ne b 0 1L; unsafe_blit b 14 b 8 2; unsafe_blit_string "xy" 0 b 10 2; unsafe_fill b 12 2 'f'; unsafe_set b 31 '!';
  texts [ to_string b ]

let () =
  let open Float in
  print_newline ();
  List.iter (fun f -> Printf.printf "%.12g " (f 0.5))
    [ abs; acos; asin; asinh; atan; atanh; cosh; sinh; tan; tanh; exp2; expm1; log1p; neg; add one; sub zero; mul minus_one; div one; pow 2.; rem 1.25 ];
  let low, high = min_max 2. 1. and least, _ = min_max_num nan 3. in
  texts (List.map to_string [ acosh 2.; low; high; least; of_int 3; of_string "1e3"; next_after 1. 2. -. 1. ]);
  ints [ to_int 2.9; hash 1.5 ]; bools [ of_string_opt "x" = None ]

let () =
  let open Buffer in
  let b = of_seq (String.to_seq "gone") and copy = Bytes.make 2 '.' in
  blit b 1 copy 0 2; clear b; add_bytes b copy; add_subbytes b copy 1 1; add_channel b stdin 0; add_uint8 b 200;
  List.iter (fun add -> add b 0x4142) [ add_int16_be; add_int16_le; add_int16_ne; add_uint16_le; add_uint16_ne ];
  add_int32_be b 1l; add_int32_ne b 1l; add_int64_le b 2L; add_int64_ne b 3L;
  texts [ contents b ]; ints [ Seq.fold_left (fun sum (i, _) -> sum + i) 0 (to_seqi b) ]

let () =
  print_newline ();
  ints (List.flatten [ List.fast_sort compare [ 2; 1 ]; List.stable_sort compare [ 4; 3 ]; List.find_all (( < ) 5) [ 5; 6 ] ]);
  let a = Array.get (Array.create_matrix 2 2 7) 1 in
  Array.unsafe_set a 0 9; Array.fast_sort compare a; Array.iter2 (Printf.printf "%d%d ") a a;
  found [ Array.find_map (fun n -> if n > 7 then Some n else None) a; Some (Array.unsafe_get a 0 + Array.length (Array.make_float 2)) ];
  bools [ Option.is_some None; Result.is_ok (Ok 1); Result.is_error (Ok 1); Either.is_right (Either.Left 1) ];
  let queue = Queue.create () and stack = Stack.create () in
  Queue.add_seq queue (Option.to_seq (Some 1)); Stack.add_seq stack (Result.to_seq (Ok 2));
  let first = Queue.peek_opt queue in
  found [ first; Queue.take_opt queue; Stack.top_opt stack; Result.to_option (Error ()); Either.find_right (Either.Right 3) ]
