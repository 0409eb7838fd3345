//! Types, as frontends write them and as diagnostics show them.

use serde::{Deserialize, Serialize};

use crate::{Ident, IntType, Name, Path, Span};

/// A type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Type {
    /// Where it is written.
    pub span: Span,
    /// What it is.
    pub kind: TypeKind,
}

/// The forms of a [`Type`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TypeKind {
    /// A type that needs no declaration, applied to its arguments.
    Builtin(Builtin, Vec<Type>),
    /// A data type or alias, applied to its arguments. Only an alias needs all of its own.
    Named(Path, Vec<Type>),
    /// A type variable, applied to arguments if it is higher-kinded.
    ///
    /// In an annotation, a variable that nothing binds stands for one unknown type throughout its
    /// top-level definition. In a diagnostic, a name that starts with `_` marks a variable that the
    /// value restriction kept from being generalised.
    Variable(Name, Vec<Type>),
    /// A function from the first type to the second.
    Function(Label, Box<Type>, Box<Type>),
    /// A sum type that is known by its cases, and needs no declaration.
    Variant(Box<Variant>),
    /// A polymorphic parameter or field.
    Forall(Box<Scheme>),
    /// Left to inference. Only in annotations.
    Hole,
    /// Stands where an error has been reported, and silently matches any type.
    Error,
}

/// The types that every module has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Builtin {
    /// The type of conditions.
    Bool,
    /// An integer type.
    Int(IntType),
    /// IEEE 754 doubles.
    Float,
    /// Mutable byte strings.
    String,
    /// Mutable arrays of its argument.
    Array,
    /// An explicitly delayed computation of its argument.
    Lazy,
    /// The open type to which exception declarations add constructors.
    Exception,
    /// The function type as a constructor, for higher-kinded use.
    Arrow,
    /// Tuples of this width. Width zero is the unit type.
    Tuple(u32),
    /// References to places that hold its argument.
    Reference,
}

impl Builtin {
    /// The unit type.
    pub const UNIT: Self = Self::Tuple(0);
    /// The native integer type.
    pub const INT: Self = Self::Int(IntType::Int);

    /// How many arguments make it the type of a value.
    pub fn arity(self) -> usize {
        match self {
            Self::Array | Self::Lazy | Self::Reference => 1,
            Self::Arrow => 2,
            Self::Tuple(width) => width as usize,
            Self::Bool | Self::Int(_) | Self::Float | Self::String | Self::Exception => 0,
        }
    }
}

/// How a parameter is matched with its argument.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Label {
    /// By position.
    #[default]
    None,
    /// By name.
    Named(Name),
    /// By name, and it may be left out. Its type is a data type of one parameter with two
    /// constructors: one without fields for no argument, then one that holds the argument.
    Optional(Name),
}

/// A sum type that is known by its cases. It can contain itself, through an alias or its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    /// A type variable that stands for it, inside it and around it.
    pub name: Option<Ident>,
    /// How far inference may change its cases.
    pub bound: Bound,
    /// Its cases.
    pub cases: Vec<Case>,
}

/// One or more cases of a [`Variant`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Case {
    /// A tag, and the type of its argument if it takes one.
    Tag(Ident, Option<Type>),
    /// Those of another variant.
    Include(Type),
}

impl Case {
    /// The type that it mentions, if any.
    pub fn ty(&self) -> Option<&Type> {
        match self {
            Self::Tag(_, argument) => argument.as_ref(),
            Self::Include(variant) => Some(variant),
        }
    }
}

/// What a [`Variant`]'s list says of its cases. A declaration can have only exact ones.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bound {
    /// It has just these.
    Exactly,
    /// It has these, and perhaps others.
    AtLeast,
    /// It has no others, and has at least those that are named here.
    AtMost(Vec<Name>),
}

/// A polymorphic type.
///
/// As a signature, it also quantifies any variable that no enclosing signature binds. Its variables
/// are rigid in the definition, where annotations can name them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scheme {
    /// The quantified variables.
    pub variables: Vec<Ident>,
    /// The class instances that it needs.
    pub context: Vec<Predicate>,
    /// The type.
    pub ty: Type,
}

impl From<Type> for Scheme {
    fn from(ty: Type) -> Self {
        Self { variables: Vec::new(), context: Vec::new(), ty }
    }
}

/// The claim that some types are an instance of a class.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Predicate {
    /// The class.
    pub class: Path,
    /// The types.
    pub arguments: Vec<Type>,
}
