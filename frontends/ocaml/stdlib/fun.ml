(* Combinators. *)

exception Finally_raised of exn

let () =
  Printexc.register_printer (function
    | Finally_raised exn -> Some ("Fun.Finally_raised: " ^ Printexc.to_string exn)
    | _ -> None)

let id (x : 'a) : 'a = x
let const (x : 'a) (_ : 'b) : 'a = x
let flip (f : 'a -> 'b -> 'c) (x : 'b) (y : 'a) : 'c = f y x
let negate (holds : 'a -> bool) (x : 'a) : bool = not (holds x)

let protect ~(finally : unit -> unit) (work : unit -> 'a) : 'a =
  let clean_up () = try finally () with exn -> raise (Finally_raised exn) in
  match work () with result -> clean_up (); result | exception exn -> clean_up (); raise exn
