//! The things that top-level names stand for, as far as they are known before types are inferred.

use std::sync::Arc;

pub(crate) use frontdoor_sdk::fixity::{Associativity, Fixity};
use frontdoor_sdk::surface::Builtin;

/// A top-level name, by the module that defines it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Global {
    pub(crate) module: Arc<str>,
    pub(crate) name: Arc<str>,
}

impl Global {
    pub(crate) fn is(&self, module: &str, name: &str) -> bool {
        &*self.name == name && &*self.module == module
    }
}

/// The fixity of an operator that is given none.
pub(crate) const DEFAULT_FIXITY: Fixity =
    Fixity { associativity: Associativity::Left, precedence: 9 };

/// A top-level variable: a definition, a method or a field's selector.
#[derive(Debug)]
pub(crate) struct Variable {
    pub(crate) global: Global,
    pub(crate) fixity: Fixity,
    /// The class of a method, or the data type of a field.
    pub(crate) parent: Option<Global>,
    /// For a field, the constructors that have it. Otherwise empty.
    pub(crate) field_of: Vec<Arc<Constructor>>,
}

/// A data constructor.
#[derive(Debug)]
pub(crate) struct Constructor {
    pub(crate) global: Global,
    pub(crate) fixity: Fixity,
    /// Its data type.
    pub(crate) parent: Global,
    pub(crate) representation: Representation,
    pub(crate) arity: usize,
    /// The names of its fields, if it is declared with braces.
    pub(crate) labels: Option<Vec<Arc<str>>>,
    /// For each field, whether it is strict.
    pub(crate) strict: Vec<bool>,
    /// Whether it is declared between its two fields.
    pub(crate) is_infix: bool,
    /// Whether its type has no other, so that matching it cannot fail.
    pub(crate) is_alone: bool,
}

/// What a constructor is in Surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Representation {
    Data,
    Newtype,
    Bool(bool),
    /// A [pattern synonym](crate::lower::View).
    View,
}

/// A type constructor or a class.
#[derive(Debug)]
pub(crate) struct TypeName {
    pub(crate) global: Global,
    /// How many parameters it is declared with.
    pub(crate) arity: usize,
    pub(crate) sort: Sort,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Builtin(Builtin),
    Data,
    Synonym,
    Class { methods: Vec<Arc<str>> },
}
