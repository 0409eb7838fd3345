(* The functions of the plain modules that take labels. *)
let () =
  let n = string_of_int and p = Printf.printf "%d %d %B %d\n" in
  p (Option.value None ~default:1) (Option.fold ~some:succ ~none:0 (Some 1)) (Option.to_result ~none:"e" None = Error "e") 0;
  p (Result.value (Ok 2) ~default:1) (Result.fold ~ok:succ ~error:String.length (Error "abc"))
    (Result.equal ~ok:( = ) ~error:( = ) (Ok 1) (Error 1)) (Result.compare ~ok:compare ~error:compare (Ok 1) (Error 0));
  let e = Either.map ~left:n ~right:succ (Either.Left 12) in
  Either.iter ~left:print_endline ~right:print_int e;
  p (Either.fold ~left:String.length ~right:Fun.id e) (Either.compare ~left:compare ~right:compare e (Right 0))
    (Either.equal ~left:( = ) ~right:( = ) e e && Either.for_all ~left:(( <> ) "") ~right:(( < ) 0) e) 0;
  (try Fun.protect ~finally:(fun () -> print_endline "finally") (fun () -> raise Exit) with Exit -> print_endline "exit");
  (try Fun.protect ~finally:(fun () -> raise Not_found) ignore with e -> print_endline (Printexc.to_string e));
  let b = Bytes.of_string in
  Printf.printf "%B %B %B %B %B\n" (String.starts_with ~prefix:"ab" "abc") (String.ends_with ~suffix:"abcd" "abc")
    (Bytes.starts_with ~prefix:(b "b") (b "abc")) (Bytes.ends_with ~suffix:(b "c") (b "abc")) (Bool.( && ) true (Bool.( || ) false true));
  Printf.printf "%d\n" (Hashtbl.length (Hashtbl.create ~random:false 1))
