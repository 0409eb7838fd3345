(* Small functions that no other program here happens to call. *)
let ints = List.iter (Printf.printf "%d ")
let floats = List.iter (Printf.printf "%.12g ")
let bools = List.iter (Printf.printf "%B ")

let () =
  Int.(ints [ abs (-2); add 1 2; sub 1 2; mul 2 3; div 7 2; neg one; zero; minus_one; succ max_int - min_int; pred 1; max 1 2; min 1 2;
              logand 6 3; logor 6 3; logxor 6 3; lognot 6; shift_left 1 4; shift_right (-8) 1; shift_right_logical (-8) 60 ]);
  Int32.(Printf.printf "%ld %B " (add (neg 1l) (sub 5l 2l)) (equal 1l 2l));
  Int64.(Printf.printf "%ld %B " (to_int32 (add (neg 1L) (sub (of_int32 5l) 2L))) (equal 1L 1L));
  floats [ abs_float (-1.); acos 0.5; acosh 2.; asin 0.5; asinh 1.; atan 1.; atanh 0.5; copysign 1. (-2.); cosh 1.; sinh 1.; tan 1.; tanh 1.;
           epsilon_float; expm1 0.1; log1p 0.1; float_of_int (int_of_char 'a'); ~+. (~-. 1.); Int.to_float (~- 2); Bool.to_float true ];
  bools [ 1 != 2; true & false; false or true; bool_of_string_opt "no" = None; Int.equal 1 1; Unit.equal () (); Fun.negate (( = ) 1) 1 ];
  print_endline (String.concat " " [ Int.to_string 5; Unit.to_string (); valid_float_lexem "1"; Fun.const "c" 0; Fun.flip ( ^ ) "a" "b"; Sys.os_type ]);
  List.iter print_char [ Char.lowercase_ascii 'A'; Char.unsafe_chr 66; Char.uppercase 'c' ];
  ints (List.of_seq (Seq.concat_map (fun n -> List.to_seq [ n; n ]) (List.to_seq [ 1; 2 ])));
  Lazy.(ints [ force_val (lazy_from_val 1); force (lazy_from_fun (fun () -> 2)) ]);
  Complex.(floats [ one.re; zero.im ]);
  let table = Hashtbl.create 1 in
  Hashtbl.add_seq table (List.to_seq [ (1, 2); (1, 3) ]); Hashtbl.replace_seq table (List.to_seq [ (1, 4) ]);
  ints (List.of_seq (Hashtbl.to_seq_keys table) @ List.of_seq (Hashtbl.to_seq_values table));
  ints [ Hashtbl.hash_param 1 1 [ 1; 2 ]; Hashtbl.seeded_hash 7 "a"; Hashtbl.seeded_hash_param 5 5 7 (1, 2); __LINE__ ];
  Printf.ibprintf (Buffer.create 1) "%d" 1; Printf.ikbprintf ignore (Buffer.create 1) "%d" 1; Printf.kprintf print_endline "%d" 1;
  Printexc.record_backtrace false; Printexc.print_backtrace stdout; ignore (Printexc.get_backtrace ());
  bools [ Printexc.backtrace_status (); Printexc.use_printers Exit = None; Sys.unix; Sys.win32; Sys.cygwin; !Sys.interactive;
          Sys.max_string_length > 0; Sys.executable_name <> ""; Sys.ocaml_version >= "4.13" ];
  print_endline (Printexc.exn_slot_name Not_found ^ Printexc.to_string_default (Failure "f"));
  (try Printexc.print invalid_arg "a" with Invalid_argument _ -> ()); Printexc.catch ignore ();
  (try raise_notrace Exit with Exit -> let n = ref 0 in decr n; ints [ !n ]);
  set_binary_mode_in stdin true; set_binary_mode_out stdout true;
  output_byte stdout 65; output_char stdout 'b'; output_bytes stdout (Bytes.of_string "c\n"); flush_all ();
  prerr_bytes Bytes.empty; prerr_char ' '; prerr_string ""; prerr_int 1; prerr_float 1.; prerr_endline ""; prerr_newline ();
  let held = Bytes.create 2 in
  really_input stdin held 0 2; print_bytes held;
  let byte = input_byte stdin in
  ints [ byte; input_binary_int stdin ]; print_endline (input_line stdin);
  let n = read_int_opt () in
  bools [ n = Some 12; read_float_opt () = None ];
  close_in_noerr stdin; close_out_noerr stderr; do_at_exit (); close_out stdout
