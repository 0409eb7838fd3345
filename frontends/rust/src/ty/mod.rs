//! Types, and what each definition declares.
//!
//! Signatures, fields, bounds and impl headers keep their regions. Everything else, and so every
//! type in a body, has them erased: only the borrow checker cares.

mod fold;
mod kind;

pub(crate) use fold::{Flags, Fold, Folder};
pub(crate) use kind::*;
