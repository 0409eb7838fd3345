//! The forms that every phase's diagnostics share.

use std::fmt::Display;

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::{Code, Diagnostic};

/// An error that rustc knows as `number`, such as `E0425`, which users may want to look up.
pub(crate) fn rustc(number: &str, code: Code, span: Span, message: impl Display) -> Diagnostic {
    Diagnostic::error(code, span, format!("{message} [{number}]"))
}

/// The most parts that a type may have when it is written out. A line can double their number.
pub(crate) const MAX_TYPE_SIZE: u32 = 100_000;

pub(crate) fn huge_type(span: Span) -> Diagnostic {
    Diagnostic::error(Code::LIMIT, span, format!("this type has more than {MAX_TYPE_SIZE} parts"))
}

/// Valid Rust that is not handled. `what` is a singular noun phrase, such as "an `unsafe` block".
pub(crate) fn unsupported(span: Span, what: impl Display) -> Diagnostic {
    Diagnostic::error(Code::UNSUPPORTED, span, format!("{what} is not supported"))
}
