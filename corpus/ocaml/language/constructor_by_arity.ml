(* A known type reaches a constructor of several fields behind a later one of one field. *)
type token = Int of int | Fun | Var of string
type expr = Int of int | Fun of string * expr | Var of string | Pair of expr * expr
type value = Int of int | Fun of (value -> value) | Pair of { left : value; right : value }

let rec parse : token list -> expr = function
  | Fun :: Var x :: rest -> Fun (x, parse rest)
  | [ Var x; Int n ] -> Pair (Var x, Int n)
  | _ -> failwith "parse"

let rec eval env (e : expr) : value =
  match e with
  | Int n -> Int n
  | Var x -> List.assoc x env
  | Fun (x, body) -> Fun (fun v -> eval ((x, v) :: env) body)
  | Pair (a, b) -> Pair { left = eval env a; right = eval env b }

let rec show = function
  | Int n -> string_of_int n
  | Fun f -> "0 -> " ^ show (f (Int 0))
  | Pair { left; right } -> show left ^ ", " ^ show right

let () = print_endline (show (eval [] (parse [ Fun; Var "x"; Var "x"; Int 2 ])))
