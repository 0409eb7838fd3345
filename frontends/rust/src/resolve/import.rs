//! `use`. An import is followed when a name is first wanted through it, so their order is no matter.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use frontdoor_sdk::Code;

use super::collect::Position;
use super::path::{Found, Missing, Origin};
use super::scope::{Binding, Meaning, Namespace};
use super::unknown::Wanted;
use super::{Resolver, Stage, macros};
use crate::error::rustc;
use crate::hir::{DefId, DefKind, Visibility};
use crate::syntax::ast::{self, ImportKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ImportId(usize);

pub(super) struct Import {
    pub visibility: Visibility,
    syntax: Rc<ast::Import>,
    position: Position,
    /// By namespace.
    found: [Option<Binding>; 3],
    /// By namespace, the last query in which it led nowhere. It is not tried twice in one.
    failed_in: [usize; 3],
    /// Whether it is being followed, and so cannot see itself.
    is_active: bool,
}

#[derive(Default)]
pub(super) struct Imports {
    all: Vec<Import>,
    settled: usize,
    /// How many are being followed, and how many times that has risen from none.
    active: usize,
    query: usize,
}

impl Index<ImportId> for Imports {
    type Output = Import;

    fn index(&self, id: ImportId) -> &Import {
        &self.all[id.0]
    }
}

impl IndexMut<ImportId> for Imports {
    fn index_mut(&mut self, id: ImportId) -> &mut Import {
        &mut self.all[id.0]
    }
}

fn namespaces(kind: ImportKind) -> &'static [Namespace] {
    match kind {
        ImportKind::Single(_) => &[Namespace::Type, Namespace::Value, Namespace::Macro],
        ImportKind::Container(_) | ImportKind::Glob => &[Namespace::Type],
    }
}

impl Resolver<'_> {
    pub(super) fn add_import(&mut self, syntax: ast::Import, visibility: Visibility) {
        if syntax.path.segments.is_empty() {
            return self.refuse(
                Stage::Imports,
                "E0432",
                syntax.path.span,
                "this import names nothing",
            );
        }
        let (id, position) = (ImportId(self.imports.all.len()), self.position);
        let scope = &mut self.scopes[position.scope];
        match syntax.kind {
            ImportKind::Single(name) | ImportKind::Container(name) => {
                scope.imports.entry(name.text).or_default().push(id)
            }
            ImportKind::Glob => scope.globs.push(id),
        }
        let (syntax, found, failed_in) = (Rc::new(syntax), [None; 3], [0; 3]);
        self.imports.all.push(Import {
            visibility,
            syntax,
            position,
            found,
            failed_in,
            is_active: false,
        });
    }

    /// What an import by name brings in.
    pub(super) fn imported(&mut self, id: ImportId, namespace: Namespace) -> Option<Binding> {
        let (binding, import) = (self.target(id, namespace)?, &self.imports[id]);
        let visibility = self.narrower(import.visibility, binding.visibility);
        Some(Binding { visibility, span: import.syntax.path.span, ..binding })
    }

    /// The module or enum that a glob imports from.
    pub(super) fn glob_source(&mut self, id: ImportId) -> Option<DefId> {
        match self.target(id, Namespace::Type)?.meaning {
            Meaning::Def(def)
                if matches!(self.def(def).kind, DefKind::Module | DefKind::Enum(_)) =>
            {
                Some(def)
            }
            _ => None,
        }
    }

    /// What an import's path leads to, as far as is known yet.
    fn target(&mut self, id: ImportId, namespace: Namespace) -> Option<Binding> {
        self.imports.query += usize::from(self.imports.active == 0);
        let (query, slot, import) = (self.imports.query, namespace as usize, &self.imports[id]);
        let is_hopeless =
            import.is_active || import.failed_in[slot] == query || id.0 < self.imports.settled;
        if import.found[slot].is_some()
            || is_hopeless
            || !namespaces(import.syntax.kind).contains(&namespace)
        {
            return import.found[slot];
        }
        let found = self.follow_import(id, namespace).ok().filter(|it| it.private.is_none());
        let import = &mut self.imports[id];
        (import.found[slot], import.failed_in[slot]) = (found.map(|it| it.binding), query);
        import.found[slot]
    }

    fn follow_import(&mut self, id: ImportId, namespace: Namespace) -> Result<Found, Missing> {
        let (syntax, position) = (self.imports[id].syntax.clone(), self.imports[id].position);
        (self.imports[id].is_active, self.imports.active) = (true, self.imports.active + 1);
        let found = self.follow(Origin::Item(position), &syntax.path, namespace);
        (self.imports[id].is_active, self.imports.active) = (false, self.imports.active - 1);
        found.and_then(|found| found.whole(&syntax.path))
    }

    /// Follows each new import for the last time, now that every item that it could name is known.
    pub(super) fn settle_imports(&mut self) {
        let new = || (self.imports.settled..self.imports.all.len()).map(ImportId);
        let (first_pass, second_pass) = (new(), new());
        first_pass.for_each(|id| _ = self.target(id, Namespace::Type));
        for id in second_pass {
            self.settle_import(id);
            self.imports.settled += 1;
        }
    }

    fn settle_import(&mut self, id: ImportId) {
        let Import { visibility, ref syntax, position, .. } = self.imports[id];
        let syntax = syntax.clone();
        let found =
            namespaces(syntax.kind).iter().filter_map(|&it| Some((it, self.imported(id, it)?)));
        let found = Vec::from_iter(found);
        if found.is_empty() {
            return self.unresolved(id, &syntax);
        }
        let last = syntax.path.last();
        let (ImportKind::Single(name) | ImportKind::Container(name)) = syntax.kind else {
            if self.glob_source(id).is_none() {
                self.refuse(
                    Stage::Imports,
                    "E0432",
                    last.span,
                    format!("`{}` is not a module or an enum", last.text),
                );
            }
            return;
        };
        if found.iter().all(|(_, it)| it.visibility != visibility) {
            let message = format!("`{}` is less public than this import of it", last.text);
            self.report(Stage::Imports, rustc("E0364", Code::UNBOUND, last.span, message));
        }
        for (namespace, binding) in found {
            let is_item = |it: &Binding| matches!(it.meaning, Meaning::Def(def) if self.def(def).ident.span == it.span);
            let hides_item =
                self.scopes[position.scope].names.get(&(name.text, namespace)).is_some_and(is_item);
            self.define(
                position.scope,
                name.text,
                namespace,
                binding,
                if hides_item { "E0255" } else { "E0252" },
            );
        }
        self.scopes[position.scope].imports.entry(name.text).or_default().retain(|&it| it != id);
    }

    fn unresolved(&mut self, id: ImportId, syntax: &ast::Import) {
        let attempts = Vec::from_iter(
            namespaces(syntax.kind).iter().map(|&it| (it, self.follow_import(id, it))),
        );
        let (mut is_private, scope) = (false, self.imports[id].position.scope);
        for (namespace, found) in &attempts {
            let Ok(found) = found else { continue };
            // Its uses are then let be, so that this is the only error.
            self.imports[id].found[*namespace as usize] = Some(found.binding);
            if !std::mem::replace(&mut is_private, true) {
                self.check_found(found, &syntax.path);
            }
        }
        let is_built_in =
            syntax.path.segments.len() == 2 && macros::is_built_in(&syntax.path.last().text);
        if let (false, false, (_, Err(missing))) = (is_private, is_built_in, &attempts[0]) {
            self.unknown(&syntax.path, *missing, Wanted::Import, scope);
            self.imports[id].found = [Some(Binding::public(Meaning::Error)); 3];
        }
    }
}
