//! What each action and requirement in a graph came from, so that findings can be worded.

use frontdoor_sdk::surface::Span;

use super::place::Place;
use crate::hir::{Mutability, ParamId};
use crate::ty::ClosureKind;

/// An event's place in the list of those of its body.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct EventId(pub(super) usize);

#[derive(Clone)]
pub(super) struct Event {
    pub(super) span: Span,
    pub(super) act: Act,
    pub(super) place: Option<Place>,
    /// If a closure captures the place, the use inside it. `span` is then the closure's header.
    pub(super) captured_at: Option<Span>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Act {
    Copy,
    Move(Mover),
    Borrow(Mutability),
    /// A closure takes sole access to a place whose variable is not itself mutable.
    BorrowUniquely,
    /// A `match` keeps what it has tested from changing during a guard.
    Guard,
    Assign,
    /// A variable or temporary goes out of scope.
    End,
    Call,
    Return,
    /// The type behind an `impl Trait` must be fit to be returned.
    Hide,
    Annotation,
    Cast,
    Capture,
    /// A value becomes part of a larger one, or an operand.
    Use,
}

/// What takes a value, where that is worth saying.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mover {
    Other,
    /// A variable in a pattern, whose scrutinee is written here.
    Pattern(Span),
    Argument,
    /// A method with this name takes `self`.
    Method(Span),
    Operator,
    ForLoop,
    /// It is a closure that can be called only once.
    Call,
}

/// What a region is that outlasts the body being checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outer {
    Static,
    Lifetime(ParamId),
    /// The regions in a type parameter.
    Type(ParamId),
    /// Those that the `impl Trait` written here may mention.
    Opaque(Span),
    /// A region of the closure's parameter that is written here, chosen by each call.
    Parameter(Span),
    /// The borrow of the closure that a call makes.
    Environment(ClosureKind),
    /// One that is inferred outside the closure.
    Enclosing,
}

/// Why a place cannot be changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ReadOnly {
    /// Its variable is not declared `mut`.
    Variable {
        is_captured: bool,
    },
    /// The step at this position follows a `&`.
    Reference(usize),
    Static,
    /// It is captured by an `Fn` closure.
    Closure,
    /// Its variable is bound by the pattern whose guard this is.
    Guard,
}

impl Act {
    /// What to call it as the reason for a requirement.
    pub(super) fn as_subject(self) -> &'static str {
        match self {
            Self::Return | Self::Hide => "returning this",
            Self::Call => "this call",
            Self::Assign => "this assignment",
            Self::Annotation => "the type written for this",
            Self::Cast => "this conversion",
            Self::Capture => "this closure",
            _ => "this use",
        }
    }
}
