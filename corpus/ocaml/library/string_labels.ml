(* Each function of [StringLabels], with its labelled arguments last and in reverse. *)

let b = Bytes.of_string
let int = string_of_int and bool = string_of_bool and char = Char.escaped and unit () = "()"
let string = String.escaped and bytes x = String.escaped (Bytes.to_string x)
let int32 = Int32.to_string and int64 = Int64.to_string
let list f items = "[" ^ String.concat ";" (List.map f items) ^ "]"
let array f items = list f (Array.to_list items) and seq f items = list f (List.of_seq items)
let option f x = list f (Option.to_list x) and pair f g (x, y) = f x ^ "," ^ g y
let show f x = print_endline (" " ^ try f (x ()) with e -> Printexc.to_string e)

let () =
  show string (fun () -> StringLabels.make 1 'b');
  show string (fun () -> StringLabels.init 1 ~f:(fun v0 -> Char.chr (97 + abs (2 * v0) mod 26)));
  show string (fun () -> StringLabels.empty);
  show string (fun () -> StringLabels.of_bytes (b "abcb Xy\tefg"));
  show bytes (fun () -> StringLabels.to_bytes "abcb Xy\tefg");
  show int (fun () -> StringLabels.length "abcb Xy\tefg");
  show char (fun () -> StringLabels.get "abcb Xy\tefg" 2);
  show string (fun () -> StringLabels.concat [ "bcdefghijkl"; "bcdefghijkl"; "abcb Xy\tefg" ] ~sep:"abcb Xy\tefg");
  show string (fun () -> StringLabels.cat "abcb Xy\tefg" "bcdefghijkl");
  show bool (fun () -> StringLabels.equal "abcb Xy\tefg" "bcdefghijkl");
  show int (fun () -> StringLabels.compare "abcb Xy\tefg" "bcdefghijkl");
  show bool (fun () -> StringLabels.starts_with "bcdefghijkl" ~prefix:"abcb Xy\tefg");
  show bool (fun () -> StringLabels.ends_with "bcdefghijkl" ~suffix:"abcb Xy\tefg");
  show bool (fun () -> StringLabels.contains_from "abcb Xy\tefg" 2 'b');
  show bool (fun () -> StringLabels.rcontains_from "abcb Xy\tefg" 2 'b');
  show bool (fun () -> StringLabels.contains "abcb Xy\tefg" 'b');
  show string (fun () -> StringLabels.sub "abcb Xy\tefg" ~len:1 ~pos:2);
  show (list string) (fun () -> StringLabels.split_on_char "bcdefghijkl" ~sep:'b');
  show string (fun () -> StringLabels.map "bcdefghijkl" ~f:(fun v0 -> Char.chr (97 + abs (2 * Char.code v0) mod 26)));
  show string (fun () -> StringLabels.mapi "bcdefghijkl" ~f:(fun v0 v1 -> Char.chr (97 + abs (2 * v0 - 3 * Char.code v1) mod 26)));
  show int (fun () -> StringLabels.fold_left "abcb Xy\tefg" ~init:2 ~f:(fun v0 v1 -> 2 * v0 - 3 * Char.code v1));
  show int (fun () -> StringLabels.fold_right "bcdefghijkl" ~init:1 ~f:(fun v0 v1 -> 2 * Char.code v0 - 3 * v1));
  show bool (fun () -> StringLabels.for_all "bcdefghijkl" ~f:(fun v0 -> (2 * Char.code v0) mod 4 = 0));
  show bool (fun () -> StringLabels.exists "bcdefghijkl" ~f:(fun v0 -> (2 * Char.code v0) mod 4 = 0));
  show string (fun () -> StringLabels.trim "abcb Xy\tefg");
  show string (fun () -> StringLabels.escaped "abcb Xy\tefg");
  show string (fun () -> StringLabels.uppercase_ascii "abcb Xy\tefg");
  show string (fun () -> StringLabels.lowercase_ascii "abcb Xy\tefg");
  show string (fun () -> StringLabels.capitalize_ascii "abcb Xy\tefg");
  show string (fun () -> StringLabels.uncapitalize_ascii "abcb Xy\tefg");
  show unit (fun () -> StringLabels.iter "bcdefghijkl" ~f:(fun v0 -> print_int (2 * Char.code v0)));
  show unit (fun () -> StringLabels.iteri "bcdefghijkl" ~f:(fun v0 v1 -> print_int (2 * v0 - 3 * Char.code v1)));
  show int (fun () -> StringLabels.index_from "abcb Xy\tefg" 2 'b');
  show (option int) (fun () -> StringLabels.index_from_opt "abcb Xy\tefg" 2 'b');
  show int (fun () -> StringLabels.rindex_from "abcb Xy\tefg" 2 'b');
  show (option int) (fun () -> StringLabels.rindex_from_opt "abcb Xy\tefg" 2 'b');
  show int (fun () -> StringLabels.index "abcb Xy\tefg" 'b');
  show (option int) (fun () -> StringLabels.index_opt "abcb Xy\tefg" 'b');
  show int (fun () -> StringLabels.rindex "abcb Xy\tefg" 'b');
  show (option int) (fun () -> StringLabels.rindex_opt "abcb Xy\tefg" 'b');
  show (seq char) (fun () -> StringLabels.to_seq "abcb Xy\tefg");
  show (seq (pair int char)) (fun () -> StringLabels.to_seqi "abcb Xy\tefg");
  show string (fun () -> StringLabels.of_seq (List.to_seq [ 'b'; 'b'; 'b' ]));
  show int (fun () -> Bytes.length (StringLabels.create 1));
  show unit (fun () -> StringLabels.set (b "abcb Xy\tefg") 2 'b');
  show unit (fun () -> StringLabels.blit ~len:1 ~dst_pos:2 ~dst:(b "abcb Xy\tefg") ~src_pos:2 ~src:"abcb Xy\tefg");
  show string (fun () -> StringLabels.copy "abcb Xy\tefg");
  show unit (fun () -> StringLabels.fill (b "abcb Xy\tefg") 'b' ~len:1 ~pos:2);
  show string (fun () -> StringLabels.uppercase "abcb Xy\tefg");
  show string (fun () -> StringLabels.lowercase "abcb Xy\tefg");
  show string (fun () -> StringLabels.capitalize "abcb Xy\tefg");
  show string (fun () -> StringLabels.uncapitalize "abcb Xy\tefg");
  show int (fun () -> StringLabels.get_uint8 "abcb Xy\tefg" 2);
  show int (fun () -> StringLabels.get_int8 "abcb Xy\tefg" 2);
  show int (fun () -> StringLabels.get_uint16_ne "abcb Xy\tefg" 2);
  show int (fun () -> StringLabels.get_uint16_be "abcb Xy\tefg" 2);
  show int (fun () -> StringLabels.get_uint16_le "abcb Xy\tefg" 2);
  show int (fun () -> StringLabels.get_int16_ne "abcb Xy\tefg" 2);
  show int (fun () -> StringLabels.get_int16_be "abcb Xy\tefg" 2);
  show int (fun () -> StringLabels.get_int16_le "abcb Xy\tefg" 2);
  show int32 (fun () -> StringLabels.get_int32_ne "abcb Xy\tefg" 2);
  show int32 (fun () -> StringLabels.get_int32_be "abcb Xy\tefg" 2);
  show int32 (fun () -> StringLabels.get_int32_le "abcb Xy\tefg" 2);
  show int64 (fun () -> StringLabels.get_int64_ne "abcb Xy\tefg" 2);
  show int64 (fun () -> StringLabels.get_int64_be "abcb Xy\tefg" 2);
  show int64 (fun () -> StringLabels.get_int64_le "abcb Xy\tefg" 2);
  show char (fun () -> StringLabels.unsafe_get "abcb Xy\tefg" 2);
  show unit (fun () -> StringLabels.unsafe_set (b "abcb Xy\tefg") 2 'b');
  show unit (fun () -> StringLabels.unsafe_blit ~len:1 ~dst_pos:2 ~dst:(b "abcb Xy\tefg") ~src_pos:2 ~src:"abcb Xy\tefg");
  show unit (fun () -> StringLabels.unsafe_fill (b "abcb Xy\tefg") 'b' ~len:1 ~pos:2)
