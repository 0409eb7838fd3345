let () =
  List.iter
    (fun n ->
      Printf.printf "[%d][%5i][%-5d][%05d][%+d][% d][%.3d][%08.3d][%-05d]" n n n n n n n n n;
      Printf.printf "[%u][%x][%#X][%#o][%#08x][%#.5x][%#d][%#012d][%#.9d]\n" n n n n n n n n n)
    [ 0; 42; -7; 1234567; min_int ];
  Printf.printf "[%*d][%*d][%-*d][%.*d][%0*d]\n" 4 1 (-4) 2 4 3 3 4 4 (-5);
  Printf.printf "%Ld %Lu %Lx %5ld %lu %lX\n" Int64.min_int (-1L) 255L (-1l) (-1l) (-2l)
