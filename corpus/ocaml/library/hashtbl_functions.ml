let attempt f =
  try ignore (f ()); print_endline "no exception" with e -> print_endline (Printexc.to_string e)
let show list = print_endline (String.concat " " (List.map string_of_int list))

open Hashtbl

let dump table = iter (Printf.printf "%s=%d ") table; print_newline ()

let () =
  let t = create 4 in
  List.iteri (fun i word -> add t word i) [ "one"; "two"; "three"; "two"; "four"; "two" ];
  let before = copy t in
  show (length t :: find t "two" :: find_all t "two");
  remove t "two";
  remove t "absent";
  replace t "two" 30;
  replace t "five" 50;
  dump t;
  filter_map_inplace (fun _ n -> if n mod 4 = 0 then None else Some (-n)) t;
  dump t;
  dump before;
  dump (of_seq (to_seq before));
  Printf.printf "%d %b %b\n" (length t) (mem t "one") (find_opt t "five" = Some (-50));
  clear t;
  attempt (fun () -> find t "two")
