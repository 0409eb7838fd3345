//! Core's types.

use frontdoor_surface::{Builtin, Name};
use serde::{Deserialize, Serialize};

use super::{ClassId, DataId, Global, LabelId, TypeId, VariableId, VariantId};

/// A type, with aliases expanded. A function type is [`Builtin::Arrow`] with two arguments.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Type {
    /// What is applied.
    pub head: Head,
    /// What it is applied to.
    pub arguments: Vec<TypeId>,
}

/// What a [`Type`] applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Head {
    /// A built-in type.
    Builtin(Builtin),
    /// A data type.
    Data(Global<DataId>),
    /// A class, which makes the type a predicate: the type of a dictionary.
    Class(Global<ClassId>),
    /// A polymorphic type, known by the row of a packed type where one of its form is written. Its
    /// argument is a tuple of the parts of it that mention none of its own variables.
    Forall(Global<u32>),
    /// The label of a function's parameter. Its argument is the parameter's type.
    Label(LabelId),
    /// A variant type, which may contain itself.
    Variant(VariantId),
    /// An alias, only in [`Scheme::written`]. After its own arguments comes what it stands for.
    Alias(Global<u32>),
    /// A variable.
    Variable(VariableId),
    /// The type of something that did not check.
    Error,
}

/// A sum type that is known by its cases.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variant {
    /// Its cases, in the order of their names.
    pub cases: Vec<Case>,
    /// Whether it can have no others.
    pub is_closed: bool,
    /// Whether the value restriction kept it from being generalised.
    pub is_weak: bool,
}

/// A case of a [`Variant`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case {
    /// Its tag.
    pub name: Name,
    /// Whether every instance of the type has it.
    pub is_needed: bool,
    /// The type of its argument, if it takes one.
    pub argument: Option<TypeId>,
}

impl Case {
    /// The integer that represents a tag: alone, or in a pair with its argument. It has 31 bits.
    pub fn hash(tag: &Name) -> i32 {
        let sum = tag
            .text
            .bytes()
            .fold(0_i32, |sum, byte| sum.wrapping_mul(223).wrapping_add(byte.into()));
        sum << 1 >> 1
    }
}

/// A type variable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TypeVariable {
    /// Inference left it free.
    Inferred,
    /// The value restriction kept it from being generalised.
    Weak,
    /// A signature names it.
    Rigid(Name),
}

/// A polymorphic type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scheme {
    /// The quantified variables.
    pub variables: Vec<VariableId>,
    /// The predicates whose dictionaries it takes.
    pub context: Vec<TypeId>,
    /// The type.
    pub ty: TypeId,
    /// The same, with the aliases that it was written with.
    pub written: TypeId,
}
