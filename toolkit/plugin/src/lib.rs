//! The part of a rule plugin that touches the machine: reading its folder, building and loading its
//! grammar, running its examples, and writing a new one.
//!
//! A grammar is native code, so this crate loads only the folders that it is told to. It never
//! prints, and what a rule means is the business of `frontdoor-rules`.

// Only the other crates of the same release may depend on this one.
#![doc(hidden)]

mod error;
mod examples;
mod folder;
mod grammar;
mod template;

pub use error::Error;
pub use examples::{Example, Verdict};
pub use folder::Folder;
pub use template::{Door, create};
