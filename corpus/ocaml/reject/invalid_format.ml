let plain = "%z"
let () = Printf.printf "%z"
