//! The path from source files to diagnostics and running programs. All of the compiler's I/O is here.
//!
//! Each step makes one value from the last: [`Input`]s are [`Loaded`] as Surface and packed into a
//! [`Batch`], which is [`Checked`] on some [`Backend`]; each of its entries without errors is a
//! [`Program`]. A [`Growing`] program takes them again for each entry of a session, and a
//! [`Workspace`] after each edit.
//! Take these steps inside [`on_large_stack`].
//!
//! This crate knows no source language, only the [`Languages`] that it is given, and it never
//! prints or exits.

// Only the other crates of the same release may depend on this one.
#![doc(hidden)]

mod backend;
mod backtrace;
mod batch;
mod cache;
mod checked;
mod error;
mod file_input;
mod input;
mod languages;
mod load;
mod notation;
mod output;
mod program;
mod render;
mod saved;
mod screening;
mod source_map;
mod threads;
mod timings;
mod triage;
mod web;
mod witness;
mod workspace;

pub use backend::{Backend, Gpu};
pub use batch::Batch;
pub use cache::Shelf;
pub use checked::Checked;
pub use error::Error;
pub use file_input::Load;
pub use input::Input;
pub use languages::{Language, Languages};
pub use load::{Accepted, Excerpt, Growing, Loaded, Verdict};
pub use output::write_atomically;
pub use program::{Collection, Engine, Program};
pub use render::Format;
pub use source_map::SourceMap;
pub use threads::on_large_stack;
pub use timings::Timings;
pub use triage::is_error;
pub use web::{Artefact, Blueprint, Product};
pub use workspace::{Inputs, Report, Survey, Workspace};
