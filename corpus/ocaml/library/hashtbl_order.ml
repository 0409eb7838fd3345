let show list = print_endline (String.concat " " (List.map string_of_int list))

let () =
  show Hashtbl.[ hash 0; hash (-5); hash max_int; hash 'a'; hash ""; hash "hello"; hash 1.5; hash (-0.); hash 7L ];
  show Hashtbl.[ hash (1, "a"); hash [ 1; 2 ]; hash [| 1; 2 |]; hash (Some None); hash (List.init 20 succ) ];
  let t = Hashtbl.create 1 in
  for i = 1 to 70 do Hashtbl.add t (i mod 50) i done;
  show (Hashtbl.fold (fun _ value rest -> value :: rest) t []);
  let { Hashtbl.num_buckets; bucket_histogram; _ } = Hashtbl.stats t in
  show (num_buckets :: Array.to_list bucket_histogram);
  Hashtbl.reset t;
  show [ (Hashtbl.stats t).Hashtbl.num_buckets ]
