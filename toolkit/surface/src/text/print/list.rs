//! A builder for lists, the mirror of the parser's cursor.

use crate::text::sexp::{Kind, Sexp, Symbol};
use crate::text::words::{EVALUATIONS, spelling};
use crate::{Evaluation, Label, Name};

#[derive(Default)]
pub(super) struct List(Vec<Sexp>);

/// A list that starts with a plain word.
pub(super) fn form(head: &str) -> List {
    List::of(word(head))
}

pub(super) fn word(text: &str) -> Sexp {
    symbol(&text.into(), false)
}

pub(super) fn symbol(name: &Name, quoted: bool) -> Sexp {
    Kind::Symbol(Symbol { module: None, name: name.clone(), quoted }).into()
}

impl List {
    pub(super) fn of(head: impl Into<Sexp>) -> Self {
        Self(vec![head.into()])
    }

    pub(super) fn with(mut self, item: impl Into<Sexp>) -> Self {
        self.0.push(item.into());
        self
    }

    pub(super) fn all(mut self, items: impl IntoIterator<Item = impl Into<Sexp>>) -> Self {
        self.0.extend(items.into_iter().map(Into::into));
        self
    }

    pub(super) fn flag(self, keyword: &str, present: bool) -> Self {
        self.all(present.then(|| Kind::Keyword(keyword.into())))
    }

    pub(super) fn option(self, keyword: &str, value: Option<impl Into<Sexp>>) -> Self {
        self.flag(keyword, value.is_some()).all(value)
    }

    /// An option whose value is a list, left out if that is empty.
    pub(super) fn list_option(self, keyword: &str, value: Self) -> Self {
        self.option(keyword, (!value.0.is_empty()).then_some(value))
    }

    pub(super) fn evaluation(self, evaluation: Option<Evaluation>) -> Self {
        self.all(evaluation.map(|it| Kind::Keyword(spelling(EVALUATIONS, it).into())))
    }

    pub(super) fn label(self, label: &Label) -> Self {
        match label {
            Label::None => self,
            Label::Named(name) => self.option(":named", Some(symbol(name, false))),
            Label::Optional(name) => self.option(":optional", Some(symbol(name, false))),
        }
    }

    /// The list, or its item alone if it has just one.
    pub(super) fn or_only(mut self) -> Sexp {
        if self.0.len() == 1 { self.0.remove(0) } else { self.into() }
    }
}

impl From<List> for Sexp {
    fn from(list: List) -> Self {
        Kind::List(list.0).into()
    }
}

impl IntoIterator for List {
    type Item = Sexp;
    type IntoIter = std::vec::IntoIter<Sexp>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

/// The list of what `print` makes of each item.
pub(super) fn each<'a, T, S: Into<Sexp>>(items: &'a [T], print: impl Fn(&'a T) -> S) -> List {
    List::default().all(items.iter().map(print))
}
