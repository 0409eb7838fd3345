module type H = sig type config val name : string type t val create : config -> t val eval : t -> string -> string end
module type I = sig module Q : H val this : Q.t end
module U = struct type config = int type t = { mutable next : int } let name = "u" let create n = { next = n } let eval t _ = t.next <- t.next + 1; string_of_int t.next end
let build (type a) (module Q : H with type config = a) config = (module struct module Q = Q let this = Q.create config end : I)
let table = Hashtbl.create 3
let () = List.iter (fun ((module I : I) as i) -> Hashtbl.replace table I.Q.name i) [ build (module U) 4 ]
let () = match Hashtbl.find_opt table "u" with None -> () | Some (module I : I) -> print_string (I.Q.eval I.this "")
let () = let module J = (val Hashtbl.find table "u") in print_string (J.Q.eval J.this "")
