//! What the packer and the checker can find wrong, as data. A frontend's wording turns it to prose.

use crate::{Name, Namespace, Pattern, Span, Type};

/// A problem and its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The construct at fault.
    pub span: Span,
    /// What is wrong with it.
    pub problem: Problem,
}

/// Something wrong with a module. Types and patterns in it have empty spans.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Problem {
    /// Nothing of this name is in scope.
    Unbound {
        /// What was looked for.
        namespace: Namespace,
        /// The name.
        name: Name,
        /// A name in scope with a similar spelling.
        suggestion: Option<Name>,
    },
    /// A module, pattern, group, record or parameter list has a name twice.
    Duplicate {
        /// What it names.
        namespace: Namespace,
        /// The name.
        name: Name,
        /// Its first occurrence.
        first: Span,
    },
    /// Only one side of an or-pattern binds this name.
    OneSided(Name),
    /// An exit to this label would leave a function or a delayed expression.
    DistantExit(Name),
    /// Two types that must be equal are not.
    Mismatch {
        /// What has the wrong type.
        subject: Subject,
        /// The type that its place asks for.
        expected: Type,
        /// The type that it has.
        found: Type,
        /// Why they cannot be made equal.
        clash: Clash,
        /// The construct that caused the expectation, where one stands out.
        reason: Option<(Span, Reason)>,
    },
    /// Something is given more arguments than its type allows.
    NotAFunction {
        /// The type of what is called, before any argument.
        found: Type,
        /// How many arguments it takes.
        takes: usize,
        /// The first argument too many.
        extra: Span,
    },
    /// A function has no parameter left for an argument with this label.
    Mislabelled {
        /// The function's type.
        found: Type,
        /// The argument's label.
        label: crate::Label,
    },
    /// A constructor or a type has the wrong number of arguments.
    Arity {
        /// Whether it is a constructor or a type.
        namespace: Namespace,
        /// Its name.
        name: Name,
        /// How many it takes.
        expected: usize,
        /// How many it has.
        found: usize,
    },
    /// A record is built without these fields.
    MissingFields(Vec<Name>),
    /// A variable or field that is not mutable is assigned to.
    Immutable {
        /// Whether it is a variable or a field.
        namespace: Namespace,
        /// Its name.
        name: Name,
    },
    /// An alias is defined in terms of itself.
    CyclicAlias(Name),
    /// A type is used where one of another kind belongs. A kind is shown as a type, in which unit
    /// is the kind of the types of values.
    Kind {
        /// The kind that its place asks for.
        expected: Type,
        /// The kind that it has.
        found: Type,
    },
    /// Neither an instance nor an enclosing context provides this class at these types.
    NoInstance {
        /// The class, as a named type applied to its arguments.
        wanted: Type,
        /// Whether it is about a signature's variable, so that the signature could provide it.
        is_rigid: bool,
    },
    /// Nothing determines the types at which this class is wanted. It is shown as a named type.
    Ambiguous(Type),
    /// An instance overlaps another.
    Overlap {
        /// Its class, as a named type applied to its arguments.
        head: Type,
        /// The other.
        first: Span,
    },
    /// Some value matches no arm.
    Incomplete {
        /// Such values.
        example: Pattern,
        /// Whether the match has guards, which are assumed to fail.
        guarded: bool,
    },
    /// Earlier arms match everything that this one does.
    Unreachable,
    /// An error in the frontend's words, or a misuse of Surface.
    Rejected(String),
    /// A legal construct that is not handled, in a whole sentence.
    Unsupported(String),
    /// Something is too large to check, in a whole sentence.
    Limit(String),
}

/// What has the wrong type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// An expression.
    Expression,
    /// A pattern.
    Pattern,
}

/// Why two types cannot be made equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clash {
    /// They differ.
    Different,
    /// A type would have to contain itself.
    Infinite,
    /// A signature's variable would be used outside its definition.
    Escape,
}

/// Why a type was expected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// This function takes it.
    Function,
    /// This earlier branch or element has it.
    Sibling,
    /// This annotation or signature says so.
    Annotation,
    /// This is the model that it must conform to.
    Specification,
    /// This is the value being matched.
    Scrutinee,
    /// This is the place being assigned to.
    Place,
}
