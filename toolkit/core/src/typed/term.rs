//! Core's expressions and patterns.
//!
//! They mean what their Surface forms mean. Choices are made, annotations are gone, fields are
//! positions, and each place that could be lazy says whether it is.

use frontdoor_surface::{Evaluation, Ident, Literal, Primitive, Span};
use serde::{Deserialize, Serialize};

use super::{
    BinderId, ClassId, ConstructorId, DefinitionId, ExprId, Global, InstanceId, PatternId, Scheme,
    TypeId,
};

/// An expression.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Expr {
    /// Where it is written.
    pub span: Span,
    /// Its type.
    pub ty: TypeId,
    /// What it is.
    pub kind: ExprKind,
}

/// The forms of an [`Expr`].
///
/// A use of a polymorphic name lists a type for each variable of its scheme. A use from inside the
/// name's own recursive group lists none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ExprKind {
    /// A constant.
    Literal(Literal),
    /// A local variable, with its type arguments.
    Local(BinderId, Vec<TypeId>),
    /// A definition, with its type arguments.
    Global(Global<DefinitionId>, Vec<TypeId>),
    /// A primitive, as a curried function.
    Primitive(Primitive),
    /// A function of one parameter, which is evaluated on entry if it is eager.
    Lambda(Evaluation, PatternId, ExprId),
    /// A curried call.
    Apply(ExprId, Vec<Operand>),
    /// Statements, then the result.
    Block(Vec<Statement>, ExprId),
    /// A condition and its two branches.
    If(ExprId, ExprId, ExprId),
    /// A tuple, or unit.
    Tuple(Vec<Operand>),
    /// A new array. Its elements are always evaluated.
    Array(Vec<ExprId>),
    /// A constructor with all of its fields.
    Construct(Global<ConstructorId>, Vec<Operand>),
    /// A copy of a value of this constructor, which is evaluated first, with the fields given.
    Update(ExprId, Global<ConstructorId>, Vec<Option<Operand>>),
    /// Reads a constructor's field by position.
    Field(ExprId, Global<ConstructorId>, u32),
    /// Stores the second expression's value in a field of the first.
    SetField(ExprId, Global<ConstructorId>, u32, ExprId),
    /// Stores a value in a mutable variable.
    SetLocal(BinderId, ExprId),
    /// A reference to a mutable field.
    ReferToField(ExprId, Global<ConstructorId>, u32),
    /// A reference to a mutable variable.
    ReferToLocal(BinderId),
    /// Takes the first arm that matches, or faults.
    Match(ExprId, Vec<Arm>),
    /// Handles the exceptions that the arms match.
    Try(ExprId, Vec<Arm>),
    /// The second expression, in which an exception has the identity that the first gives.
    Identify(Global<ConstructorId>, ExprId, ExprId),
    /// Evaluates the first expression, then the second, even after a raise or an exit.
    Finally(ExprId, ExprId),
    /// Evaluates its body again and again.
    Loop(ExprId),
    /// Gives its body's value, or that of an exit to this label.
    Labelled(BinderId, ExprId),
    /// Leaves a labelled expression of the same function.
    Exit(BinderId, ExprId),
    /// A value of type `lazy`.
    Delay(ExprId),
    /// A function of one or more dictionaries, all taken at once.
    Abstract(Vec<BinderId>, ExprId),
    /// Gives such a function exactly its dictionaries.
    Supply(ExprId, Vec<Evidence>),
    /// A dictionary's method, by its position in the class.
    Method(Evidence, Global<ClassId>, u32),
    /// A dictionary, as a constructor's field.
    Dictionary(Evidence),
    /// Something that did not check.
    Error,
}

/// How to obtain a dictionary. It has no effects.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Evidence {
    /// From an abstraction, an instance's context or a constructor's pattern.
    Given(BinderId),
    /// From an instance, and the dictionaries for its context.
    Instance(Global<InstanceId>, Vec<Evidence>),
    /// From a dictionary of this class, by the superclass's position.
    Superclass(Box<Evidence>, Global<ClassId>, u32),
}

/// An argument or a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Operand {
    /// Whether it is passed evaluated.
    pub evaluation: Evaluation,
    /// Its value.
    pub value: ExprId,
}

/// One step of a block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Statement {
    /// Binds a pattern's variables, or one mutable variable.
    Let(PatternId, Operand),
    /// Binds variables that see each other.
    Rec(Vec<Binding>),
    /// Evaluates an expression for its effect.
    Do(ExprId),
}

/// One member of a recursive group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Binding {
    /// Its variable.
    pub binder: BinderId,
    /// Its value.
    pub operand: Operand,
}

/// A local variable or a label. The two sides of an or-pattern share their binders.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Binder {
    /// Its name.
    pub name: Ident,
    /// How many scopes enclose its own, within its definition.
    pub depth: u32,
    /// Whether it can be assigned to.
    pub mutable: bool,
    /// Its type. A binder that is never used is not generalised.
    pub scheme: Scheme,
}

/// One case of a match or a handler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arm {
    /// What it matches.
    pub pattern: PatternId,
    /// If this is false, matching goes on with the next arm.
    pub guard: Option<ExprId>,
    /// The result.
    pub body: ExprId,
}

/// A pattern.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pattern {
    /// Where it is written.
    pub span: Span,
    /// The type of what it matches.
    pub ty: TypeId,
    /// What it is.
    pub kind: PatternKind,
}

/// The forms of a [`Pattern`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PatternKind {
    /// Matches anything.
    Wildcard,
    /// Matches anything, and names it.
    Bind(BinderId),
    /// Matches an equal value.
    Literal(Literal),
    /// Matches the integers from the first to the second, inclusive.
    Range(Literal, Literal),
    /// A tuple, or unit.
    Tuple(Vec<PatternId>),
    /// An array of exactly this length.
    Array(Vec<PatternId>),
    /// A constructor with all of its fields.
    Construct(Global<ConstructorId>, Vec<PatternId>),
    /// A variant's case, by the [hash](super::Case::hash) of its tag. An expression builds one as
    /// that integer, or as a tuple of it and the argument.
    Tag(i32, Option<PatternId>),
    /// The first pattern or else the second.
    Or(PatternId, PatternId),
    /// A pattern, and a name for the whole of what it matches.
    As(PatternId, BinderId),
}
