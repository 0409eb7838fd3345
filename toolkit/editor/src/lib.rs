//! The language server and the stage explorer: results mapped back to source.
//!
//! This crate knows no source language. It reads files only through the driver, and is handed its
//! streams.

// Only the other crates of the same release may depend on this one.
#![doc(hidden)]

mod explore;
mod index;
mod lsp;

pub use explore::Exploration;
pub use lsp::{Ending, Options, serve};
