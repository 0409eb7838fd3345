let () =
  List.iter
    (fun x ->
      Printf.printf "[%f][%.0f][%8.2f][%-8.1f][%+08.2f][%e][%.1E][%g][%.3G]" x x x x x x x x x;
      Printf.printf "[%F][%+.3F][%#F][%h][%.1H][%012h]\n" x x x x x x)
    [ 0.; -0.; 2.5; -0.1; 1.999; 1e20; 1e-5; infinity; neg_infinity; nan ];
  Printf.printf "[%*.*f][%h][%.15h][%.0h]\n" 8 3 3.14159 5e-324 1.5 1.5
