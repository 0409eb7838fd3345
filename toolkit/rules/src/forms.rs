//! Small helpers for S-expressions.

use std::sync::Arc;

use frontdoor_sdk::surface::text::sexp::{Kind, Sexp, Symbol};
use frontdoor_sdk::surface::{Literal, Name};

/// A symbol. Quoting takes away any meaning that Surface has for it.
pub(crate) fn symbol(text: impl Into<Arc<str>>, quoted: bool) -> Kind {
    Kind::Symbol(Symbol { module: None, name: Name::numbered(text, 0), quoted })
}

/// The word that a list starts with.
pub(crate) fn head(form: &Sexp) -> Option<&str> {
    form.head()?.word()
}

pub(crate) fn string(form: &Sexp) -> Option<&str> {
    match &form.kind {
        Kind::Literal(Literal::String(bytes)) => str::from_utf8(bytes).ok(),
        _ => None,
    }
}

/// The items of a list, or else the form alone.
pub(crate) fn one_or_many(form: &Sexp) -> &[Sexp] {
    form.items().unwrap_or(std::slice::from_ref(form))
}

/// Visits a form and everything in it, outermost first.
pub(crate) fn visit(form: &mut Sexp, visitor: &mut impl FnMut(&mut Sexp)) {
    visitor(form);
    if let Kind::List(items) = &mut form.kind {
        items.iter_mut().for_each(|item| visit(item, visitor));
    }
}
