//! Core, the checker's receipt, and what runs it: the IR, the optimiser and the interpreter.
//!
//! Only the checker makes Core. This crate knows no source language and does no I/O of its own.

// Only the other crates of the same release may depend on this one.
#![doc(hidden)]

mod arithmetic;
mod backtrace;
mod host;
mod interpret;
mod lazy;
mod lower;
mod optimise;
mod parts;
mod specialise;
mod tree;

pub mod ir;
pub mod offload;
pub mod typed;

pub use backtrace::{Backtrace, Owners};
pub use host::{Alarm, Host, MemoryHost, Outcome, Stream};
pub use interpret::{Header, Heap, Paused, Reply, Unit, Value, interpret, interpret_accelerated};
pub use ir::{Locate, Location};
pub use lower::{link, link_library};
pub use optimise::optimise;
pub use parts::{Addition, Incompatible, Linker, Part, Parts, Symbol};

/// Links and optimises the program that starts at `entry`.
///
/// # Panics
///
/// If a module that the entry needs had errors.
pub fn compile(
    program: &typed::Program,
    entry: typed::ModuleId,
    locate: &dyn Locate,
) -> ir::Program {
    optimise(link(program, entry, locate))
}

/// Catches a pass's mistake where it is made, in a debug build.
fn debug_verify(program: &ir::Program, pass: &str) {
    if cfg!(debug_assertions)
        && let Err(error) = ir::verify(program)
    {
        panic!("after {pass}: {error}");
    }
}
