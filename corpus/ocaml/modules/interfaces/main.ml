module Two = Store.Bounded (struct let limit = 2 end)

let () =
  let store = Store.create () in
  (try
     List.iter
       (fun name -> match (Two.add store name).Store.level with Ids.Low -> print_string "low " | High n -> print_int n)
       [ "b"; "a"; "c" ]
   with Store.Full n -> Printf.printf " full at %d\n" n);
  print_endline (Words.show (Store.names store));
  print_int (Store.Names.(cardinal (singleton "x")) + Store.checked (module struct let limit = 9 end) 4)
