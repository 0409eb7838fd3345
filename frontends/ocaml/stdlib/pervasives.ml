(* The deprecated name of [Stdlib]. *)

include Stdlib
