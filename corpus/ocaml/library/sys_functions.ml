let () =
  Printf.printf "%d %d %d %b\n" (Array.length Sys.argv) Sys.word_size (Sys.opaque_identity Sys.int_size) Sys.big_endian
