let t name = print_string name; 0
type r = { first : int; second : int }
type v = V of int * int
let () =
  ignore (t "a", t "b");
  ignore [ t "c"; t "d" ];
  ignore [| t "e"; t "f" |];
  ignore { second = t "h"; first = t "g" };
  ignore (V (t "i", t "j"));
  ignore (t "k" + t "l");
  let _ = t "m" and _ = t "n" in
  ()
