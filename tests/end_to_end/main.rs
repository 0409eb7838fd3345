//! The whole toolkit, from source files to running programs.
//!
//! The repository is found from the current folder, and `FRONTDOOR_BIN` can name the command to
//! test, so this binary can be copied to a machine with another GPU and run there.

mod affine;
mod borrowing;
mod building;
mod cache;
mod command_line;
mod corpus;
mod diagnostics;
mod editor;
mod formats;
mod generated;
mod invariants;
mod library;
mod limits;
mod long_files;
mod modules;
mod ocaml;
mod packed;
mod parallel;
mod plugins;
mod project;
mod running;
mod saved_as;
mod session;
mod tutorial;
