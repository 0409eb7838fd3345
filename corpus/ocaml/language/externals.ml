external code : char -> int = "%identity"
external get : 'a array -> int -> 'a = "%array_unsafe_get"
external set : bytes -> int -> char -> unit = "%bytes_unsafe_set"

let () =
  let text = Bytes.of_string "abc" in
  set text 1 (get [| 'x'; 'y' |] 1);
  Printf.printf "%s %d\n" (Bytes.to_string text) (code 'a')
