(* Requests to collect garbage, which the collector is free to ignore. *)

let minor () : unit = ()
let major () : unit = ()
let full_major () : unit = ()
let compact () : unit = ()
