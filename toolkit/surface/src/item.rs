//! Modules and what they declare.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Expr, Ident, Predicate, Scheme, Span, Type};

/// One file's worth of Surface.
///
/// Its items all see each other, so their names are distinct. A program initialises each module
/// after its imports, and a module its items in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Module {
    /// The name that other modules import it by.
    pub name: Arc<str>,
    /// How it is evaluated and checked.
    pub profile: Profile,
    /// The modules that it uses.
    pub imports: Vec<Import>,
    /// What it declares.
    pub items: Vec<Item>,
}

/// The choices that differ between languages and hold for a whole module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    /// When bindings, arguments and constructor fields are evaluated, unless overridden.
    pub evaluation: Evaluation,
    /// The order of eager arguments, fields and elements. A called expression counts as leftmost.
    pub order: Order,
    /// Generalises only bindings of syntactic values. Mutation is unsound without it.
    pub value_restriction: bool,
    /// Checks all the patterns of a match before any of its bodies, which moves type errors.
    pub patterns_first: bool,
    /// Checks the result of a call before its arguments, which also moves type errors.
    pub results_first: bool,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            evaluation: Evaluation::Eager,
            order: Order::LeftToRight,
            value_restriction: true,
            patterns_first: false,
            results_first: false,
        }
    }
}

/// When an expression is evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Evaluation {
    /// At once.
    Eager,
    /// Call-by-need: when its value is first needed, and then never again.
    Lazy,
}

/// The order in which operands are evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// First to last.
    LeftToRight,
    /// Last to first.
    RightToLeft,
}

/// A use of another module.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Import {
    /// Where it is asked for.
    pub span: Span,
    /// The module's name.
    pub module: Arc<str>,
    /// Whether its names can be used unqualified.
    pub open: bool,
}

/// A declaration at the top of a module.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    /// Where it is written.
    pub span: Span,
    /// Whether importers can name what it declares.
    pub exported: bool,
    /// What it is.
    pub kind: ItemKind,
}

/// The forms of an [`Item`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ItemKind {
    /// Definitions that are generalised together. The checker finds recursion by itself, so more
    /// than one is needed only where a language keeps a written group monomorphic.
    Define(Vec<Definition>),
    /// An expression evaluated for its effect when the module is initialised.
    Run(Expr),
    /// A function that the running program calls. The last one initialised wins.
    Hook(Hook, Expr),
    /// A nominal type.
    Data(DataType),
    /// Another name for a type.
    Alias(Alias),
    /// A new constructor of the exception type or, if it has a result, of that data type. A value
    /// of such a type must be built by no other kind of constructor.
    Exception(Constructor),
    /// A type class.
    Class(Class),
    /// An instance of a type class.
    Instance(Instance),
    /// The types to try, in order, for a variable that only class constraints mention.
    Defaults(Vec<Type>),
}

/// A named value, at the top of a module or in a recursive group.
///
/// Functions and lazy values exist from the start. Other values are computed in order, and reading
/// one too early is a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    /// Its name.
    pub name: Ident,
    /// Its type, which makes it polymorphic even in its own body.
    pub signature: Option<Scheme>,
    /// Keeps its group from generalising variables that classes constrain, so that it takes no
    /// instances and is computed once: the monomorphism restriction. A signature overrides it.
    pub restricted: bool,
    /// Overrides the profile.
    pub evaluation: Option<Evaluation>,
    /// Its value.
    pub value: Expr,
}

/// The moments at which a language gives the running program its own behaviour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Hook {
    /// Makes the exception that a fault raises, from its [`Fault`](crate::Fault) number, message,
    /// file, line and column (both from 1): `int -> string -> string -> int -> int -> exn`.
    /// Without this hook a fault ends the program.
    Fault,
    /// Reports an exception that nothing handled, and gives the exit status: `exn -> int`.
    Uncaught,
    /// Runs after the last module has been initialised: `unit -> unit`.
    Finish,
}

/// A nominal type. With no constructors it is abstract.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataType {
    /// Its name.
    pub name: Ident,
    /// Its type parameters.
    pub parameters: Vec<Ident>,
    /// Its constructors. A record type has one, with named fields.
    pub constructors: Vec<Constructor>,
    /// Whether it is represented as the one field of its one constructor, so that building and
    /// matching it cost nothing and force nothing.
    pub transparent: bool,
}

/// One way to build a value of a data type, or an exception.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constructor {
    /// Its name.
    pub name: Ident,
    /// Type variables that its fields use and its result hides.
    pub existentials: Vec<Ident>,
    /// The instances that building it needs, and that matching it provides.
    pub context: Vec<Predicate>,
    /// Its fields.
    pub fields: Vec<Field>,
    /// Its result, where that is more specific than the data type at its parameters.
    pub result: Option<Type>,
}

/// A constructor's field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// Its name, if it has one.
    pub name: Option<Ident>,
    /// Whether it can be assigned to.
    pub mutable: bool,
    /// Whether it is evaluated on construction even under call-by-need.
    pub strict: bool,
    /// Its type.
    pub ty: Type,
}

impl From<Type> for Field {
    fn from(ty: Type) -> Self {
        Self { name: None, mutable: false, strict: false, ty }
    }
}

/// Another name for a type. It cannot be recursive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alias {
    /// Its name.
    pub name: Ident,
    /// Its type parameters.
    pub parameters: Vec<Ident>,
    /// What it stands for.
    pub ty: Type,
}

/// A type class.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Class {
    /// Its name.
    pub name: Ident,
    /// Its type parameters.
    pub parameters: Vec<Ident>,
    /// How it bears on a variable's taking one of the module's [`Defaults`](ItemKind::Defaults).
    pub defaulting: Defaulting,
    /// Functional dependencies: in each pair, the first parameters determine the second. There can
    /// be one, in which every parameter appears.
    pub determines: Vec<(Vec<Ident>, Vec<Ident>)>,
    /// The classes that every instance must also belong to.
    pub superclasses: Vec<Predicate>,
    /// Its methods.
    pub methods: Vec<Method>,
}

/// An ambiguous variable is defaulted if one of its classes asks for that and none forbids it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Defaulting {
    /// The variable stays ambiguous, which is an error.
    #[default]
    Forbids,
    /// It is up to the other classes.
    Allows,
    /// The variable takes the first default that satisfies all of its classes.
    Asks,
}

/// An operation of a class. It is a value of the module, like a definition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Method {
    /// Its name.
    pub name: Ident,
    /// Its type, in which the class's parameters are in scope.
    pub signature: Scheme,
    /// Its value in instances that do not define it.
    pub default: Option<Expr>,
}

/// An instance of a type class. It is in force in every module that imports its own, directly or
/// not. Its type variables are quantified, and in scope in its methods.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    /// The instances that it needs.
    pub context: Vec<Predicate>,
    /// The instance that it gives.
    pub head: Predicate,
    /// Its methods, named as in the class, whatever is in scope. They take their types from it.
    pub methods: Vec<Definition>,
}
