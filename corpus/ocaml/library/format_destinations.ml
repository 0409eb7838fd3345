(* Formatters over buffers, functions and symbolic output, and the settings of each. *)
open Format

let () =
  print_endline (asprintf "@[<v 2>%s:@,%a@]" "title" (pp_print_option ~none:(fun f () -> pp_print_char f '-') pp_print_int) None);
  print_endline (sprintf "%05d %a@ %t" 42 (fun () -> string_of_int) 7 (fun () -> "t"));
  ksprintf print_endline "%s" "k"; kprintf print_endline "%c" 'p'; kasprintf print_endline "%a" pp_print_bool false;
  printf "%t@." (dprintf "later %d" 1);
  kdprintf (printf "%t!@.") "%S" "q";
  kfprintf (fun f -> pp_print_newline f ()) std_formatter "%a %a" (pp_print_result ~ok:pp_print_int ~error:pp_print_string) (Error "e")
    (pp_print_either ~left:pp_print_int ~right:pp_print_bytes) (Either.Left 3);
  ifprintf std_formatter "%d" 1; ikfprintf (fun _ -> print_endline "ignored") std_formatter "%d" 1;
  eprintf "%d@?" 1; fprintf err_formatter "@.";
  fprintf str_formatter "@[%d@]" 5; print_endline (flush_str_formatter ()); Printf.printf "%d\n" (Buffer.length stdbuf);

  let buffer = Buffer.create 1 in
  bprintf buffer "@[%d@ %d@]" 1 2;
  let f = formatter_of_buffer buffer in
  pp_set_margin f 10; pp_set_max_indent f 8; pp_set_max_boxes f 9; pp_set_ellipsis_text f "~";
  pp_open_hovbox f 1; pp_print_as f 9 "a"; pp_print_space f (); pp_print_if_newline f (); pp_print_string f "b";
  pp_open_hbox f (); pp_print_break f 2 0; pp_close_box f (); pp_open_hvbox f 0; pp_print_cut f (); pp_open_box f 0;
  pp_open_vbox f 0; pp_force_newline f (); pp_open_tbox f (); pp_set_tab f (); pp_print_tab f (); pp_print_tbreak f 1 0;
  pp_close_tbox f (); pp_print_flush f ();
  pp_set_tags f true; pp_set_print_tags f false; pp_set_mark_tags f true;
  pp_set_formatter_stag_functions f (pp_get_formatter_stag_functions f ());
  pp_set_formatter_tag_functions f (pp_get_formatter_tag_functions f ());
  pp_open_stag f (String_tag "s"); pp_open_tag f "t"; pp_close_tag f (); pp_close_stag f (); pp_print_flush f ();
  Printf.printf "%S %d %d %d %s %B %B %B\n" (Buffer.contents buffer) (pp_get_margin f ()) (pp_get_max_indent f ())
    (pp_get_max_boxes f ()) (pp_get_ellipsis_text f ()) (pp_over_max_boxes f ()) (pp_get_print_tags f ()) (pp_get_mark_tags f ());
  pp_set_geometry f ~max_indent:4 ~margin:7; pp_safe_set_geometry f ~max_indent:1 ~margin:9; pp_update_geometry f Fun.id;
  Printf.printf "%d\n" (pp_get_geometry f ()).margin;
  (try pp_set_geometry f ~max_indent:9 ~margin:9 with Failure text | Invalid_argument text -> print_endline text);

  let items = make_symbolic_output_buffer () in
  add_symbolic_output_item items Output_flush; clear_symbolic_output_buffer items;
  fprintf (formatter_of_symbolic_output_buffer items) "@[<v 1>a@,@[b@ c@]@]@.";
  Printf.printf "%d" (List.length (get_symbolic_output_buffer items));
  flush_symbolic_output_buffer items |> List.iter (function
    | Output_flush -> Stdlib.print_string " flush\n" | Output_newline -> Stdlib.print_string " newline"
    | Output_string text -> Printf.printf " %S" text | Output_spaces n | Output_indent n -> Printf.printf " %d" n);

  let shout text start count = Stdlib.print_string (String.uppercase_ascii (String.sub text start count)) in
  fprintf (make_formatter shout ignore) "@[<v 3>made@,here@]@.";
  let plain = get_formatter_out_functions () in
  fprintf (formatter_of_out_functions { plain with out_indent = (fun n -> shout (String.make n '.') 0 n) }) "@[<v 3>a@,b@]@.";
  set_formatter_output_functions shout (snd (get_formatter_output_functions ())); printf "loud@.";
  let out, flush, _, spaces = get_all_formatter_output_functions () in
  set_all_formatter_output_functions ~out ~flush ~newline:(fun () -> out "$\n" 0 2) ~spaces; printf "a@ b@.";
  set_formatter_out_functions plain; set_formatter_out_channel stdout; printf "quiet@.";
  let g = formatter_of_out_channel stderr in
  pp_set_formatter_out_functions g (pp_get_formatter_out_functions f ());
  let out, flush, newline, spaces = pp_get_all_formatter_output_functions f () in
  pp_set_all_formatter_output_functions g ~out ~flush ~newline ~spaces;
  pp_set_formatter_output_functions g shout (snd (pp_get_formatter_output_functions f ())); fprintf g "g@?";
  pp_set_formatter_out_channel g stdout; fprintf g "h@."
