//! From a crate's syntax to its [`hir`](crate::hir): macros are expanded and names are resolved.
//!
//! The items of the modules are [collected](collect) first, which expands the macros among them,
//! and their imports are settled. Then each item's signature and body is resolved. A block that has
//! items goes through the same steps when it is reached, since nothing outside it can name them.

mod block;
mod collect;
mod desugar;
mod exports;
mod expr;
mod import;
mod item;
mod lexical;
mod lifetime;
mod macros;
mod path;
mod pattern;
mod scope;
#[cfg(test)]
mod tests;
mod types;
mod unknown;

use std::sync::Arc;

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::{Code, Diagnostic, Kind, Source};

pub(crate) use exports::Resolved;

use crate::error::rustc;
use crate::hir::{Body, CrateId, Def, DefId, DefKind, Ident, Symbol, Visibility};
use crate::syntax::{self, Errors, Files};

/// rustc reports errors in this order, and those of one stage often follow from an earlier one's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Unsupported,
    Expansion,
    Imports,
    Names,
    Privacy,
    /// Rules that rustc checks once it has resolved every name.
    Rules,
}

struct Resolver<'a> {
    earlier: &'a [Arc<Resolved>],
    sources: &'a [Source],
    krate: CrateId,
    /// Until an item is resolved, its definition has only its name, members and parameters.
    defs: Vec<Def>,
    bodies: Vec<Option<Body>>,
    scopes: scope::Scopes,
    imports: import::Imports,
    macros: macros::Macros,
    queue: collect::Queue,
    /// What is being resolved, and what is around it.
    position: collect::Position,
    ribs: Vec<lexical::Rib>,
    types: types::Setting,
    lifetimes: lifetime::Lifetimes,
    body: lexical::BodyBuilder,
    /// The bodies that the current item is written in.
    outer_bodies: Vec<lexical::BodyBuilder>,
    errors: Vec<(Stage, Diagnostic)>,
}

/// Resolves a crate that uses the `earlier` ones, of which the standard library is the first.
pub(crate) fn resolve(
    files: Files,
    earlier: &[Arc<Resolved>],
) -> Result<Resolved, Vec<Diagnostic>> {
    if !files.errors.is_empty() {
        return Err(files.errors);
    }
    let (resolved, errors) = resolve_past_errors(files, earlier);
    if errors.is_empty() { Ok(resolved) } else { Err(errors) }
}

/// Gives the crate with error forms where its errors are, and the earliest kind of those.
pub(crate) fn resolve_past_errors(
    files: Files,
    earlier: &[Arc<Resolved>],
) -> (Resolved, Vec<Diagnostic>) {
    let Files { sources, attributes, items, .. } = files;
    let krate = CrateId(earlier.len() as u32);
    let mut scopes = scope::Scopes::default();
    let position = collect::Position {
        scope: scopes.add_module(krate.root()),
        owner: krate.root(),
        macros: None,
    };
    let mut resolver = Resolver {
        earlier,
        sources: &sources,
        krate,
        defs: Vec::new(),
        bodies: Vec::new(),
        scopes,
        imports: Default::default(),
        macros: macros::Macros::new(&sources, &attributes),
        queue: Default::default(),
        position,
        ribs: Vec::new(),
        types: Default::default(),
        lifetimes: Default::default(),
        body: Default::default(),
        outer_bodies: Vec::new(),
        errors: Vec::new(),
    };
    let ident = Ident { name: Symbol::new(&sources[0].module), span: sources[0].span(0..0) };
    let root = resolver.add_def(ident, DefKind::Module);
    resolver.def_mut(root).parent = None;
    resolver.def_mut(root).attributes = resolver.attributes(&attributes);
    resolver.collect(items);
    let pending = resolver.settle();
    resolver.items(pending);

    let errors = std::mem::take(&mut resolver.errors);
    let first = errors.iter().map(|it| it.0).min();
    (
        resolver.finish(),
        errors.into_iter().filter(|it| Some(it.0) == first).map(|it| it.1).collect(),
    )
}

impl Resolver<'_> {
    fn def(&self, id: DefId) -> &Def {
        match self.earlier.get(id.krate.0 as usize) {
            Some(earlier) => &earlier.hir.defs[id.index as usize],
            None => &self.defs[id.index as usize],
        }
    }

    fn def_mut(&mut self, id: DefId) -> &mut Def {
        &mut self.defs[id.index as usize]
    }

    /// Adds a public definition inside the current one.
    fn add_def(&mut self, ident: Ident, kind: DefKind) -> DefId {
        let (attributes, generics) = Default::default();
        let (parent, visibility) = (Some(self.position.owner), Visibility::Public);
        self.defs.push(Def {
            ident,
            span: ident.span,
            parent,
            visibility,
            attributes,
            generics,
            kind,
        });
        self.bodies.push(None);
        DefId { krate: self.krate, index: self.defs.len() as u32 - 1 }
    }

    /// It, and then each definition that it is inside.
    fn ancestors(&self, id: DefId) -> impl Iterator<Item = DefId> {
        std::iter::successors(Some(id), |&id| self.def(id).parent)
    }

    fn report(&mut self, stage: Stage, error: Diagnostic) {
        let stage = if error.code.kind == Kind::Unsupported { Stage::Unsupported } else { stage };
        self.errors.push((stage, error));
    }

    /// Reports a broken rule that has nothing more to be said about it.
    fn refuse(&mut self, stage: Stage, number: &str, span: Span, message: impl std::fmt::Display) {
        self.report(stage, rustc(number, Code::REJECTED, span, message));
    }

    fn duplicate(&mut self, stage: Stage, number: &str, what: &str, again: Ident, first: Span) {
        let (first, second) = (first.min(again.span), first.max(again.span));
        let error = rustc(number, Code::DUPLICATE, second, format!("`{}` is {what}", again.name));
        self.report(stage, error.label(first, "first here"));
    }

    /// Reports any errors in expanding or parsing.
    fn expanded<T>(&mut self, result: syntax::Result<T>) -> Option<T> {
        result
            .map_err(|Errors(all)| all.into_iter().for_each(|it| self.report(Stage::Expansion, it)))
            .ok()
    }
}
