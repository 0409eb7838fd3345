//! What is kept of a crate for those that use it.

use std::collections::BTreeMap;
use std::sync::Arc;

use frontdoor_sdk::{Reader, Stored, Writer};

use super::Resolver;
use super::scope::{Binding, Meaning, Namespace};
use crate::expand::MacroRules;
use crate::hir::{Crate, CrateId, DefId, DefKind, Impl, Lazy, Symbol};

type Names = BTreeMap<(Symbol, Namespace), Binding>;

/// A crate, with the names in its modules and the rules of its macros.
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Resolved {
    pub hir: Arc<Crate>,
    pub(super) modules: BTreeMap<DefId, Lazy<Names>>,
    pub(super) macros: BTreeMap<DefId, Lazy<MacroRules>>,
}

impl Resolved {
    /// The definitions that a module of this crate declares or imports. Anything else has none.
    pub(crate) fn names(&self, module: DefId) -> impl Iterator<Item = (Symbol, DefId)> {
        let bindings = self.modules.get(&module).into_iter().flat_map(|it| it.iter());
        bindings.filter_map(|(&(name, _), binding)| match binding.meaning {
            Meaning::Def(def) => Some((name, def)),
            _ => None,
        })
    }
}

impl Stored for Resolved {
    fn write(&self, to: &mut Writer) {
        to.bytes(&postcard::to_allocvec(self).expect("it is plain data"));
    }

    fn read(from: &mut Reader<'_>) -> Option<Self> {
        postcard::from_bytes(from.bytes()?).ok()
    }
}

impl Resolver<'_> {
    pub(super) fn finish(mut self) -> Resolved {
        let (mut hir, mut modules) = (Crate::default(), BTreeMap::new());
        let prelude = self.prelude_traits();
        for (module, scope) in self.scopes.modules.clone() {
            let bindings = self.bindings(scope);
            let mut traits = self.traits_among(bindings.iter().map(|it| it.1));
            traits.extend(&prelude);
            hir.traits.insert(module, traits);
            let mut names = BTreeMap::from_iter(bindings);
            // The next entry of a session comes after all of the root's macros.
            let is_inherited = module == self.krate.root() && self.krate != CrateId::STD;
            for &id in self
                .macros
                .rules
                .keys()
                .filter(|&&it| is_inherited && self.def(it).parent == Some(module))
            {
                names.insert(
                    (self.def(id).ident.name, Namespace::Macro),
                    Binding::public(Meaning::Def(id)),
                );
            }
            modules.insert(module, names.into());
        }
        let root = self.krate.root();
        if let Some(Binding { meaning: Meaning::Def(main), .. }) =
            self.member(root, Symbol::new("main"), Namespace::Value, root)
        {
            hir.main = Some(main).filter(|&it| matches!(self.def(it).kind, DefKind::Function(_)));
        }
        for (index, def) in (0..).zip(&self.defs) {
            let id = DefId { krate: self.krate, index };
            hir.lang.extend(def.attributes.lang.map(|name| (name, id)));
            match &def.kind {
                DefKind::Impl(Impl { trait_ref: Some(trait_ref), .. }) => {
                    hir.trait_impls.entry(trait_ref.def).or_default().push(id)
                }
                kind @ (DefKind::Impl(_) | DefKind::Trait(_)) => {
                    hir.inherent_impls.extend(matches!(kind, DefKind::Impl(_)).then_some(id));
                    kind.members().iter().for_each(|&it| {
                        hir.associated.entry(self.def(it).ident.name).or_default().push(it)
                    });
                }
                _ => {}
            }
        }
        hir.defs = self.defs.into_iter().map(Lazy::from).collect();
        hir.bodies = self.bodies.into_iter().map(|it| it.map(Lazy::from)).collect();
        let macros =
            self.macros.rules.into_iter().map(|(def, rules)| (def, rules.into())).collect();
        Resolved { hir: hir.into(), modules, macros }
    }

    fn prelude_traits(&mut self) -> Vec<DefId> {
        let Some(prelude) = self.prelude() else { return Vec::new() };
        let names = self.member_names(prelude).into_iter();
        let bindings = Vec::from_iter(
            names.filter_map(|(name, namespace)| self.member(prelude, name, namespace, prelude)),
        );
        self.traits_among(bindings.into_iter())
    }
}
