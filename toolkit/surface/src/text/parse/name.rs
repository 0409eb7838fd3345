//! Names, as bound and as used.

use std::sync::Arc;

use super::Parser;
use super::form::{Form, expected};
use crate::text::sexp::{Kind, Sexp, Symbol};
use crate::text::words::{is_capitalised, is_term_word, is_type_word};
use crate::text::{Error, Result};
use crate::{Ident, Label, Path};

impl Parser {
    pub(super) fn path(&mut self, sexp: &Sexp) -> Result<Path> {
        let Kind::Symbol(Symbol { module, name, .. }) = &sexp.kind else {
            return Err(expected("a name", sexp));
        };
        let module = module.as_ref().map(|module| self.aliases.get(module).unwrap_or(module));
        Ok(Path { span: sexp.name_span(), module: module.cloned(), name: name.clone() })
    }

    /// One constructor, or a list of them to choose from.
    pub(super) fn constructors(&mut self, form: &mut Form) -> Result<Vec<Path>> {
        self.each(Form::around(form.next("a constructor")?).rest(), Self::path)
    }
}

pub(super) fn ident(sexp: &Sexp) -> Result<Ident> {
    match &sexp.kind {
        Kind::Symbol(Symbol { module: None, name, .. }) => {
            Ok(Ident { span: sexp.name_span(), name: name.clone() })
        }
        _ => Err(expected("an unqualified name", sexp)),
    }
}

pub(super) fn module(sexp: &Sexp) -> Result<Arc<str>> {
    let name = ident(sexp)?.name;
    if name.serial != 0 {
        return Err(Error::new(sexp.position, "a module's name has no serial"));
    }
    Ok(name.text)
}

pub(super) fn variable(sexp: &Sexp) -> Result<Ident> {
    check_variable(sexp).and_then(|()| ident(sexp))
}

/// Refuses a spelling that would not mean the variable wherever it was used.
pub(super) fn check_variable(sexp: &Sexp) -> Result<()> {
    unreserved(sexp, is_constructor(sexp) || sexp.word().is_some_and(is_term_word), "variable")
}

pub(super) fn check_type(sexp: &Sexp) -> Result<()> {
    unreserved(sexp, sexp.word().is_some_and(is_type_word), "type")
}

fn unreserved(sexp: &Sexp, reserved: bool, what: &str) -> Result<()> {
    match &sexp.kind {
        Kind::Symbol(symbol) if reserved => {
            let text = &symbol.name.text;
            let message =
                format!("`{text}` has a meaning of its own; as a {what}, write `|{text}|`");
            Err(Error::new(sexp.position, message))
        }
        _ => Ok(()),
    }
}

pub(super) fn is_constructor(sexp: &Sexp) -> bool {
    matches!(&sexp.kind, Kind::Symbol(symbol) if !symbol.quoted && is_capitalised(&symbol.name.text))
}

pub(super) fn type_variables(sexps: &[Sexp]) -> Result<Vec<Ident>> {
    sexps.iter().map(type_variable).collect()
}

pub(super) fn type_variable(sexp: &Sexp) -> Result<Ident> {
    match &sexp.kind {
        Kind::TypeVariable(name) => Ok(Ident { span: sexp.span(), name: name.clone() }),
        _ => Err(expected("a type variable, such as `'a`", sexp)),
    }
}

pub(super) fn label(form: &mut Form) -> Result<Label> {
    Ok(if let Some(name) = form.option(":named")? {
        Label::Named(ident(name)?.name)
    } else if let Some(name) = form.option(":optional")? {
        Label::Optional(ident(name)?.name)
    } else {
        Label::None
    })
}
