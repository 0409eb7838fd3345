(* Positions in source text, which lexers written by hand use too. There are no lexer buffers. *)

type position = { pos_fname : string; pos_lnum : int; pos_bol : int; pos_cnum : int }

let dummy_pos : position = { pos_fname = ""; pos_lnum = 0; pos_bol = 0; pos_cnum = -1 }
