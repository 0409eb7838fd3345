//! What is in scope at the top of a module, and what a module exports.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::entity::{Constructor, Global, TypeName, Variable};
use crate::syntax::Written;

/// Something that a top-level name can stand for.
pub(crate) trait Entity: Sized {
    /// What diagnostics call it.
    const NOUN: &'static str;
    /// What the list of GHC's names calls it.
    const KEY: &'static str;

    fn global(&self) -> &Global;

    fn table(top: &TopLevel) -> &Table<Self>;
}

macro_rules! entities {
    ($($Entity:ident $noun:literal $table:ident;)*) => {$(
        impl Entity for $Entity {
            const NOUN: &'static str = $noun;
            const KEY: &'static str = stringify!($table);

            fn global(&self) -> &Global {
                &self.global
            }

            fn table(top: &TopLevel) -> &Table<Self> {
                &top.$table
            }
        }
    )*};
}

entities! {
    Variable "variable" variables;
    Constructor "data constructor" constructors;
    TypeName "type constructor or class" types;
}

/// The names in scope at the top of a module.
#[derive(Clone, Default)]
pub(crate) struct TopLevel {
    pub(crate) variables: Table<Variable>,
    pub(crate) constructors: Table<Constructor>,
    pub(crate) types: Table<TypeName>,
}

/// One namespace. A spelling may have several meanings, which is an error only if it is used.
pub(crate) struct Table<T>(FxHashMap<Arc<str>, Vec<Entry<T>>>);

/// One way in which an entity is in scope.
pub(crate) struct Entry<T> {
    pub(crate) entity: Arc<T>,
    pub(crate) route: Route,
}

/// How the names of one import, or a module's own, can be written.
#[derive(Clone)]
pub(crate) struct Route {
    pub(crate) qualifier: Arc<str>,
    pub(crate) needs_qualifier: bool,
}

impl Route {
    pub(crate) fn admits(&self, qualifier: Option<&str>) -> bool {
        qualifier.map_or(!self.needs_qualifier, |qualifier| qualifier == &*self.qualifier)
    }
}

impl<T> Clone for Table<T> {
    fn clone(&self) -> Self {
        let copy = |it: &Entry<T>| Entry { entity: it.entity.clone(), route: it.route.clone() };
        Self(
            self.0
                .iter()
                .map(|(name, all)| (name.clone(), all.iter().map(copy).collect()))
                .collect(),
        )
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T: Entity> Table<T> {
    pub(crate) fn add(&mut self, entity: &Arc<T>, route: &Route) {
        let entry = Entry { entity: Arc::clone(entity), route: route.clone() };
        self.0.entry(Arc::clone(&entity.global().name)).or_default().push(entry);
    }

    /// Makes the entity that was added last with its spelling the only one that its route leads to.
    pub(crate) fn shadow(&mut self, entity: &T) {
        let Some(entries) = self.0.get_mut(&entity.global().name) else { return };
        let Some(latest) = entries.pop() else { return };
        entries.retain(|entry| entry.route.qualifier != latest.route.qualifier);
        entries.iter_mut().for_each(|entry| entry.route.needs_qualifier = true);
        entries.push(latest);
    }

    /// The distinct entities that a name may mean.
    pub(crate) fn meanings(&self, name: Written) -> Vec<&Arc<T>> {
        let mut found: Vec<&Arc<T>> = Vec::new();
        for Entry { entity, route } in self.spelt(name.text) {
            if route.admits(name.qualifier)
                && !found.iter().any(|seen| seen.global() == entity.global())
            {
                found.push(entity);
            }
        }
        found
    }

    /// What is in scope with this spelling, under any qualifier.
    pub(crate) fn spelt(&self, text: &str) -> &[Entry<T>] {
        self.0.get(text).map_or(&[], Vec::as_slice)
    }

    /// What can be written with a qualifier, or with none, in no particular order.
    pub(crate) fn under(&self, qualifier: Option<&str>) -> impl Iterator<Item = &Arc<T>> {
        self.entries().filter(move |entry| entry.route.admits(qualifier)).map(|entry| &entry.entity)
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &Entry<T>> {
        self.0.values().flatten()
    }
}
