//! The text notation: Surface as S-expressions. `docs/surface.md` is its reference.
//!
//! The [`sexp`] layer reads and lays out atoms and lists. The parser and the printer give them
//! their meaning, and mirror each other form by form.

mod parse;
mod print;
#[doc(hidden)]
pub mod sexp;
#[cfg(test)]
mod tests;
mod words;

use crate::{Literal, Module, Pattern, Span, Type};
use print::Printer;

/// How deeply forms may nest, so that no file can exhaust the compiler's stack.
pub const MAX_DEPTH: usize = 100_000;

/// Why a file is not Surface.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// Where in the file, whatever spans are written there.
    pub span: Span,
    /// What is wrong.
    pub message: String,
}

type Result<T> = std::result::Result<T, Error>;

impl Error {
    fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into() }
    }

    fn too_deep(span: Span) -> Self {
        Self::new(span, format!("forms nest more than {MAX_DEPTH} deep here"))
    }
}

/// Reads the module in a file that starts at `base` in the source map.
///
/// Written spans count from `base`, and may lie beyond the file's end if they came from another
/// source. A form without one takes its own position. `default_name` names a module that has no
/// `module` line.
pub fn parse(bytes: &[u8], base: u32, default_name: &str) -> Result<Module> {
    let mut forms = sexp::read(bytes, base)?;
    if forms.first().and_then(source_in).is_some() {
        forms.remove(0);
        inherit_spans(&mut forms, Span::new(base, base));
    }
    parse::module(&forms, default_name)
}

/// The path in a valid file's opening `(source "PATH")`, if it has one. All the spans that [`parse`]
/// gives it are then offsets into that other file, still counted from `base`.
pub fn source(bytes: &[u8]) -> Option<String> {
    let path = source_in(sexp::read(bytes, 0).ok()?.first()?)?;
    parse(bytes, 0, "").is_ok().then_some(path)
}

fn source_in(form: &sexp::Sexp) -> Option<String> {
    match form.items()? {
        [head, sexp::Sexp { kind: sexp::Kind::Literal(Literal::String(path)), .. }]
            if head.word() == Some("source") =>
        {
            Some(String::from_utf8_lossy(path).into_owned())
        }
        _ => None,
    }
}

/// Gives each form without a span that of the form around it.
fn inherit_spans(forms: &mut [sexp::Sexp], outer: Span) {
    for form in forms {
        if form.spans.is_empty() {
            form.spans.push(outer);
        }
        let span = form.span();
        if let sexp::Kind::List(items) = &mut form.kind {
            inherit_spans(items, span);
        }
    }
}

/// Gives S-expressions that a program has built the meaning that [`parse`] gives those it reads.
pub fn parse_forms(forms: &[sexp::Sexp], default_name: &str) -> Result<Module> {
    parse::module(forms, default_name)
}

/// Whether an expression or pattern takes this word, without bars, for anything but a variable.
pub fn is_reserved(word: &str) -> bool {
    words::is_term_word(word) || words::is_capitalised(word)
}

/// Writes a module. With `spans`, [`parse`] at base zero gives back an equal module.
pub fn print(module: &Module, spans: bool) -> String {
    print::module(module, spans)
}

/// Writes a type on one line, as a diagnostic shows it.
pub fn print_type(ty: &Type) -> String {
    Printer { spans: false }.ty(ty).to_string()
}

/// Writes a pattern on one line, as a diagnostic shows it.
pub fn print_pattern(pattern: &Pattern) -> String {
    Printer { spans: false }.pattern(pattern).to_string()
}
