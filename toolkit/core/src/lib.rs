//! Core, the checker's receipt, and what runs it: the IR, the optimiser and the interpreter.
//!
//! Only the checker makes Core. This crate knows no source language and does no I/O of its own.

mod host;

pub mod ir;
pub mod typed;

pub use host::{Host, MemoryHost, Outcome, Stream};
pub use ir::{Locate, Location};
