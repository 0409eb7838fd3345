//! Expressions and patterns.

use crate::{
    Constructor, Definition, Evaluation, Ident, Label, Literal, Path, Primitive, Span, Type,
};

/// An expression. [`At`](crate::At) builds them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expr {
    /// Where it is written, or the construct that it was generated for.
    pub span: Span,
    /// What it is.
    pub kind: ExprKind,
}

/// The forms of an [`Expr`].
///
/// A list of constructors is a choice: the checker takes the first whose data type is the type
/// known so far at that place, or else the first of all.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExprKind {
    /// A constant.
    Literal(Literal),
    /// A local variable or a definition.
    Variable(Path),
    /// A primitive, as a curried function.
    Primitive(Primitive),
    /// A curried function.
    Lambda(Vec<Parameter>, Box<Expr>),
    /// A curried call.
    Apply(Box<Expr>, Vec<Argument>),
    /// Statements, each in scope in what follows it, then the result.
    Block(Vec<Statement>, Box<Expr>),
    /// A condition and its two branches.
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    /// A tuple, or unit.
    Tuple(Vec<Expr>),
    /// A new array.
    Array(Vec<Expr>),
    /// A constructor with all of its fields, by position.
    Construct(Vec<Path>, Vec<Expr>),
    /// A case of a [`Variant`](crate::Variant), with its argument if it takes one.
    Tag(Ident, Option<Box<Expr>>),
    /// A constructor with its fields by name. They are evaluated as if given by position.
    Record {
        /// The choice of constructors.
        constructors: Vec<Path>,
        /// A value of the same type, evaluated first, which supplies the fields not given.
        base: Option<Box<Expr>>,
        /// The fields given.
        fields: Vec<(Ident, Expr)>,
    },
    /// Reads a field. It is a match failure if the value has another constructor.
    Field(Box<Expr>, FieldRef),
    /// Stores a value in a place, and gives unit.
    Assign(Place, Box<Expr>),
    /// A first-class reference to a place.
    Reference(Place),
    /// Takes the first arm that matches.
    Match {
        /// The value matched.
        scrutinee: Box<Expr>,
        /// The arms, in order.
        arms: Vec<Arm>,
        /// Leaves out the coverage check, for a match that the user did not write.
        quiet: bool,
    },
    /// Evaluates an expression, and matches any exception that it raises against the arms.
    Try(Box<Expr>, Vec<Arm>),
    /// Evaluates the first expression, then the second, even after a raise or an exit.
    Finally(Box<Expr>, Box<Expr>),
    /// Evaluates its body again and again, until an exit or a raise.
    Loop(Box<Expr>),
    /// Gives its body's value, or that of an exit to this label.
    Labelled(Ident, Box<Expr>),
    /// Leaves an enclosing labelled expression, but never a function or a delayed expression.
    Exit(Ident, Box<Expr>),
    /// A value of type `lazy`, which the primitive `force` evaluates at most once.
    Delay(Box<Expr>),
    /// An expression that must have the given type.
    Annotate {
        /// The expression.
        value: Box<Expr>,
        /// Variables of `ty` that stand for new unknown types, in this annotation alone.
        unknowns: Vec<Ident>,
        /// The type.
        ty: Type,
    },
    /// An expression within which a type variable is rigid. Outside, it is an unknown type.
    Abstract(Ident, Box<Expr>),
    /// One of two expressions, chosen by the type expected here as far as it is known. The other
    /// is not type-checked. This is how a string literal becomes a format.
    Choose {
        /// A data type.
        head: Path,
        /// Taken if the expected type is an application of `head`.
        then: Box<Expr>,
        /// Taken if not.
        otherwise: Box<Expr>,
    },
    /// The body, in which these type variables are new types. None may be part of the body's type,
    /// or of any type outside it.
    Rigid(Vec<Ident>, Box<Expr>),
    /// A function of one parameter whose type is that of its body, and which is generalised as its
    /// body would be. It is called through a cast. This is how a definition can be checked once and
    /// then computed for several environments.
    Implicit(Ident, Box<Expr>),
    /// A value at the type of another expression. Like a cast, it is unchecked.
    Like {
        /// What gives the type. It is not evaluated.
        model: Box<Expr>,
        /// The data types to replace in that type, all at once.
        replacing: Vec<Replacement>,
        /// The value, of any type with the same representation.
        value: Box<Expr>,
    },
    /// Unit, provided that the second expression has every type that the first can have. Neither
    /// is evaluated.
    Conforms(Box<Expr>, Box<Expr>),
    /// Declares an exception whose identity is a value.
    LocalException {
        /// The exception. Its name must be new in the module, and be used only in the body. Its
        /// fields may use the rigid type variables in scope.
        constructor: Box<Constructor>,
        /// What `exception.identity` gave, or a new pair of a number and a name.
        identity: Box<Expr>,
        /// The result.
        body: Box<Expr>,
    },
    /// An error in the frontend's words, reported unless a [`Choose`](Self::Choose) discards it.
    Reject {
        /// The message.
        message: String,
        /// Whether the construct is legal in the source language.
        unsupported: bool,
    },
    /// Stands where an error has been reported, and silently has any type.
    Error,
}

