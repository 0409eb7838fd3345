//! S-expressions, which know Surface's names, literals and spans but none of its forms.

mod number;
mod read;
mod write;

use std::sync::Arc;

pub use read::{mask_stray_bytes, read};
pub use write::write;

use crate::{Literal, Name, Span};

/// An atom or a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sexp {
    /// Where it was read from.
    pub position: Span,
    /// The spans written after it, innermost first.
    pub spans: Vec<Span>,
    /// What it is.
    pub kind: Kind,
}

/// The forms of a [`Sexp`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `name`, `name#2`, `module:name` or `|any name|`.
    Symbol(Symbol),
    /// `'name`.
    TypeVariable(Name),
    /// `:name`, with its colon.
    Keyword(Box<str>),
    /// A truth value, a number or a string.
    Literal(Literal),
    /// `(item ...)`.
    List(Vec<Sexp>),
}

/// A name, perhaps qualified.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// What stands before the colon.
    pub module: Option<Arc<str>>,
    /// The name.
    pub name: Name,
    /// Whether the name stands between bars, which take away any special meaning.
    pub quoted: bool,
}

impl Sexp {
    /// The span of the form that it spells.
    pub fn span(&self) -> Span {
        self.spans.last().copied().unwrap_or(self.position)
    }

    /// The span of the name in it, where one symbol spells both a name and the form around that.
    pub fn name_span(&self) -> Span {
        self.spans.first().copied().unwrap_or(self.position)
    }

    /// Its spelling, if it is a symbol plain enough to be a reserved word.
    pub fn word(&self) -> Option<&str> {
        match &self.kind {
            Kind::Symbol(Symbol { module: None, name, quoted: false }) if name.serial == 0 => {
                Some(&name.text)
            }
            _ => None,
        }
    }

    /// Its spelling, if it is a keyword.
    pub fn keyword(&self) -> Option<&str> {
        match &self.kind {
            Kind::Keyword(keyword) => Some(keyword),
            _ => None,
        }
    }

    /// Its items, if it is a list.
    pub fn items(&self) -> Option<&[Self]> {
        match &self.kind {
            Kind::List(items) => Some(items),
            _ => None,
        }
    }

    /// Its first item, if it is a list that has one.
    pub fn head(&self) -> Option<&Self> {
        self.items()?.first()
    }
}

impl From<Kind> for Sexp {
    fn from(kind: Kind) -> Self {
        Self { position: Span::default(), spans: Vec::new(), kind }
    }
}

/// Whether `text` reads back as the same name without bars.
pub fn is_bare(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_name_character) && !is_literal(text)
}

fn is_name_character(character: char) -> bool {
    character.is_alphanumeric()
        || character.is_ascii_graphic() && !r#"()"|;:#@'\"#.contains(character)
}

fn is_literal(token: &str) -> bool {
    matches!(token, "true" | "false") || number::looks_like_one(token)
}
