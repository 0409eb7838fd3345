let first (x :: _) = x
let outcome f =
  match f () with
  | n -> string_of_int n
  | exception Division_by_zero -> "division"
  | exception Invalid_argument message -> message
  | exception Match_failure (_, line, column) -> Printf.sprintf "match at %d:%d" line column

let () =
  List.iter
    (fun f -> print_endline (outcome f))
    [ (fun () -> 1 mod 0); (fun () -> [| 1 |].(1)); (fun () -> first []); (fun () -> first [ 1 ]) ]
