(* Each function of [BytesLabels], with its labelled arguments last and in reverse. *)

let b = Bytes.of_string
let int = string_of_int and bool = string_of_bool and char = Char.escaped and unit () = "()"
let string = String.escaped and bytes x = String.escaped (Bytes.to_string x)
let int32 = Int32.to_string and int64 = Int64.to_string
let list f items = "[" ^ String.concat ";" (List.map f items) ^ "]"
let array f items = list f (Array.to_list items) and seq f items = list f (List.of_seq items)
let option f x = list f (Option.to_list x) and pair f g (x, y) = f x ^ "," ^ g y
let show f x = print_endline (" " ^ try f (x ()) with e -> Printexc.to_string e)

let () =
  show int (fun () -> BytesLabels.length (b "abcb Xy\tefg"));
  show char (fun () -> BytesLabels.get (b "abcb Xy\tefg") 2);
  show unit (fun () -> BytesLabels.set (b "abcb Xy\tefg") 2 'b');
  show int (fun () -> Bytes.length (BytesLabels.create 1));
  show bytes (fun () -> BytesLabels.make 1 'b');
  show bytes (fun () -> BytesLabels.init 1 ~f:(fun v0 -> Char.chr (97 + abs (2 * v0) mod 26)));
  show bytes (fun () -> BytesLabels.empty);
  show bytes (fun () -> BytesLabels.copy (b "abcb Xy\tefg"));
  show bytes (fun () -> BytesLabels.of_string "abcb Xy\tefg");
  show string (fun () -> BytesLabels.to_string (b "abcb Xy\tefg"));
  show bytes (fun () -> BytesLabels.sub (b "abcb Xy\tefg") ~len:1 ~pos:2);
  show string (fun () -> BytesLabels.sub_string (b "abcb Xy\tefg") ~len:1 ~pos:2);
  show int (fun () -> Bytes.length (BytesLabels.extend (b "abcb Xy\tefg") ~right:1 ~left:2));
  show unit (fun () -> BytesLabels.fill (b "abcb Xy\tefg") 'b' ~len:1 ~pos:2);
  show unit (fun () -> BytesLabels.blit ~len:1 ~dst_pos:2 ~dst:(b "abcb Xy\tefg") ~src_pos:2 ~src:(b "abcb Xy\tefg"));
  show unit (fun () -> BytesLabels.blit_string ~len:1 ~dst_pos:2 ~dst:(b "abcb Xy\tefg") ~src_pos:2 ~src:"abcb Xy\tefg");
  show bytes (fun () -> BytesLabels.concat [ (b "bcdefghijkl"); (b "bcdefghijkl"); (b "abcb Xy\tefg") ] ~sep:(b "abcb Xy\tefg"));
  show bytes (fun () -> BytesLabels.cat (b "abcb Xy\tefg") (b "bcdefghijkl"));
  show unit (fun () -> BytesLabels.iter (b "bcdefghijkl") ~f:(fun v0 -> print_int (2 * Char.code v0)));
  show unit (fun () -> BytesLabels.iteri (b "bcdefghijkl") ~f:(fun v0 v1 -> print_int (2 * v0 - 3 * Char.code v1)));
  show bytes (fun () -> BytesLabels.map (b "bcdefghijkl") ~f:(fun v0 -> Char.chr (97 + abs (2 * Char.code v0) mod 26)));
  show bytes (fun () -> BytesLabels.mapi (b "bcdefghijkl") ~f:(fun v0 v1 -> Char.chr (97 + abs (2 * v0 - 3 * Char.code v1) mod 26)));
  show int (fun () -> BytesLabels.fold_left (b "abcb Xy\tefg") ~init:2 ~f:(fun v0 v1 -> 2 * v0 - 3 * Char.code v1));
  show int (fun () -> BytesLabels.fold_right (b "bcdefghijkl") ~init:1 ~f:(fun v0 v1 -> 2 * Char.code v0 - 3 * v1));
  show bool (fun () -> BytesLabels.for_all (b "bcdefghijkl") ~f:(fun v0 -> (2 * Char.code v0) mod 4 = 0));
  show bool (fun () -> BytesLabels.exists (b "bcdefghijkl") ~f:(fun v0 -> (2 * Char.code v0) mod 4 = 0));
  show bytes (fun () -> BytesLabels.trim (b "abcb Xy\tefg"));
  show bytes (fun () -> BytesLabels.escaped (b "abcb Xy\tefg"));
  show int (fun () -> BytesLabels.index (b "abcb Xy\tefg") 'b');
  show (option int) (fun () -> BytesLabels.index_opt (b "abcb Xy\tefg") 'b');
  show int (fun () -> BytesLabels.rindex (b "abcb Xy\tefg") 'b');
  show (option int) (fun () -> BytesLabels.rindex_opt (b "abcb Xy\tefg") 'b');
  show int (fun () -> BytesLabels.index_from (b "abcb Xy\tefg") 2 'b');
  show (option int) (fun () -> BytesLabels.index_from_opt (b "abcb Xy\tefg") 2 'b');
  show int (fun () -> BytesLabels.rindex_from (b "abcb Xy\tefg") 2 'b');
  show (option int) (fun () -> BytesLabels.rindex_from_opt (b "abcb Xy\tefg") 2 'b');
  show bool (fun () -> BytesLabels.contains (b "abcb Xy\tefg") 'b');
  show bool (fun () -> BytesLabels.contains_from (b "abcb Xy\tefg") 2 'b');
  show bool (fun () -> BytesLabels.rcontains_from (b "abcb Xy\tefg") 2 'b');
  show bytes (fun () -> BytesLabels.uppercase (b "abcb Xy\tefg"));
  show bytes (fun () -> BytesLabels.lowercase (b "abcb Xy\tefg"));
  show bytes (fun () -> BytesLabels.capitalize (b "abcb Xy\tefg"));
  show bytes (fun () -> BytesLabels.uncapitalize (b "abcb Xy\tefg"));
  show bytes (fun () -> BytesLabels.uppercase_ascii (b "abcb Xy\tefg"));
  show bytes (fun () -> BytesLabels.lowercase_ascii (b "abcb Xy\tefg"));
  show bytes (fun () -> BytesLabels.capitalize_ascii (b "abcb Xy\tefg"));
  show bytes (fun () -> BytesLabels.uncapitalize_ascii (b "abcb Xy\tefg"));
  show int (fun () -> BytesLabels.compare (b "abcb Xy\tefg") (b "bcdefghijkl"));
  show bool (fun () -> BytesLabels.equal (b "abcb Xy\tefg") (b "bcdefghijkl"));
  show bool (fun () -> BytesLabels.starts_with (b "bcdefghijkl") ~prefix:(b "abcb Xy\tefg"));
  show bool (fun () -> BytesLabels.ends_with (b "bcdefghijkl") ~suffix:(b "abcb Xy\tefg"));
  show string (fun () -> BytesLabels.unsafe_to_string (b "abcb Xy\tefg"));
  show bytes (fun () -> BytesLabels.unsafe_of_string "abcb Xy\tefg");
  show (list bytes) (fun () -> BytesLabels.split_on_char (b "bcdefghijkl") ~sep:'b');
  show (seq char) (fun () -> BytesLabels.to_seq (b "abcb Xy\tefg"));
  show (seq (pair int char)) (fun () -> BytesLabels.to_seqi (b "abcb Xy\tefg"));
  show bytes (fun () -> BytesLabels.of_seq (List.to_seq [ 'b'; 'b'; 'b' ]));
  show int (fun () -> BytesLabels.get_uint8 (b "abcb Xy\tefg") 2);
  show int (fun () -> BytesLabels.get_int8 (b "abcb Xy\tefg") 2);
  show int (fun () -> BytesLabels.get_uint16_ne (b "abcb Xy\tefg") 2);
  show int (fun () -> BytesLabels.get_uint16_be (b "abcb Xy\tefg") 2);
  show int (fun () -> BytesLabels.get_uint16_le (b "abcb Xy\tefg") 2);
  show int (fun () -> BytesLabels.get_int16_ne (b "abcb Xy\tefg") 2);
  show int (fun () -> BytesLabels.get_int16_be (b "abcb Xy\tefg") 2);
  show int (fun () -> BytesLabels.get_int16_le (b "abcb Xy\tefg") 2);
  show int32 (fun () -> BytesLabels.get_int32_ne (b "abcb Xy\tefg") 2);
  show int32 (fun () -> BytesLabels.get_int32_be (b "abcb Xy\tefg") 2);
  show int32 (fun () -> BytesLabels.get_int32_le (b "abcb Xy\tefg") 2);
  show int64 (fun () -> BytesLabels.get_int64_ne (b "abcb Xy\tefg") 2);
  show int64 (fun () -> BytesLabels.get_int64_be (b "abcb Xy\tefg") 2);
  show int64 (fun () -> BytesLabels.get_int64_le (b "abcb Xy\tefg") 2);
  show unit (fun () -> BytesLabels.set_uint8 (b "abcb Xy\tefg") 2 1);
  show unit (fun () -> BytesLabels.set_int8 (b "abcb Xy\tefg") 2 1);
  show unit (fun () -> BytesLabels.set_uint16_ne (b "abcb Xy\tefg") 2 1);
  show unit (fun () -> BytesLabels.set_uint16_be (b "abcb Xy\tefg") 2 1);
  show unit (fun () -> BytesLabels.set_uint16_le (b "abcb Xy\tefg") 2 1);
  show unit (fun () -> BytesLabels.set_int16_ne (b "abcb Xy\tefg") 2 1);
  show unit (fun () -> BytesLabels.set_int16_be (b "abcb Xy\tefg") 2 1);
  show unit (fun () -> BytesLabels.set_int16_le (b "abcb Xy\tefg") 2 1);
  show unit (fun () -> BytesLabels.set_int32_ne (b "abcb Xy\tefg") 2 5l);
  show unit (fun () -> BytesLabels.set_int32_be (b "abcb Xy\tefg") 2 5l);
  show unit (fun () -> BytesLabels.set_int32_le (b "abcb Xy\tefg") 2 5l);
  show unit (fun () -> BytesLabels.set_int64_ne (b "abcb Xy\tefg") 2 5L);
  show unit (fun () -> BytesLabels.set_int64_be (b "abcb Xy\tefg") 2 5L);
  show unit (fun () -> BytesLabels.set_int64_le (b "abcb Xy\tefg") 2 5L);
  show char (fun () -> BytesLabels.unsafe_get (b "abcb Xy\tefg") 2);
  show unit (fun () -> BytesLabels.unsafe_set (b "abcb Xy\tefg") 2 'b');
  show unit (fun () -> BytesLabels.unsafe_blit ~len:1 ~dst_pos:2 ~dst:(b "abcb Xy\tefg") ~src_pos:2 ~src:(b "abcb Xy\tefg"));
  show unit (fun () -> BytesLabels.unsafe_blit_string ~len:1 ~dst_pos:2 ~dst:(b "abcb Xy\tefg") ~src_pos:2 ~src:"abcb Xy\tefg");
  show unit (fun () -> BytesLabels.unsafe_fill (b "abcb Xy\tefg") 'b' ~len:1 ~pos:2)
