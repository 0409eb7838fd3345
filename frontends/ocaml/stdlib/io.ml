(* Files, for directives and the REPL. A path is relative to the document. *)

external load_bytes : string -> string = "runtime.io.load-bytes"
external load_image : string -> int array array = "runtime.io.load-image"
external load_audio : string -> float array array = "runtime.io.load-audio"
external load_value : string -> 'a = "runtime.io.load-value"
