//! Surface, the tree that every frontend writes, and its two other spellings: [`text`] for people
//! and other programs, and packed words for the checker.
//!
//! This crate knows no source language, resolves no term and infers no type.

mod build;
mod expr;
mod id;
mod item;
mod literal;
mod name;
mod primitive;
mod problem;
mod span;
mod suggest;
mod types;

// The bytes of a packed module are promised, but not these types.
#[doc(hidden)]
pub mod packed;
pub mod text;

pub use build::At;
pub use expr::{
    Argument, Arm, Expr, ExprKind, FieldRef, Parameter, Pattern, PatternKind, Place, Replacement,
    Statement,
};
pub use item::{
    Alias, Class, Constructor, DataType, Defaulting, Definition, Evaluation, Field, Hook, Import,
    Instance, Item, ItemKind, Method, Module, Order, Profile,
};
pub use literal::{IntType, Literal};
pub use name::{Ident, Name, Namespace, Path};
pub use primitive::{Effect, Fault, Primitive, PrimitiveType, ValueKind};
pub use problem::{Clash, Finding, Problem, Reason, Subject};
pub use span::Span;
pub use suggest::suggest;
pub use types::{Bound, Builtin, Case, Label, Predicate, Scheme, Type, TypeKind, Variant};
