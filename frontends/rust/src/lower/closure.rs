//! Closures. One is a struct of its captures, and its body a function that takes the struct first.

use std::rc::Rc;

use frontdoor_sdk::surface::{At, Expr};
use rustc_hash::FxHashMap;

use super::Lowerer;
use super::frame::Source;
use super::job::Defined;
use super::place::{Place, PlaceKind};
use super::scope::Step;
use crate::capture::{self, Capture, Captures, Mode, Projection};
use crate::hir::{DefId, LocalId, Mutability};
use crate::ty::{ClosureId, ClosureKind, Ty, TyKind};
use crate::typed::{self, Closure, ExprKind};

/// The captures of the closures of each body that has been looked at.
pub(super) type Analyses = FxHashMap<DefId, FxHashMap<ClosureId, Rc<Captures>>>;

/// A variable from outside a closure, or a part of one. Where the closure has captured only smaller
/// parts, this is a place that can be gone into, but not used.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Outer {
    local: LocalId,
    path: Vec<Projection>,
}

fn find(expr: &typed::Expr, id: ClosureId) -> Option<&Closure> {
    if let ExprKind::Closure(closure) = &expr.kind
        && closure.id == id
    {
        return Some(closure);
    }
    let mut found = None;
    expr.for_each_child(|child| found = found.or_else(|| find(child, id)));
    found
}

impl Lowerer<'_, '_> {
    pub(super) fn captures(&mut self, id: ClosureId) -> Rc<Captures> {
        let cx = self.cx;
        let closures = self.analyses.entry(id.owner).or_insert_with(|| {
            let all =
                cx.body(id.owner).into_iter().flat_map(|it| capture::analyse(cx, id.owner, &it));
            all.map(|(id, captures)| (id, Rc::new(captures))).collect()
        });
        closures[&id].clone()
    }

    pub(super) fn local(&mut self, local: LocalId) -> Place {
        self.frame.locals.get(&local).cloned().unwrap_or_else(|| {
            let ty = self.concrete(self.source().body.locals[local.0 as usize].ty);
            self.outer_place(Outer { local, path: Vec::new() }, ty)
        })
    }

    pub(super) fn captured_part(&self, whole: &Outer, step: Step, ty: Ty) -> Place {
        let mut part = whole.clone();
        part.path.push(match step {
            Step::Field(_, index) | Step::Element(index) => Projection::Field(index),
            Step::Contents => Projection::Deref,
        });
        self.outer_place(part, ty)
    }

    fn outer_place(&self, outer: Outer, ty: Ty) -> Place {
        let captured = self.frame.captured.get(&outer).cloned();
        captured.unwrap_or_else(|| Place::new(ty, PlaceKind::Uncaptured(outer)))
    }

    pub(super) fn closure(&mut self, closure: &Closure, ty: Ty) -> Expr {
        let captures = self.captures(closure.id);
        let fields = captures.list.iter().map(|capture| self.capture(capture)).collect();
        self.construct(ty, 0, fields)
    }

    fn capture(&mut self, capture: &Capture) -> Expr {
        let variable = self.local(capture.local);
        let place = capture.path.iter().fold(variable, |place, projection| match *projection {
            Projection::Field(index) => self.field(&place, 0, index),
            Projection::Deref => self.deref(&place),
        });
        match capture.mode {
            Mode::Shared => self.borrow(&place, Mutability::Not),
            Mode::Mutable => self.borrow(&place, Mutability::Mut),
            Mode::Value => self.take(&place),
        }
    }

    /// The place of a callee, given what a method of this `Fn` trait receives.
    fn received(&mut self, kind: ClosureKind, callee: Ty, receiver: Expr) -> Place {
        match kind {
            ClosureKind::Fn => Place::value(callee, receiver),
            ClosureKind::FnMut => self.behind_exclusive(receiver, callee),
            ClosureKind::FnOnce => self.own_variable("callee", callee, Some(receiver)),
        }
    }

    /// The first argument of a closure's code.
    pub(super) fn closure_receiver(&mut self, id: ClosureId, closure: &Place) -> Expr {
        match self.captures(id).kind {
            ClosureKind::Fn => self.borrow(closure, Mutability::Not),
            ClosureKind::FnMut => self.borrow(closure, Mutability::Mut),
            ClosureKind::FnOnce => self.take(closure),
        }
    }

    pub(super) fn closure_code(&mut self, ty: Ty) -> Defined {
        let TyKind::Closure(id, args, signature) = ty.kind() else {
            unreachable!("only a closure has a closure's code")
        };
        let body = self.cx.body(id.owner).expect("a closure is in a body");
        let closure = find(&body.value, id).expect("a closure is in its owner's body");
        let captures = self.captures(id);
        let receiver = match captures.kind {
            ClosureKind::FnMut => ty.borrowed(Mutability::Mut),
            ClosureKind::Fn | ClosureKind::FnOnce => ty,
        };
        self.at = At(closure.body.site);
        let inputs = [&[receiver], signature.inputs].concat();
        let source = Source { owner: id.owner, args, body: body.clone() };
        self.function(Some(source), (&inputs, signature.output), |this, mut arguments| {
            let environment = this.received(captures.kind, ty, arguments.remove(0));
            for (index, Capture { local, path, mode, .. }) in captures.list.iter().enumerate() {
                let field = this.field(&environment, 0, index);
                let place = if *mode == Mode::Value { field } else { this.deref(&field) };
                this.frame.captured.insert(Outer { local: *local, path: path.clone() }, place);
            }
            this.parameters(&closure.params, arguments);
            this.value(&closure.body)
        })
    }

    /// `call`, `call_mut` or `call_once`, given the callee and a tuple.
    pub(super) fn call_through_trait(
        &mut self,
        kind: ClosureKind,
        [callee, tuple]: [Ty; 2],
        [receiver, arguments]: [Expr; 2],
    ) -> Expr {
        self.with_variables(|this| {
            let callee = Place { is_temporary: true, ..this.received(kind, callee, receiver) };
            this.for_variant(&Place::value(tuple, arguments), |this, _, arguments| {
                let arguments = arguments.iter().map(|argument| this.read(argument)).collect();
                this.call_value(&callee, arguments)
            })
        })
    }
}
