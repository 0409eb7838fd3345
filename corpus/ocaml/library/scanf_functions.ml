(* Each conversion, the failures that programs catch, and the standard input. *)
open Scanf

let show f = try f () with
  | Scan_failure text -> print_endline text
  | End_of_file -> print_endline "end of file"
  | Failure text -> print_endline ("failure " ^ text)

let () =
  show (fun () -> sscanf " -1_2 0x1F 0b11 017 ff 17 9" " %d %i %i %i %x %o %u" (Printf.printf "%d %d %d %d %d %d %d\n"));
  show (fun () -> sscanf "12345 6 7 8" "%2d%d %ld %Ld %nd" (Printf.printf "%d %d %ld %Ld %nd\n"));
  show (fun () -> sscanf "1.5e2 -.25 7 3.14159 0x1p-1 2." "%f %e %g %.2f%_d %h %F" (Printf.printf "%g %g %g %g %g %g\n"));
  show (fun () -> sscanf "key=a b;rest of it" "%s@=%s@;%s %[^\n]" (Printf.printf "%S %S %S %S\n"));
  show (fun () -> sscanf "ab]-9z" "%[]a-c-]%1[0-9]%[0-9]%c%!" (Printf.printf "%S %S %S %C\n"));
  show (fun () -> sscanf {|"a\n\065\x41\"" '\t' 'x' true|} "%S %C %C %B" (Printf.printf "%S %C %C %B\n"));
  show (fun () -> sscanf "a\r\nb 50% @" "%c\n%0c%c %_d%% %@%n%l%N" (Printf.printf "%c %c %c %d %d %d\n"));
  show (fun () -> sscanf "(1,2)" "%r%_r" (fun input -> bscanf input "(%d," succ) (fun input -> bscanf input "%d)" ignore) (Printf.printf "%d\n"));
  List.iter (fun text -> show (fun () -> sscanf text "%d,%f%!" (Printf.printf "%d %g\n")))
    [ ""; "x"; "1;"; "1,"; "1,z"; "1,2 "; "-"; "99999999999999999999,1"; "1,2" ];
  List.iter (fun text -> show (fun () -> sscanf text "%B" (Printf.printf "%B\n"))) [ "yes"; "tree" ];
  show (fun () -> sscanf "g" "%x" print_int);
  show (fun () -> sscanf {|"open|} "%S" print_string);
  show (fun () -> sscanf "1" "%d" (fun _ -> failwith "the receiver's own"));
  ksscanf "no" (fun _ exn -> print_endline (Printexc.to_string exn)) "%d" print_int;
  print_endline (unescaped {|tab\there|});
  let count = ref 0 in
  let input = Scanning.from_function (fun () -> incr count; if !count > 3 then raise End_of_file else '7') in
  Printf.printf "%B %s\n" (Scanning.beginning_of_input input) (Scanning.name_of_input input);
  kscanf input (fun _ _ -> ()) "%d" (Printf.printf "%d\n");
  Printf.printf "%B %B\n" (Scanning.end_of_input input) (Scanning.end_of_input (Scanning.from_string "x"));
  Scanning.close_in input;
  let total = ref 0 in
  for _ = 1 to scanf " %d" Fun.id do scanf " %d %s" (fun n word -> total := !total + n + String.length word) done;
  Printf.printf "%d %S\n" !total (bscanf Scanning.stdin " %s" Fun.id);
  fscanf stdin "%s" (Printf.printf "%S\n");
  kfscanf stdin (fun _ exn -> print_endline (Printexc.to_string exn)) "%d" print_int
