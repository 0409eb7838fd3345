//! From a file's syntax to Surface: the state that all of lowering shares, and its declarations.
//! Expressions and bindings are in [`term`](crate::term), and deriving in [`derive`](crate::derive).

mod lookup;
mod types;

use std::collections::BTreeSet;
use std::sync::Arc;

use frontdoor_sdk::surface::{self, Span};
use frontdoor_sdk::{Code, Diagnostic, Names, Scope, Source};

use crate::entity::{Constructor, Fixity, TypeName};
use crate::extension::{Extension, Extensions};
use crate::scope::TopLevel;
pub(crate) use lookup::{Scoped, Value};

/// The state of lowering one file. Its tree has no syntax errors.
pub(crate) struct Lowerer<'f> {
    pub(crate) source: &'f Source,
    /// The supply of generated names.
    pub(crate) names: Names,
    extensions: Extensions,
    top: TopLevel,
    locals: Scope<(surface::Name, Fixity)>,
    /// The type variables that Haskell has in scope, which are fewer than Surface has.
    type_variables: Scope<()>,
    /// The modules that this one imports, directly or not.
    reachable: BTreeSet<Arc<str>>,
    /// The modules that its Surface refers to.
    used: BTreeSet<Arc<str>>,
    diagnostics: Vec<Diagnostic>,
}

/// A data type or newtype of this module, with the classes that it derives.
pub(crate) struct Deriving {
    pub(crate) data: surface::DataType,
    /// Parallel to the constructors of `data`.
    pub(crate) constructors: Vec<Arc<Constructor>>,
    /// Each class, and where it is named.
    pub(crate) classes: Vec<(Span, Arc<TypeName>)>,
}

impl Lowerer<'_> {
    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    pub(crate) fn error(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(code, span, message));
    }

    /// Refuses legal Haskell. `things` is plural, as in "implicit parameters".
    pub(crate) fn unsupported(&mut self, span: Span, things: &str) {
        self.error(Code::UNSUPPORTED, span, format!("{things} are not supported"));
    }

    pub(crate) fn has(&self, extension: Extension) -> bool {
        self.extensions.has(extension)
    }

    /// Reports a construct whose extension is off. `thing` is singular, as in "a tuple section".
    pub(crate) fn require(&mut self, extension: Extension, span: Span, thing: &str) {
        if !self.has(extension) {
            let message = format!("{thing} needs the {extension:?} extension");
            let advice = format!("put `{{-# LANGUAGE {extension:?} #-}}` at the top of the file");
            self.report(Diagnostic::error(Code::SYNTAX, span, message).note(advice));
        }
    }
}
