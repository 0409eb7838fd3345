//! A cursor over the items of one list.

use crate::text::sexp::{Kind, Sexp};
use crate::text::words::{EVALUATIONS, named};
use crate::text::{Error, Result};
use crate::{Evaluation, Span};

/// The items of a list that are still to be parsed.
pub(super) struct Form<'a> {
    whole: &'a Sexp,
    items: &'a [Sexp],
}

impl<'a> Form<'a> {
    /// The items of `sexp`, which must be a list that spells `what`.
    pub(super) fn open(sexp: &'a Sexp, what: &str) -> Result<Self> {
        let items = sexp.items().ok_or_else(|| expected(what, sexp))?;
        Ok(Self { whole: sexp, items })
    }

    /// The items of a list, or an atom as if it stood alone in one.
    pub(super) fn around(sexp: &'a Sexp) -> Self {
        Self { whole: sexp, items: sexp.items().unwrap_or(std::slice::from_ref(sexp)) }
    }

    /// The items of a list that starts with a keyword, or anything else as if it stood alone in
    /// one. This is how a parameter, an argument or a field takes options.
    pub(super) fn with_options(sexp: &'a Sexp) -> Self {
        match sexp.head().and_then(Sexp::keyword) {
            Some(_) => Self::around(sexp),
            None => Self { whole: sexp, items: std::slice::from_ref(sexp) },
        }
    }

    /// What follows `word` in a list that must start with it.
    pub(super) fn after(word: &str, sexp: &'a Sexp) -> Result<Self> {
        match Self::headed(sexp) {
            Some((head, form)) if head == word => Ok(form),
            _ => Err(expected(&format!("`({word} ...)`"), sexp)),
        }
    }

    /// The plain word that starts a list, and what follows it.
    pub(super) fn headed(sexp: &'a Sexp) -> Option<(&'a str, Self)> {
        let (head, items) = sexp.items()?.split_first()?;
        Some((head.word()?, Self { whole: sexp, items }))
    }

    pub(super) fn whole(&self) -> &'a Sexp {
        self.whole
    }

    pub(super) fn remaining(&self) -> &'a [Sexp] {
        self.items
    }

    pub(super) fn optional(&mut self) -> Option<&'a Sexp> {
        self.items.split_off_first()
    }

    pub(super) fn next(&mut self, what: &str) -> Result<&'a Sexp> {
        self.optional().ok_or_else(|| self.missing(what))
    }

    /// Takes everything, as the items before the last one and the last one.
    pub(super) fn split_last(&mut self, what: &str) -> Result<(&'a [Sexp], &'a Sexp)> {
        let (last, others) = self.rest().split_last().ok_or_else(|| self.missing(what))?;
        Ok((others, last))
    }

    /// Takes the next item, which must be the only one left.
    pub(super) fn last(&mut self, what: &str) -> Result<&'a Sexp> {
        let last = self.next(what)?;
        self.end().map(|()| last)
    }

    pub(super) fn rest(&mut self) -> &'a [Sexp] {
        std::mem::take(&mut self.items)
    }

    /// Takes `keyword` if it comes next.
    pub(super) fn flag(&mut self, keyword: &str) -> bool {
        self.items.first().and_then(Sexp::keyword) == Some(keyword) && self.optional().is_some()
    }

    /// Takes `keyword` and its value if they come next.
    pub(super) fn option(&mut self, keyword: &str) -> Result<Option<&'a Sexp>> {
        self.flag(keyword).then(|| self.next(&format!("something after `{keyword}`"))).transpose()
    }

    /// The items of an option whose value is a list, or none if it does not come next.
    pub(super) fn list_option(&mut self, keyword: &str) -> Result<&'a [Sexp]> {
        self.option(keyword)?.map_or(Ok(&[]), items)
    }

    pub(super) fn evaluation(&mut self) -> Option<Evaluation> {
        let evaluation = named(EVALUATIONS, self.items.first()?.keyword()?)?;
        self.optional().map(|_| evaluation)
    }

    pub(super) fn end(&self) -> Result<()> {
        self.items.first().map_or(Ok(()), |extra| Err(expected("`)`", extra)))
    }

    fn missing(&self, what: &str) -> Error {
        let end = self.whole.position.end;
        Error::new(Span::new(end.saturating_sub(1), end), format!("expected {what}, found `)`"))
    }
}

pub(super) fn items(sexp: &Sexp) -> Result<&[Sexp]> {
    sexp.items().ok_or_else(|| expected("a list", sexp))
}

pub(super) fn expected(what: &str, found: &Sexp) -> Error {
    let description = match &found.kind {
        Kind::Symbol(symbol) => match &symbol.module {
            Some(module) => format!("`{module}:{}`", symbol.name.text),
            None => format!("`{}`", symbol.name.text),
        },
        Kind::TypeVariable(name) => format!("`'{}`", name.text),
        Kind::Keyword(keyword) => format!("`{keyword}`"),
        Kind::Literal(_) => "a literal".into(),
        Kind::List(_) => match found.head().and_then(Sexp::word) {
            Some(word) => format!("`({word} ...)`"),
            None => "a list".into(),
        },
    };
    Error::new(found.position, format!("expected {what}, found {description}"))
}
