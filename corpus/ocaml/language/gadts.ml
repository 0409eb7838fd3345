(* Indexed constructors, existentials, locally abstract types and polymorphic fields. *)
type _ term =
  | Int : int -> int term
  | Bool : bool -> bool term
  | Less : int term * int term -> bool term
  | If : bool term * 'a term * 'a term -> 'a term
  | Pair : 'a term * 'b term -> ('a * 'b) term
  | First : ('a * _) term -> 'a term

let rec eval : type a. a term -> a = function
  | Int n -> n
  | Bool b -> b
  | Less (a, b) -> eval a < eval b
  | If (c, a, b) -> if eval c then eval a else eval b
  | Pair (a, b) -> (eval a, eval b)
  | First p -> fst (eval p)

type _ ty = Number : int ty | Text : string ty | Many : 'a ty -> 'a list ty
type (_, _) equal = Refl : ('a, 'a) equal
type shown = Shown : { value : 'a; show : 'a -> string } -> shown
type zero = Z and 'n succ = S
type (_, _) vector = Nil : ('a, zero) vector | Cons : 'a * ('a, 'n) vector -> ('a, 'n succ) vector
type mapper = { map : 'a. 'a list -> 'a list }
type never = |

let rec show : type a. a ty -> a -> string = fun ty x ->
  match ty with Number -> string_of_int x | Text -> x | Many item -> String.concat ";" (List.map (show item) x)

let rec same : type a b. a ty -> b ty -> (a, b) equal option = fun a b ->
  match (a, b) with
  | Number, Number -> Some Refl
  | Text, Text -> Some Refl
  | Many a, Many b -> (match same a b with Some Refl -> Some Refl | None -> None)
  | _ -> None

let convert (type a b) (Refl : (a, b) equal) (x : a) : b = x
let default (type a) (ty : a ty) : a = match ty with Number -> 0 | Text -> "" | Many _ -> []
let head (Cons (x, _)) = x
let both { map } = (map [ 1; 2 ], map [ "a"; "b" ])
let value : (int, never) result -> int = function Ok n -> n | Error _ -> .
let sorted (type a) (order : a -> a -> int) items =
  let module S = Set.Make (struct type t = a let compare = order end) in
  S.elements (S.of_list items)

let () =
  print_int (eval (First (Pair (If (Less (Int 1, Int 2), Int 10, Int 20), Bool false))));
  print_endline (show (Many (Many Number)) [ [ 1; 2 ]; [ 3 ] ] ^ default Text);
  (match same (Many Text) (Many Text) with Some proof -> print_endline (List.hd (convert proof [ "same" ])) | None -> ());
  List.iter (fun (Shown { value; show }) -> print_string (show value)) [ Shown { value = 1; show = string_of_int }; Shown { value = "x"; show = Fun.id } ];
  let numbers, texts = both { map = List.rev } in
  Printf.printf " %c %d %s %d %s\n" (head (Cons ('h', Nil))) (List.hd numbers) (List.hd texts) (value (Ok 4)) (String.concat "" (sorted compare [ "b"; "a"; "b" ]))
