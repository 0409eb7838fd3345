//! Evaluation beside a compiled program, for the REPL and for literate documents.
//!
//! A [`Session`] compiles a file and keeps it running. Each entry is then checked in that file's
//! scope and interpreted on the program's own heap, calling the compiled code. A [`Directive`] says
//! what to make of an entry, and [`weave`] turns a file and its directives into Markdown.
//!
//! This crate knows no source language and no terminal, and reads files only through its
//! [`Surroundings`].

// Only the other crates of the same release may depend on this one.
#![doc(hidden)]

mod data;
mod directive;
mod error;
mod files;
mod inspect;
mod layout;
mod literate;
mod picture;
mod running;
mod session;
mod ty;

pub use directive::{Action, Directive};
pub use error::{Failure, Unreadable};
#[cfg(fuzzing)]
pub use files::read_values;
pub use frontdoor_wasm::Interrupter;
pub use literate::{Progress, Woven, weave};
pub use picture::{Drawing, Medium, Picture};
pub use running::Surroundings;
pub use session::{Answer, Response, Session};
