module Natural : sig
  type t = private int
  type sign = private Zero | Positive of t
  type range = private { low : t; high : t }
  val make : int -> t
  val sign : t -> sign
  val range : int -> int -> range
end = struct
  type t = int
  type sign = Zero | Positive of t
  type range = { low : t; high : t }
  let make n = max n 0
  let sign n = if n = 0 then Zero else Positive n
  let range a b = { low = make (min a b); high = make (max a b) }
end

type message = ..
type message += Ping | Text of string
type 'a tagged = ..
type 'a tagged += One of 'a | Two of 'a * 'a

module Extend (X : sig type t end) = struct type message += Carry of X.t end
module Ints = Extend (Int)
module More = Extend (Int)
module Sealed : sig type message += Secret of int end = struct type message += Secret of int end

let describe = function
  | Ping -> "ping"
  | Text text -> text
  | Ints.Carry n | Sealed.Secret n -> string_of_int (n + 1)
  | _ -> "unknown"

let first default = function One x | Two (x, _) -> x | _ -> default

let () =
  let { Natural.low; high } = Natural.range 5 (-2) in
  (match Natural.sign high with Zero -> () | Positive n -> print_int ((n :> int) + (low :> int)));
  List.iter print_int ([ low; high ] :> int list);
  List.iter (fun m -> print_endline (describe m)) [ Ping; Text "hi"; Ints.Carry 1; More.Carry 1; Sealed.Secret 8 ];
  print_endline (first "" (Two ("a", "b")) ^ string_of_int (first 0 (One 3)))
