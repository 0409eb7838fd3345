let bind result f = match result with Error _ as failure -> failure | Ok value -> f value
let describe = function (None as nothing) -> nothing | Some n -> Some (string_of_int n)
let () =
  let failed = Error "failed" in
  (match bind failed (fun n -> Ok (string_of_int n)) with Ok text | Error text -> print_endline text);
  (match failed with Error _ as same -> print_endline (string_of_bool (same == failed)) | Ok () -> ());
  print_endline (Option.get (describe (Some 1)))
