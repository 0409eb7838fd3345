//! The names that modules and blocks declare and import.

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};

use frontdoor_sdk::surface::Span;
use rustc_hash::FxHashMap;

use super::import::ImportId;
use super::{Resolver, Stage};
use crate::hir::{
    CrateId, DefId, DefKind, Ident, LocalId, ParamId, Primitive, Symbol, Visibility, plain,
};

plain! {
    pub(super) enum Namespace { Type, Value, Macro }

    /// What a name stands for.
    pub(super) enum Meaning {
        Def(DefId),
        Primitive(Primitive),
        Param(ParamId),
        SelfType(DefId),
        Local(LocalId),
        /// Two globs import different things by that name.
        Ambiguous,
        Error,
    }

    pub(super) struct Binding {
        pub meaning: Meaning,
        pub visibility: Visibility,
        pub span: Span,
    }
}

impl Binding {
    pub(super) fn public(meaning: Meaning) -> Self {
        Self { meaning, visibility: Visibility::Public, span: Span::default() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ScopeId(usize);

/// A module, or a block that has items.
pub(super) struct Scope {
    /// The module that it is, or is in.
    pub module: DefId,
    /// What is around a block.
    pub outer: Option<ScopeId>,
    pub names: FxHashMap<(Symbol, Namespace), Binding>,
    /// Imports by name. Each moves to `names` when it is settled.
    pub imports: FxHashMap<Symbol, Vec<ImportId>>,
    pub globs: Vec<ImportId>,
}

#[derive(Default)]
pub(super) struct Scopes {
    all: Vec<Scope>,
    pub modules: FxHashMap<DefId, ScopeId>,
    /// The searches through globs that are under way, since globs may form cycles.
    searches: Vec<(ScopeId, Symbol, Namespace)>,
    prelude: Option<DefId>,
}

impl Scopes {
    fn add(&mut self, module: DefId, outer: Option<ScopeId>) -> ScopeId {
        let (names, imports, globs) = Default::default();
        self.all.push(Scope { module, outer, names, imports, globs });
        ScopeId(self.all.len() - 1)
    }

    pub(super) fn add_module(&mut self, module: DefId) -> ScopeId {
        let scope = self.add(module, None);
        self.modules.insert(module, scope);
        scope
    }

    pub(super) fn add_block(&mut self, outer: ScopeId) -> ScopeId {
        self.add(self[outer].module, Some(outer))
    }
}

impl Index<ScopeId> for Scopes {
    type Output = Scope;

    fn index(&self, id: ScopeId) -> &Scope {
        &self.all[id.0]
    }
}

impl IndexMut<ScopeId> for Scopes {
    fn index_mut(&mut self, id: ScopeId) -> &mut Scope {
        &mut self.all[id.0]
    }
}

impl Resolver<'_> {
    /// The module that is being resolved.
    pub(super) fn module(&self) -> DefId {
        self.scopes[self.position.scope].module
    }

    pub(super) fn is_visible(&self, visibility: Visibility, from: DefId) -> bool {
        match visibility {
            Visibility::Public => true,
            Visibility::Within(module) => {
                module.is_root_before(from) || self.ancestors(from).any(|it| it == module)
            }
        }
    }

    pub(super) fn narrower(&self, first: Visibility, second: Visibility) -> Visibility {
        match first {
            Visibility::Within(module) if self.is_visible(second, module) => first,
            _ => second,
        }
    }

    /// Gives a name a meaning. `clash` is rustc's code for its having one already.
    pub(super) fn define(
        &mut self,
        scope: ScopeId,
        name: Symbol,
        namespace: Namespace,
        binding: Binding,
        clash: &str,
    ) {
        // Anything may be called `_`, and a trait that is imported so is still in scope.
        let names = &mut self.scopes[scope].names;
        let name = if name == "_" { Symbol::new(&format!("_ {}", names.len())) } else { name };
        match names.get(&(name, namespace)) {
            Some(&first) => {
                let again = Ident { name, span: binding.span };
                self.duplicate(Stage::Imports, clash, "defined more than once", again, first.span);
            }
            None => _ = names.insert((name, namespace), binding),
        }
    }

    /// What a scope itself declares or imports. Globs that `from` cannot see are not searched.
    pub(super) fn lookup(
        &mut self,
        id: ScopeId,
        name: Symbol,
        namespace: Namespace,
        from: DefId,
    ) -> Option<Binding> {
        self.lookup_own(id, name, namespace, from).or_else(|| {
            let inherited = self.inherited(id)?;
            self.member(inherited, name, namespace, from).or_else(|| {
                // An entry needs no import to read files.
                let io = (name == "io" && namespace == Namespace::Type)
                    .then(|| self.standard("io"))??;
                Some(Binding::public(Meaning::Def(io)))
            })
        })
    }

    /// For the root of an entry of a session, that of the crate before it, whose names it has too.
    fn inherited(&self, scope: ScopeId) -> Option<DefId> {
        let is_root =
            self.scopes[scope].outer.is_none() && self.scopes[scope].module == self.krate.root();
        (is_root && self.krate.0 > 1).then(|| CrateId(self.krate.0 - 1).root())
    }

    fn lookup_own(
        &mut self,
        id: ScopeId,
        name: Symbol,
        namespace: Namespace,
        from: DefId,
    ) -> Option<Binding> {
        let scope = &self.scopes[id];
        if let Some(&binding) = scope.names.get(&(name, namespace)) {
            return Some(binding);
        }
        let (module, imports) =
            (scope.module, scope.imports.get(&name).cloned().unwrap_or_default());
        if let Some(binding) = imports.into_iter().find_map(|it| self.imported(it, namespace)) {
            return Some(binding);
        }
        let globs = self.scopes[id].globs.clone();
        if globs.is_empty() || self.scopes.searches.contains(&(id, name, namespace)) {
            return None;
        }
        self.scopes.searches.push((id, name, namespace));
        let mut found = None::<Binding>;
        for glob in globs {
            let visibility = self.imports[glob].visibility;
            if self.is_visible(visibility, from)
                && let Some(source) = self.glob_source(glob)
                && let Some(binding) = self.member(source, name, namespace, module)
                && self.is_visible(binding.visibility, module)
            {
                let binding = Binding {
                    visibility: self.narrower(visibility, binding.visibility),
                    ..binding
                };
                found = Some(match found {
                    Some(other) if other.meaning != binding.meaning => {
                        Binding { meaning: Meaning::Ambiguous, ..other }
                    }
                    Some(other)
                        if self.narrower(other.visibility, binding.visibility)
                            == binding.visibility =>
                    {
                        other
                    }
                    _ => binding,
                });
            }
        }
        self.scopes.searches.pop();
        found
    }

    /// What a name means in a module or an enum, of any crate.
    pub(super) fn member(
        &mut self,
        owner: DefId,
        name: Symbol,
        namespace: Namespace,
        from: DefId,
    ) -> Option<Binding> {
        if let DefKind::Enum(variants) = &self.def(owner).kind {
            let variant = variants.iter().find(|&&it| self.def(it).ident.name == name);
            let variant = *variant.filter(|_| namespace != Namespace::Macro)?;
            let (visibility, span) = (self.def(owner).visibility, self.def(variant).ident.span);
            return Some(Binding { meaning: Meaning::Def(variant), visibility, span });
        }
        match self.earlier.get(owner.krate.0 as usize) {
            Some(earlier) => earlier.modules.get(&owner)?.get(&(name, namespace)).copied(),
            None => self.lookup(*self.scopes.modules.get(&owner)?, name, namespace, from),
        }
    }

    /// What a name means in a scope or in one around it, or else in every module.
    pub(super) fn lookup_outward(
        &mut self,
        scope: ScopeId,
        name: Symbol,
        namespace: Namespace,
    ) -> Option<Binding> {
        let (module, outer) = (self.scopes[scope].module, self.scopes[scope].outer);
        self.lookup(scope, name, namespace, module).or_else(|| match outer {
            Some(outer) => self.lookup_outward(outer, name, namespace),
            None => self.universal(name, namespace),
        })
    }

    /// What a name means where nothing hides it.
    pub(super) fn universal(&mut self, name: Symbol, namespace: Namespace) -> Option<Binding> {
        let std = CrateId::STD.root();
        let built_in = match (namespace, &*name) {
            (Namespace::Macro, _) => return self.member(std, name, namespace, std),
            (Namespace::Type, "alloc" | "core" | "std") => Some(Meaning::Def(std)),
            (Namespace::Type, _) => Primitive::named(&name).map(Meaning::Primitive),
            (Namespace::Value, _) => None,
        };
        built_in.map(Binding::public).or_else(|| {
            let prelude = self.prelude()?;
            self.member(prelude, name, namespace, std)
        })
    }

    pub(super) fn prelude(&mut self) -> Option<DefId> {
        self.scopes.prelude = self.scopes.prelude.or_else(|| self.standard("prelude::v1"));
        self.scopes.prelude
    }

    /// What has this path in the standard library, which may end at an item of a trait.
    pub(super) fn standard(&mut self, path: &str) -> Option<DefId> {
        let std = CrateId::STD.root();
        path.split("::").map(Symbol::new).try_fold(std, |owner, name| {
            let mut namespaces = [Namespace::Type, Namespace::Value].into_iter();
            match namespaces.find_map(|namespace| self.member(owner, name, namespace, std)) {
                Some(Binding { meaning: Meaning::Def(def), .. }) => Some(def),
                _ => self.item_of(owner, name),
            }
        })
    }

    /// The item of a trait.
    pub(super) fn item_of(&self, owner: DefId, name: Symbol) -> Option<DefId> {
        self.def(owner).kind.members().iter().copied().find(|&it| self.def(it).ident.name == name)
    }

    /// Everything that a scope declares or imports, in order of name.
    pub(super) fn bindings(&mut self, scope: ScopeId) -> Vec<((Symbol, Namespace), Binding)> {
        let mut names = BTreeSet::new();
        self.add_names(scope, &mut names, &mut Vec::new());
        let module = self.scopes[scope].module;
        names
            .into_iter()
            .filter_map(|key| Some((key, self.lookup(scope, key.0, key.1, module)?)))
            .collect()
    }

    /// Every name that a module or an enum may have.
    pub(super) fn member_names(&mut self, owner: DefId) -> BTreeSet<(Symbol, Namespace)> {
        let mut names = BTreeSet::new();
        self.add_member_names(owner, &mut names, &mut Vec::new());
        names
    }

    fn add_names(
        &mut self,
        scope: ScopeId,
        names: &mut BTreeSet<(Symbol, Namespace)>,
        seen: &mut Vec<DefId>,
    ) {
        names.extend(self.scopes[scope].names.keys());
        if let Some(inherited) = self.inherited(scope) {
            self.add_member_names(inherited, names, seen);
        }
        for glob in self.scopes[scope].globs.clone() {
            if let Some(source) = self.glob_source(glob).filter(|it| !seen.contains(it)) {
                seen.push(source);
                self.add_member_names(source, names, seen);
            }
        }
    }

    fn add_member_names(
        &mut self,
        owner: DefId,
        names: &mut BTreeSet<(Symbol, Namespace)>,
        seen: &mut Vec<DefId>,
    ) {
        if let Some(&scope) = self.scopes.modules.get(&owner) {
            return self.add_names(scope, names, seen);
        }
        let exported =
            self.earlier.get(owner.krate.0 as usize).and_then(|it| it.modules.get(&owner));
        names.extend(exported.into_iter().flat_map(|it| it.keys()));
        let variants = self.def(owner).kind.members().iter().map(|&it| self.def(it).ident.name);
        names.extend(variants.flat_map(|name| [(name, Namespace::Type), (name, Namespace::Value)]));
    }

    /// The traits that a scope declares or imports.
    pub(super) fn traits_in(&mut self, scope: ScopeId) -> Vec<DefId> {
        let bindings = self.bindings(scope);
        self.traits_among(bindings.iter().map(|it| it.1))
    }

    pub(super) fn traits_among(&self, bindings: impl Iterator<Item = Binding>) -> Vec<DefId> {
        let traits = bindings.filter_map(|binding| match binding.meaning {
            Meaning::Def(def) if matches!(self.def(def).kind, DefKind::Trait(_)) => Some(def),
            _ => None,
        });
        traits.collect()
    }
}
