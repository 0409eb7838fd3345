//! Sequential scope, for languages in which a name is visible only after its definition.
//!
//! A Surface module's items all see each other. A frontend gets sequential scope by resolving names
//! itself in a [`Scope`], and keeps a definition apart from the one that it shadows with [`Names`].

use std::sync::Arc;

use frontdoor_surface::Name;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::suggest;

/// What each spelling of one namespace means here. Every operation but `suggest` takes constant
/// time for each binding, however deeply scopes nest.
///
/// ```
/// use frontdoor_sdk::Scope;
///
/// let mut values = Scope::default();
/// values.bind("x", "outer");
/// let outside = values.mark();
/// values.bind("x", "inner");
/// assert_eq!(values.get("x"), Some(&"inner"));
/// values.restore(outside);
/// assert_eq!(values.get("x"), Some(&"outer"));
/// ```
#[derive(Clone, Debug)]
pub struct Scope<T = Name> {
    bindings: Vec<Binding<T>>,
    latest: FxHashMap<Arc<str>, usize>,
}

#[derive(Clone, Debug)]
struct Binding<T> {
    text: Arc<str>,
    meaning: T,
    shadows: Option<usize>,
}

/// A point to which a [`Scope`] can go back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mark(usize);

impl<T> Default for Scope<T> {
    fn default() -> Self {
        Self { bindings: Vec::new(), latest: FxHashMap::default() }
    }
}

impl<T> Scope<T> {
    /// Gives a spelling a meaning, which shadows any that it had.
    pub fn bind(&mut self, text: impl Into<Arc<str>>, meaning: T) {
        let text = text.into();
        let shadows = self.latest.insert(Arc::clone(&text), self.bindings.len());
        self.bindings.push(Binding { text, meaning, shadows });
    }

    /// What a spelling means.
    pub fn get(&self, text: &str) -> Option<&T> {
        self.all(text).next()
    }

    /// What a spelling means, and then the meanings that this shadows, latest first.
    pub fn all<'s>(&'s self, text: &str) -> impl Iterator<Item = &'s T> + use<'s, T> {
        std::iter::successors(self.latest.get(text).copied(), |&index| self.bindings[index].shadows)
            .map(|index| &self.bindings[index].meaning)
    }

    /// The present point.
    pub fn mark(&self) -> Mark {
        Mark(self.bindings.len())
    }

    /// The bindings made since a mark, oldest first. The default mark gives them all.
    pub fn since(&self, mark: Mark) -> impl Iterator<Item = (&Arc<str>, &T)> {
        self.bindings.iter().skip(mark.0).map(|binding| (&binding.text, &binding.meaning))
    }

    /// Forgets the bindings made since a mark.
    pub fn restore(&mut self, mark: Mark) {
        for binding in self.bindings.drain(mark.0.min(self.bindings.len())..).rev() {
            match binding.shadows {
                Some(index) => self.latest.insert(binding.text, index),
                None => self.latest.remove(&binding.text),
            };
        }
    }

    /// A spelling in scope that `text` may be a mistake for.
    pub fn suggest(&self, text: &str) -> Option<&str> {
        suggest(text, self.latest.keys().map(|text| &**text))
    }
}

/// A supply of distinct [`Name`]s for one namespace of a module, or for all of them.
///
/// ```
/// use frontdoor_sdk::Names;
///
/// let mut names = Names::default();
/// let (first, second) = (names.declare("x"), names.declare("x"));
/// assert_eq!(first, "x".into());
/// assert_ne!(first, second);
/// assert_ne!(names.fresh("y"), "y".into());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Names {
    declared: FxHashSet<Arc<str>>,
    serial: u32,
}

impl Names {
    /// The name for a user's definition: plain the first time that it is spelt so, then numbered.
    pub fn declare(&mut self, text: &str) -> Name {
        let name = Name::from(text);
        if self.declared.insert(Arc::clone(&name.text)) { name } else { self.fresh(text) }
    }

    /// A name that neither captures nor is captured by any other.
    pub fn fresh(&mut self, hint: &str) -> Name {
        self.serial += 1;
        Name::numbered(hint, self.serial)
    }
}
