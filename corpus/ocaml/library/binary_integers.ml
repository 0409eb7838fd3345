let attempt f =
  try ignore (f ()); print_endline "no exception" with e -> print_endline (Printexc.to_string e)

let () =
  let buffer = Buffer.create 1 in
  Buffer.add_int8 buffer (-2);
  Buffer.add_uint16_be buffer 0xBEEF;
  Buffer.add_int32_le buffer (-100_000l);
  Buffer.add_int64_be buffer 0x8102_0304_0506_0708L;
  let open Bytes in
  let b = Buffer.to_bytes buffer in
  Printf.printf "%d %d %d %d\n" (get_int8 b 0) (get_uint8 b 0) (get_int16_be b 1) (get_uint16_le b 1);
  Printf.printf "%ld %lx %Lx %Lx\n" (get_int32_le b 3) (get_int32_be b 3) (get_int64_be b 7) (get_int64_le b 7);
  set_int16_le b 0 258;
  set_int32_be b 2 0x6162_6364l;
  attempt (fun () -> set_int64_le b 8 0L);
  Printf.printf "%S\n" (to_string b)
