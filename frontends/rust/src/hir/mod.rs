//! A crate with its macros expanded and every name resolved that can be without types.
//!
//! What is left for inference is a method, a field, and the last step of a path that starts at a
//! type ([`Path::Relative`]). No lifetime is elided in a signature. `while`, `for`, `?`, ranges and
//! destructuring assignment are gone. Wherever an error has been reported there is an `Error` form.

mod body;
mod item;
mod lazy;
mod program;
mod symbol;
mod types;

pub(crate) use body::*;
pub(crate) use item::*;
pub(crate) use lazy::Lazy;
pub(crate) use program::{Crate, Program};
pub(crate) use symbol::{Ident, Symbol};
pub(crate) use types::*;

/// Derives what every part of a crate needs in order to be cached.
macro_rules! data {
    ($($item:item)*) => {$(#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)] $item)*};
}

/// As `data!`, for what is small enough to copy and compare.
macro_rules! plain {
    ($($item:item)*) => {
        crate::hir::data! { $(#[derive(Copy, PartialEq, Eq, PartialOrd, Ord, Hash)] $item)* }
    };
}

pub(crate) use {data, plain};
