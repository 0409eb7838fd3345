(* Each kind of box at several margins, with breaks, tables, tags and limits. *)
open Format

type term = Leaf of int | Node of string * term list

let rec grow depth seed =
  if depth = 0 || seed mod 5 = 0 then Leaf (seed * 37)
  else Node (String.make (1 + (seed mod 6)) 'f', List.init (1 + (seed mod 3)) (fun i -> grow (depth - 1) ((seed * 7) + i + 1)))

let rec print kind f = function
  | Leaf n -> pp_print_int f n
  | Node (name, parts) ->
      let pp_sep f () = fprintf f ",@ " in
      fprintf f "@[<%s %d>%s(@,%a@;<0 -2>)@]" kind 2 name (pp_print_list ~pp_sep (print kind)) parts

let () =
  List.iter
    (fun margin ->
      set_margin margin;
      printf "%d %d@." (get_margin ()) (get_max_indent ());
      List.iter (fun kind -> printf "%s: %a@." kind (print kind) (grow 3 (margin + 1))) [ "b"; "h"; "hv"; "hov"; "v" ])
    [ 12; 31; 60 ];
  set_geometry ~max_indent:20 ~margin:30;
  printf "@[%a@]@." pp_print_text "The quick brown fox jumps over\nthe lazy dog, twice over and back again";
  printf "@[<v 1>a@ b@\nc@[d@;e@;<3>f@]@]@?";
  printf " @<1>%s|@<40>%s@ after 100@%% a@@b %s@." "wide" "x" "@]";
  let custom f () = pp_print_custom_break f ~fits:(";", 1, "") ~breaks:("", 1, "; ") in
  printf "@[<hv>[%a]@]@." (pp_print_seq ~pp_sep:custom pp_print_float) (List.to_seq [ 1.5; 2.; 1e10; 3.25; 1000.125 ]);
  open_hovbox 1; print_string "one"; print_space (); print_if_newline (); print_string "skipped"; print_break 1 3;
  print_as 28 "long"; print_cut (); print_if_newline (); print_char '>'; print_bool true; force_newline ();
  open_hbox (); print_int 1; print_space (); print_float 2.5; close_box ();
  open_vbox 0; print_bytes (Bytes.of_string "v"); print_cut (); open_hvbox 0; open_box 0; print_string "w";
  print_newline ();
  open_tbox (); set_tab (); print_string "name    "; set_tab (); print_string "size  "; set_tab (); print_string "kind";
  List.iter (fun cell -> print_tab (); print_string cell) [ "a"; "1"; "x"; "much longer"; "2" ];
  print_tbreak 1 2; print_string "end"; close_tbox (); print_newline ();
  set_max_boxes 3; set_ellipsis_text "...";
  printf "@[a@[b@[c@]@]d%B@]%s %d@." (over_max_boxes ()) (get_ellipsis_text ()) (get_max_boxes ());
  set_max_boxes max_int;
  printf "@{<b>plain@}@.";
  set_tags true;
  printf "@{<b>marked @{<%s>twice@}@} %B %B@." "i" (get_print_tags ()) (get_mark_tags ());
  let on = get_formatter_stag_functions () in
  set_formatter_stag_functions { on with print_open_stag = (fun _ -> print_string "(") };
  set_mark_tags false; open_stag (String_tag "t"); print_string "x"; close_stag ();
  let on = get_formatter_tag_functions () in
  set_formatter_tag_functions { on with mark_close_tag = String.uppercase_ascii };
  set_mark_tags true; set_print_tags false; open_tag "u"; print_string "y"; close_tag (); print_flush ();
  safe_set_geometry ~max_indent:9 ~margin:3; update_geometry (fun g -> { g with margin = 50 }); set_max_indent 25;
  let g = get_geometry () in
  printf "@\n%d %d %B@\n@[unclosed at exit" g.margin g.max_indent (check_geometry g)
