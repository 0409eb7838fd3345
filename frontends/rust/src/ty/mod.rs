//! Types, and what each definition declares.
//!
//! Signatures, fields, bounds and impl headers keep their regions. Everything else, and so every
//! type in a body, has them erased: only the borrow checker cares.

mod bounds;
mod constant;
mod context;
mod declared;
mod fold;
mod kind;
mod show;
mod value;
mod written;

pub(crate) use context::{Context, Memo};
pub(crate) use fold::{Flags, Fold, Folder};
pub(crate) use kind::*;
pub(crate) use value::{Value, wrap};
pub(crate) use written::{Omitted, Written};
