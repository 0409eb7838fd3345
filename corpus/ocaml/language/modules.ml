module Counter = struct
  type t = { mutable count : int }
  exception Full of int
  let make () = { count = 0 }
  let step c = c.count <- c.count + 1; if c.count > 1 then raise (Full c.count)
  module Names = struct let title = "counter" end
  let () = print_endline "initialised"
end
module C = Counter
module Longer = struct
  include List
  open String
  let length l = 1 + length (concat "" l)
end
let title = "outer"
let () =
  let c = C.make () in
  (try Counter.(step c; step c) with C.Full n -> print_int (n + c.C.count));
  print_string (let open Counter.Names in title);
  print_string title;
  let module L = Longer in
  print_int (L.length (L.rev [ "ab"; "c" ]));
  match Counter.{ count = 4 } with Counter.{ count } -> print_int count
open Counter
let () = print_endline Names.title; print_int (Stdlib.List.length [ make () ])
