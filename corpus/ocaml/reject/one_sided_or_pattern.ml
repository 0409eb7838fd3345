let f = function
  | Some x | None -> x
