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
}

impl Builtin {
    /// The unit type.
    pub const UNIT: Self = Self::Tuple(0);
    /// The native integer type.
    pub const INT: Self = Self::Int(IntType::Int);

    /// How many arguments make it the type of a value.
    pub fn arity(self) -> usize {
        match self {
            Self::Array | Self::Lazy => 1,
            Self::Arrow => 2,
            Self::Tuple(width) => width as usize,
            Self::Bool | Self::Int(_) | Self::Float | Self::String | Self::Exception => 0,
        }
    }
}

/// How a parameter is matched with its argument.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Label {
    /// By position.
    #[default]
    None,
    /// By name.
    Named(Name),
    /// By name, and it may be left out.
    Optional(Name),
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
