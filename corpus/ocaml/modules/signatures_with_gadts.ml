module type E = sig type _ t = I : int -> int t | P : 'a t * 'b t -> ('a * 'b) t  type any = Any : 'a t -> any  type p = { run : 'a. 'a t -> 'a } val eval : 'a t -> 'a end
module E : E = struct type _ t = I : int -> int t | P : 'x t * 'y t -> ('x * 'y) t  type any = Any : 'z t -> any type p = { run : 'b. 'b t -> 'b }
  let rec eval : type a. a t -> a = function I n -> n | P (a, b) -> (eval a, eval b) end
module Free (F : sig type 'a t val map : ('a -> 'b) -> 'a t -> 'b t end) = struct
  type 'a t = Pure of 'a | Free of 'a t F.t
  type nat = { apply : 'a. 'a F.t -> 'a }
  let rec bind m f = match m with Pure x -> f x | Free x -> Free (F.map (fun m -> bind m f) x)
  let rec run n = function Pure x -> x | Free x -> run n (n.apply x)
end
module T = Free (struct type 'a t = unit -> 'a let map f g () = f (g ()) end)
let () = print_int (snd (E.eval (P (I 1, I 2)))); print_int T.(run { apply = fun f -> f () } (bind (Free (fun () -> Pure 1)) (fun x -> Pure (x + 1))))
