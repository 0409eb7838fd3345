let show list = print_endline (String.concat " " (List.map string_of_int list))

let upto n = Seq.unfold (fun i -> if i > n then None else Some (i, i + 1)) 1
let show seq = show (List.of_seq seq)

let () =
  show (Seq.append (Seq.cons 0 (upto 2)) (Seq.return 9));
  show (Seq.filter_map (fun n -> if n > 2 then Some (-n) else None) (upto 4));
  show (Seq.flat_map upto (Seq.filter (fun n -> n <> 2) (upto 3)));
  show (Seq.concat (List.to_seq [ upto 1; Seq.empty; upto 2 ]));
  let noisy = Seq.map (fun n -> Printf.printf "<%d>" n; n) (upto max_int) in
  for _ = 1 to 2 do
    match noisy () with Seq.Cons (first, _) -> print_int first | Seq.Nil -> ()
  done;
  print_int (Seq.fold_left ( + ) 0 (upto 10))
