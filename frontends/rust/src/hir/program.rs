//! Crates, and the questions that later phases ask of them.

use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::Arc;

use super::{Body, CrateId, Def, DefId, DefKind, GenericParam, Lazy, ParamId, Symbol, Visibility};

super::data! {
    #[derive(Default)]
    pub(crate) struct Crate {
        /// By `DefId::index`.
        pub defs: Vec<Lazy<Def>>,
        /// By `DefId::index`.
        pub bodies: Vec<Option<Lazy<Body>>>,
        /// The impls of each trait.
        pub trait_impls: BTreeMap<DefId, Vec<DefId>>,
        pub inherent_impls: Vec<DefId>,
        /// The items of traits and inherent impls, by name.
        pub associated: BTreeMap<Symbol, Vec<DefId>>,
        /// The traits that each module declares or imports, the prelude's included.
        pub traits: BTreeMap<DefId, Vec<DefId>>,
        pub lang: BTreeMap<Symbol, DefId>,
        /// The function that the name `main` means in the root module.
        pub main: Option<DefId>,
    }
}

/// A crate and those that it uses, which come before it.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub crates: Vec<Arc<Crate>>,
}

impl Index<DefId> for Program {
    type Output = Def;

    fn index(&self, id: DefId) -> &Def {
        &self.krate(id.krate).defs[id.index as usize]
    }
}

impl Index<ParamId> for Program {
    type Output = GenericParam;

    fn index(&self, id: ParamId) -> &GenericParam {
        &self[id.owner].generics.params[id.index as usize]
    }
}

impl Program {
    /// The crate that is being compiled.
    pub(crate) fn local(&self) -> CrateId {
        CrateId(self.crates.len() as u32 - 1)
    }

    pub(crate) fn krate(&self, id: CrateId) -> &Crate {
        &self.crates[id.0 as usize]
    }

    /// Every definition of a crate, those inside functions included.
    pub(crate) fn defs(&self, krate: CrateId) -> impl Iterator<Item = DefId> + use<> {
        (0..self.krate(krate).defs.len() as u32).map(move |index| DefId { krate, index })
    }

    pub(crate) fn body(&self, id: DefId) -> Option<&Body> {
        self.krate(id.krate).bodies[id.index as usize].as_deref()
    }

    /// The item marked `#[lang = name]`.
    pub(crate) fn lang(&self, name: &str) -> Option<DefId> {
        self.krate(CrateId::STD).lang.get(&Symbol::new(name)).copied()
    }

    pub(crate) fn impls_of(&self, trait_: DefId) -> impl Iterator<Item = DefId> {
        self.crates.iter().filter_map(move |it| it.trait_impls.get(&trait_)).flatten().copied()
    }

    pub(crate) fn inherent_impls(&self) -> impl Iterator<Item = DefId> {
        self.crates.iter().flat_map(|it| &it.inherent_impls).copied()
    }

    /// Every item of that name in a trait or an inherent impl: the candidates for a method call.
    pub(crate) fn associated(&self, name: Symbol) -> impl Iterator<Item = DefId> {
        self.crates.iter().filter_map(move |it| it.associated.get(&name)).flatten().copied()
    }

    /// The item of a trait or impl, or the variant of an enum.
    pub(crate) fn member(&self, owner: DefId, name: Symbol) -> Option<DefId> {
        self[owner].kind.members().iter().copied().find(|&it| self[it].ident.name == name)
    }

    /// The definition whose generic parameters this one inherits.
    pub(crate) fn generic_parent(&self, id: DefId) -> Option<DefId> {
        self[id].parent.filter(|&parent| match self[id].kind {
            DefKind::Variant(_) | DefKind::Opaque(_) | DefKind::AnonymousConst => true,
            _ => matches!(self[parent].kind, DefKind::Trait(_) | DefKind::Impl(_)),
        })
    }

    /// It, and then each definition that it is inside.
    pub(crate) fn ancestors(&self, id: DefId) -> impl Iterator<Item = DefId> {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    /// Whether the body of `from` may call a trait's methods without naming the trait.
    pub(crate) fn is_trait_in_scope(&self, trait_: DefId, from: DefId) -> bool {
        let in_blocks = self.body(from).is_some_and(|body| body.traits.contains(&trait_));
        let in_module = self.ancestors(from).find_map(|id| self.krate(id.krate).traits.get(&id));
        let is_own = |id: DefId| match &self[id].kind {
            DefKind::Impl(it) => it.trait_ref.as_ref().is_some_and(|it| it.def == trait_),
            _ => id == trait_,
        };
        in_blocks
            || in_module.is_some_and(|traits| traits.contains(&trait_))
            || self[from].parent.is_some_and(is_own)
    }

    /// Whether code in `from` may use what has this visibility.
    pub(crate) fn is_visible(&self, visibility: Visibility, from: DefId) -> bool {
        match visibility {
            Visibility::Public => true,
            Visibility::Within(module) => {
                module.is_root_before(from) || self.ancestors(from).any(|id| id == module)
            }
        }
    }
}
