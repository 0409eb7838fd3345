//! Uses of what has no value, and moves out of what must keep one.

use frontdoor_sdk::flow::Move;
use frontdoor_sdk::{Code, Diagnostic};

use super::{Access, Reporter};
use crate::error::rustc;
use crate::hir::Mutability;
use crate::ownership::event::{Act, EventId, Mover};
use crate::ownership::place::{Place, Root, Step};
use crate::ty::{ClosureKind, TyKind};
use crate::typed::CallOrigin;

/// What an access does to a place, as a noun and as a participle.
fn doing(access: Access) -> (&'static str, &'static str) {
    match access.act {
        Act::Borrow(_) | Act::BorrowUniquely => ("borrow of", "borrowed"),
        Act::Assign if access.place.references().next().is_none() => {
            ("assignment to part of", "partly assigned")
        }
        _ => ("use of", "used"),
    }
}

impl Reporter<'_> {
    pub(super) fn uninitialised(&self, at: Access, is_sometimes_assigned: bool) -> Diagnostic {
        let (name, verb) = (self.quoted(&at.place.prefix(0)), doing(at).1);
        let (state, advice) = match is_sometimes_assigned {
            true => (
                "may not be initialized",
                "some path to here does not assign it; assign it on every path",
            ),
            false => ("is not initialized", "give it a whole value first"),
        };
        let message = format!("{name} is {verb} where it {state}");
        let mut error =
            rustc("E0381", Code::UNASSIGNED, at.span, message).caption(format!("{verb} here"));
        if let Some(variable) = self.variable(at.place) {
            error = error.label(variable.span, "declared here without a value");
        }
        self.show_capture(error, at).note(advice)
    }

    pub(super) fn moved(&self, at: Access, moves: &[Move<EventId>]) -> Option<Diagnostic> {
        let first = self.access(moves.first()?.at)?;
        let is_partial = first.place.path.len() > at.place.path.len();
        let (noun, verb) = doing(at);
        let (partly, subject) = if is_partial { ("partly ", at.place) } else { ("", first.place) };
        let name = self.name(subject).map_or(String::new(), |name| format!(" `{name}`"));
        let mut error =
            rustc("E0382", Code::MOVED, at.span, format!("{noun} {partly}moved value{name}"))
                .caption(format!("{verb} here after the move"));
        for &Move { at: event, is_in_earlier_iteration } in moves {
            let moved = self.access(event)?;
            let what =
                if is_partial { format!("{} is ", self.quoted(moved.place)) } else { "".into() };
            let when =
                if is_in_earlier_iteration { ", in an earlier iteration of the loop" } else { "" };
            let (span, how) = match moved.act {
                _ if moved.captured_at.is_some() => (moved.span, "into this closure"),
                Act::Move(Mover::Method(name)) => (name, "by this method, which takes `self`"),
                Act::Move(Mover::ForLoop) => (moved.span, "into an iterator here"),
                Act::Move(Mover::Operator) => (moved.span, "by this operator"),
                Act::Move(Mover::Call) => (moved.span, "by this call"),
                _ => (moved.span, "here"),
            };
            let label = format!("{what}moved {how}{when}");
            error = match span == at.span {
                true => error.caption(label),
                false => self.show_capture(error.label(span, label), moved),
            };
        }
        Some(self.show_capture(error, at).note(self.instead_of_moving(first)))
    }

    /// Why an access moves, and what could be done instead.
    pub(super) fn instead_of_moving(&self, access: Access) -> String {
        let (ty, name) = (access.place.ty, self.name(access.place));
        let borrowed = name.as_ref().map_or("a reference".into(), |name| format!("`&{name}`"));
        let advice = match (access.act, ty.kind()) {
            (Act::Move(Mover::Call), _) => {
                return "it can be called only once, because the call uses up what it holds".into();
            }
            (_, TyKind::Ref(_, Mutability::Mut, _)) => "reborrow it with `&mut *` instead".into(),
            (_, TyKind::Param(..)) => "borrow it, or add a `Clone` bound and clone it".into(),
            _ if access.captured_at.is_some() => "give the closure a clone or a reference".into(),
            (Act::Move(Mover::Pattern(_)), _) => {
                "match on a reference, or bind it with `ref`".into()
            }
            (Act::Move(Mover::ForLoop), _) => format!("iterate over {borrowed} instead"),
            (Act::Move(Mover::Argument), _) => format!("pass {borrowed}, or clone it"),
            (Act::Move(Mover::Method(_)), _) => "call the method on a clone".into(),
            _ => format!("use {borrowed}, or clone it"),
        };
        format!("`{}` is not `Copy`; {advice}", self.cx.show(ty))
    }

    pub(super) fn immovable(&self, at: Access) -> Diagnostic {
        let (number, source) = self.obstacle(at.place);
        let error =
            |span| rustc(number, Code::IMMOVABLE, span, format!("cannot move out of {source}"));
        let error = match at.act {
            Act::Move(Mover::Pattern(scrutinee)) => {
                error(scrutinee).label(at.span, "moved into this variable")
            }
            _ => error(at.span).caption("moved here"),
        };
        self.show_capture(error, at).note(self.instead_of_moving(at))
    }

    /// What keeps a value from being moved out of a place, and rustc's code for that.
    fn obstacle(&self, place: &Place) -> (&'static str, String) {
        let name = self.quoted(place);
        if let Root::Static(_) = place.root {
            return ("E0507", format!("{name}, which is static"));
        }
        if let Root::Temporary(temporary) = place.root
            && let Some((origin, operand)) = temporary.overloaded
        {
            let operation = if origin == CallOrigin::Index { "an index" } else { "a dereference" };
            return ("E0507", format!("{operation} of `{}`", self.cx.show(operand)));
        }
        // No reference to a slice would let an element be moved, so the slice is what is blamed.
        let slice = place.path.iter().position(|it| matches!(it.1.kind(), TyKind::Slice(_)));
        let start = slice.filter(|&slice| place.references().all(|it| it.0 + 1 >= slice));
        for (step, base) in &place.path[start.unwrap_or(0)..] {
            let ty = self.cx.show(*base);
            return match (step, base.kind()) {
                (_, TyKind::Ref(_, mutability, _)) => {
                    let kind = if mutability == Mutability::Mut { "mutable" } else { "shared" };
                    ("E0507", format!("{name}, which is behind a {kind} reference"))
                }
                (Step::Index, _) | (_, TyKind::Slice(_)) => {
                    ("E0508", format!("an element of `{ty}`"))
                }
                (Step::Field(..), _) if self.cx.drop_impl(*base).is_some() => {
                    ("E0509", format!("a field of `{ty}`, which implements `Drop`"))
                }
                _ => continue,
            };
        }
        let reason = match self.closure {
            Some((ClosureKind::Fn, _)) => "which is captured by an `Fn` closure",
            Some((ClosureKind::FnMut, _)) => "which is captured by an `FnMut` closure",
            _ => "in the guard of its pattern",
        };
        ("E0507", format!("{name}, {reason}"))
    }
}
