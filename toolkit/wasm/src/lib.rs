//! The WebAssembly back end, and the engine that runs what it makes.
//!
//! [`emit`] turns the IR into a standalone WASI command module that carries its own run-time
//! system; `docs/runtime.md` describes that. An [`Embedding`] keeps a program alive for its host
//! to call. This crate knows no source language and no types, and
//! it reaches the outside world only through a [`Host`](frontdoor_core::Host).

// Only the other crates of the same release may depend on this one.
#![doc(hidden)]

mod backtrace;
mod built;
mod embed;
mod engine;
mod function;
mod image;
mod layout;
mod link;
mod offload;
mod runtime;
mod wasi;

use frontdoor_core::ir::Program;

pub use built::{Built, Line, Target, build};
pub use embed::{Embedding, Guest, Handle, Interrupter, Main};
pub use engine::{Error, run, run_accelerated};
pub use offload::Accelerated;

/// How a module is made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Collects at every allocation and poisons what is freed, to find missed roots and barriers.
    pub collect_always: bool,
}

/// The module for a program. It needs WASI preview 1, and Wasm 2.0 with tail calls.
pub fn emit(program: &Program, options: &Options) -> Vec<u8> {
    link::link(program, options, image::Placement::Alone).bytes
}

/// The module for a program whose `par.ask` is to be answered.
pub fn emit_accelerated(program: &Program, options: &Options) -> Accelerated {
    link::link_accelerated(program, options)
}

/// A module that [`emit`] has made, as text.
///
/// # Panics
///
/// If the bytes are not a module.
pub fn print(module: &[u8]) -> String {
    wasmprinter::print_bytes(module).expect("an emitted module is well formed")
}
