//! What a module tells those that import it.

use std::collections::BTreeMap;
use std::sync::Arc;

use frontdoor_sdk::surface::{Alias, Name, Predicate, Scheme};
use rustc_hash::FxHashMap;

use super::Ending;
use crate::entity::{Constructor, TypeName, Variable};

/// A module that has errors which keep it from being read has no interface.
#[derive(Default)]
pub(super) struct Interface {
    pub(super) exports: Entities,
    /// The module itself, and all that it imports, directly or not.
    pub(super) reachable: BTreeMap<Arc<str>, Arc<Facts>>,
}

/// Things of every namespace.
#[derive(Clone, Default)]
pub(super) struct Entities {
    pub(super) variables: Vec<Arc<Variable>>,
    pub(super) constructors: Vec<Arc<Constructor>>,
    pub(super) types: Vec<Arc<TypeName>>,
}

/// What holds wherever a module is reachable, whatever it exports. Its paths are that module's.
#[derive(Default)]
pub(super) struct Facts {
    pub(super) synonyms: FxHashMap<Arc<str>, Alias>,
    pub(super) classes: FxHashMap<Arc<str>, Methods>,
    pub(super) instances: Vec<InstanceHead>,
    /// The signatures of the definitions that can be given type arguments.
    pub(super) signatures: FxHashMap<Arc<str>, Scheme>,
}

/// A class's parameters, and the signature of each of its methods.
pub(super) type Methods = (Vec<Name>, Vec<(Arc<str>, Scheme)>);

/// An instance, less its methods.
#[derive(Clone)]
pub(crate) struct InstanceHead {
    pub(crate) context: Vec<Predicate>,
    pub(crate) head: Predicate,
}

impl Interface {
    pub(super) fn of(any: &frontdoor_sdk::Interface) -> Option<&Self> {
        any.downcast_ref().or_else(|| Some(&any.downcast_ref::<Ending>()?.interface))
    }
}

impl Entities {
    pub(super) fn append(&mut self, other: Self) {
        self.variables.extend(other.variables);
        self.constructors.extend(other.constructors);
        self.types.extend(other.types);
    }

    pub(super) fn names(&self) -> impl Iterator<Item = Arc<str>> {
        let variables = self.variables.iter().map(|it| &it.global);
        let constructors = self.constructors.iter().map(|it| &it.global);
        let types = self.types.iter().map(|it| &it.global);
        variables.chain(constructors).chain(types).map(|global| Arc::clone(&global.name))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.variables.is_empty() && self.constructors.is_empty() && self.types.is_empty()
    }
}
