(* Digests, Unicode, paths, streams, atomics and options. *)
let () =
  List.iter (fun text -> print_endline (Digest.to_hex (Digest.string text))) [ ""; "abc"; String.make 56 'x'; String.make 200 'y' ];
  Printf.printf "%B\n" (Digest.from_hex "900150983CD24FB0d6963f7d28e17f72" = Digest.substring "xabc" 1 3);
  let buffer = Buffer.create 1 in
  List.iter (fun code ->
      let u = Uchar.of_int code in
      Buffer.add_utf_8_uchar buffer u; Buffer.add_utf_16le_uchar buffer u; Buffer.add_utf_16be_uchar buffer u)
    [ 0x41; 0xe9; 0x20ac; 0x1f600 ];
  Printf.printf "%S %x\n" (Buffer.contents buffer) Uchar.(to_int (succ (of_int 0xd7ff)));
  (try ignore (Uchar.of_int (-1)) with Invalid_argument text -> print_endline text);
  (try ignore (Uchar.to_char (Uchar.of_int 300)) with Invalid_argument text -> print_endline text);
  List.iter (fun path -> Filename.(Printf.printf "%S %S %S %S %B\n" (dirname path) (basename path) (extension path) (concat path "x") (is_implicit path)))
    [ ""; "/"; "a"; "/a"; "a/b.c.d//"; "./.rc"; "a.b/c"; "x//y.z" ];
  let stream = Stream.of_string "abc" in
  Stream.junk stream;
  Printf.printf "%d %d " (List.length (Stream.npeek 5 stream)) (Stream.count stream);
  Stream.iter print_char stream;
  (try ignore (Stream.next stream) with Stream.Failure -> print_endline " empty");
  let cell = Atomic.make 1 in
  Atomic.incr cell;
  Printf.printf "%B %d\n" (Atomic.compare_and_set cell 2 5) (Obj.magic (Atomic.get cell));
  let size = ref 0 and loud = ref false in
  let options = Arg.align [ ("-n", Arg.Set_int size, "N how many"); ("--loud", Arg.Set loud, " shout"); ("-c", Arg.Symbol ([ "r"; "g" ], print_endline), " colour") ] in
  List.iter (fun argv ->
      try Arg.parse_argv ~current:(ref 0) argv options print_endline "usage"; Printf.printf "%d %B\n" !size !loud
      with Arg.Bad text | Arg.Help text -> print_string text)
    [ [| "p"; "-n"; "3"; "file"; "--loud"; "-c=g" |]; [| "p"; "-n"; "x" |]; [| "p"; "-z" |]; [| "p"; "-n" |]; [| "p"; "--help" |] ]