/// What a data type becomes in a [`Like`](ExprKind::Like).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replacement {
    /// The data type. An alias is only renamed, if `ty` is an alias too, or else loses its name.
    pub name: Path,
    /// A variable for each of its arguments.
    pub parameters: Vec<Ident>,
    /// What stands in its place.
    pub ty: Type,
}

/// A function's parameter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    /// How a call names it.
    pub label: Label,
    /// Overrides the profile. An eager parameter is evaluated when the function is entered.
    pub evaluation: Option<Evaluation>,
    /// What it binds.
    pub pattern: Pattern,
}

impl From<Pattern> for Parameter {
    fn from(pattern: Pattern) -> Self {
        Self { label: Label::None, evaluation: None, pattern }
    }
}

/// A call's argument.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Argument {
    /// The parameter that it is for.
    pub label: Label,
    /// Overrides the profile. A lazy argument is passed unevaluated.
    pub evaluation: Option<Evaluation>,
    /// The argument.
    pub value: Expr,
}

impl From<Expr> for Argument {
    fn from(value: Expr) -> Self {
        Self { label: Label::None, evaluation: None, value }
    }
}

/// One step of a block.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Statement {
    /// Binds a pattern's variables, which may be polymorphic. The value cannot see them.
    Let {
        /// Overrides the profile. A lazy binding is evaluated and matched on first use.
        evaluation: Option<Evaluation>,
        /// What it binds.
        pattern: Pattern,
        /// The value.
        value: Expr,
    },
    /// Binds a variable that can be assigned to. It is always eager and never polymorphic.
    Var(Ident, Expr),
    /// Binds definitions that see each other.
    Rec(Vec<Definition>),
    /// Evaluates an expression of any type, for its effect.
    Do(Expr),
}

/// A field, where it is read or written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldRef {
    /// The field.
    pub name: Ident,
    /// The choice of constructors that it belongs to. If empty, every constructor in scope with a
    /// field of this name, latest first.
    pub constructors: Vec<Path>,
}

/// Something that can be assigned or referred to. Array elements are reached by primitives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A variable bound by [`Statement::Var`].
    Variable(Ident),
    /// A mutable field.
    Field(Box<Expr>, FieldRef),
}

/// One case of a match or a handler.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arm {
    /// What it matches.
    pub pattern: Pattern,
    /// If this is false, matching goes on with the next arm.
    pub guard: Option<Expr>,
    /// The result.
    pub body: Expr,
}

/// A pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// Where it is written.
    pub span: Span,
    /// What it is.
    pub kind: PatternKind,
}

/// The forms of a [`Pattern`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PatternKind {
    /// Matches anything.
    Wildcard,
    /// Matches anything, and names it.
    Bind(Ident),
    /// Matches an equal value.
    Literal(Literal),
    /// Matches the integers from the first to the second, inclusive.
    Range(Literal, Literal),
    /// A tuple, or unit.
    Tuple(Vec<Pattern>),
    /// An array of exactly this length.
    Array(Vec<Pattern>),
    /// A choice of constructors, with all of its fields by position.
    Construct(Vec<Path>, Vec<Pattern>),
    /// A choice of constructors, with some of its fields by name.
    Record(Vec<Path>, Vec<(Ident, Pattern)>),
    /// A case of a [`Variant`](crate::Variant). Unless another arm matches anything at the same
    /// place, the variant can have only the cases that the arms list there.
    Tag(Ident, Option<Box<Pattern>>),
    /// The first pattern or else the second. Both bind the same names.
    Or(Box<Pattern>, Box<Pattern>),
    /// A pattern, and a name for the whole of what it matches.
    As(Box<Pattern>, Ident),
    /// A pattern that must have the given type.
    Annotate(Box<Pattern>, Type),
    /// Stands where an error has been reported, and silently matches anything.
    Error,
}
