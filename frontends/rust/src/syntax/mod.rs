//! From text to an [`ast`], before any macro is expanded.
//!
//! Macros work on token trees and make new ones, so tokens are the common form: a file and an
//! expansion alike are spelt out as [`text`] that tree-sitter parses, and each node of the tree
//! leads back to the tokens, which know where they were written and by which macro.

pub(crate) mod ast;
pub(crate) mod attribute;
mod files;
mod grammar;
pub(crate) mod lex;
pub(crate) mod literal;
mod read;
mod text;
pub(crate) mod token;

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::syntax::Tree;
use frontdoor_sdk::{Code, Diagnostic, Source};

pub(crate) use files::Files;
pub(crate) use read::Parser;

/// What is wrong with a stretch of tokens, which is then given up.
#[derive(Debug)]
pub(crate) struct Errors(pub Vec<Diagnostic>);

pub(crate) type Result<T> = std::result::Result<T, Errors>;

impl From<Diagnostic> for Errors {
    fn from(error: Diagnostic) -> Self {
        Self(vec![error])
    }
}

pub(crate) fn error(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::SYNTAX, span, message)
}

/// The grammar's tree for a file just as it is written.
pub(crate) fn outline(source: &Source) -> String {
    Tree::<grammar::Kind>::parse(source.clone()).to_string()
}
