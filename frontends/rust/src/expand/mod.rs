//! Macros: `macro_rules!`, `format_args!` and the derives.
//!
//! Each is a function from tokens to tokens or syntax. Which macro a call means, and when it is
//! expanded, is for `resolve` to say.

pub(crate) mod derive;
pub(crate) mod format;
mod fragment;
mod hygiene;
mod matching;
mod rules;
mod transcribe;

pub(crate) use fragment::{comma_separated, ends_with_statement};
pub(crate) use hygiene::Hygiene;
pub(crate) use rules::MacroRules;
pub(crate) use transcribe::Expansion;
