module H = Hashtbl.Make (struct
  type t = string
  let equal a b = String.lowercase_ascii a = String.lowercase_ascii b
  let hash s = Hashtbl.hash (String.lowercase_ascii s)
end)

let show table = H.iter (Printf.printf "%s=%d ") table; print_newline ()

let () =
  let table = H.create 4 in
  for i = 1 to 40 do H.add table (Printf.sprintf "Key%d" (i mod 37)) i done;
  H.replace table "KEY5" 0;
  H.remove table "key2";
  show table;
  Printf.printf "%d %d %b %b\n" (H.length table) (H.find table "kEy1") (H.mem table "key9") (H.find_opt table "x" = None);
  List.iter print_int (H.find_all table "key3");
  let copy = H.copy table in
  H.filter_map_inplace (fun _ v -> if v mod 8 = 0 then Some (-v) else None) copy;
  show (H.of_seq (H.to_seq copy));
  H.clear table;
  H.add_seq table (H.to_seq copy);
  H.replace_seq table (List.to_seq [ ("key8", 1) ]);
  Seq.iter print_string (H.to_seq_keys table);
  Seq.iter print_int (H.to_seq_values table);
  H.reset table;
  Printf.printf " %d %d\n" (H.stats table).num_buckets (H.fold (fun _ v n -> v + n) copy 0)
