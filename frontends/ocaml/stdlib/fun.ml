(* Combinators. *)

exception Finally_raised of exn

let () =
  Printexc.register_printer (function
    | Finally_raised exn -> Some ("Fun.Finally_raised: " ^ Printexc.to_string exn)
    | _ -> None)

let id x = x
let const x _ = x
let flip f x y = f y x
let negate holds x = not (holds x)
