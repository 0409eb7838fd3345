let () =
  Gc.set { (Gc.get ()) with Gc.space_overhead = 200 };
  (Gc.get ()).space_overhead <- 1;
  Printf.printf "%d\n" (Gc.get ()).space_overhead

let attempt opener = try ignore (opener "absent.txt") with Sys_error message -> print_endline message

let () =
  attempt open_in;
  attempt open_in_bin;
  attempt Scanf.Scanning.from_file;
  Printf.printf "%b\n" (Sys.file_exists "absent.txt")

let column (p : Lexing.position) = p.pos_cnum - p.pos_bol
let () = Printf.printf "%d\n" (column { Lexing.dummy_pos with pos_lnum = 1 })
