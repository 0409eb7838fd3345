//! The OCaml frontend.
