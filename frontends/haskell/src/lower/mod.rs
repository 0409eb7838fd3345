//! From a file's syntax to Surface: the state that all of lowering shares, and its declarations.
//! Expressions and bindings are in [`term`](crate::term), and deriving in [`derive`](crate::derive).

pub(crate) mod builtin;
mod class;
mod data;
mod declare;
mod deriving;
mod entry;
mod export;
mod foreign;
mod import;
mod interface;
mod lookup;
mod module;
mod shape;
pub(crate) mod stored;
mod synonym;
mod types;
mod validity;
mod view;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use frontdoor_sdk::surface::{self, Span};
use frontdoor_sdk::{Code, Diagnostic, Names, Scope, Source};

use crate::entity::{Constructor, Fixity, TypeName};
use crate::extension::{Extension, Extensions};
use crate::scope::{Route, TopLevel};
use crate::syntax::Node;
use crate::term::Dependencies;
pub(crate) use entry::{Ending, implicit_requests};
pub(crate) use import::requests;
use interface::Facts;
pub(crate) use interface::InstanceHead;
pub(crate) use lookup::Value;
pub(crate) use module::{file, refused};
pub(crate) use synonym::{has_variable, rewrite, substitute};
pub(crate) use view::View;

/// What a file is lowered for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    Run,
    /// An editor, which wants types in spite of errors, and a binder for each variable as written.
    Survey,
}

/// The state of lowering one file. Its tree has no syntax errors.
pub(crate) struct Lowerer<'f> {
    pub(crate) source: &'f Source,
    pub(crate) aim: Aim,
    /// The supply of generated names.
    pub(crate) names: Names,
    pub(crate) dependencies: Dependencies,
    /// What the [`Global`](crate::entity::Global)s of this module call it.
    module: Arc<str>,
    extensions: Extensions,
    top: TopLevel,
    /// The names by which imports and the module itself can be referred to.
    qualifiers: BTreeSet<Arc<str>>,
    /// The imports that bring names without listing them, so that a name which is not in scope
    /// may be one that the library lacks. Each has the names of which that is known to be false.
    opened: Vec<(Arc<str>, Route, Vec<Arc<str>>)>,
    /// Whether two top-level declarations have one name.
    has_duplicates: bool,
    locals: Scope<(surface::Name, Fixity)>,
    /// The type variables that Haskell has in scope, which are fewer than Surface has.
    type_variables: Scope,
    /// The modules that this one imports, directly or not.
    reachable: BTreeMap<Arc<str>, Arc<Facts>>,
    /// The modules of the runtime library that it uses.
    runtime: BTreeSet<Arc<str>>,
    facts: Facts,
    items: Vec<surface::Item>,
    diagnostics: Vec<Diagnostic>,
}

/// A data type or newtype of this module, with the classes that it derives.
pub(crate) struct Deriving {
    pub(crate) data: surface::DataType,
    /// Parallel to the constructors of `data`.
    pub(crate) constructors: Vec<Arc<Constructor>>,
    pub(crate) classes: Vec<Derivation>,
}

/// A class that is to be derived for some type.
pub(crate) struct Derivation {
    /// Where the class is named.
    pub(crate) span: Span,
    pub(crate) class: Arc<TypeName>,
    /// Its arguments other than the type.
    pub(crate) leading: Vec<surface::Type>,
    pub(crate) strategy: Option<Strategy>,
    /// What the type is applied to, if this is a declaration of its own.
    pub(crate) standalone: Option<Vec<surface::Type>>,
}

/// Where a derived instance gets its methods.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strategy {
    Stock,
    Newtype,
    AnyClass,
}

impl<'f> Lowerer<'f> {
    fn new(source: &'f Source, extensions: Extensions, aim: Aim) -> Self {
        Self {
            source,
            aim,
            names: Names::default(),
            dependencies: Dependencies::default(),
            module: Arc::clone(&source.module),
            extensions,
            top: TopLevel::default(),
            qualifiers: BTreeSet::new(),
            opened: Vec::new(),
            has_duplicates: false,
            locals: Scope::default(),
            type_variables: Scope::default(),
            reachable: BTreeMap::new(),
            runtime: BTreeSet::new(),
            facts: Facts::default(),
            items: Vec::new(),
            diagnostics: Vec::new(),
        }
    }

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

    /// Refuses a declaration of some extension, by the grammar's name for it.
    fn unsupported_declaration(&mut self, node: Node) {
        self.unsupported(node.span(), &(node.kind_name().replace('_', " ") + " declarations"));
    }

    pub(crate) fn has(&self, extension: Extension) -> bool {
        self.extensions.has(extension)
    }

    /// Reports a construct whose extension is off. `thing` is singular, as in "a tuple section".
    pub(crate) fn require(&mut self, extension: Extension, span: Span, thing: &str) {
        if !self.has(extension) {
            self.report(extension.missing(span, thing));
        }
    }
}
