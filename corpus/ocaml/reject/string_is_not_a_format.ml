let text = "%d"
let () = Printf.printf text 1
