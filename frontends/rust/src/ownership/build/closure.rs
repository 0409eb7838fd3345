//! Closures.
//!
//! A closure's body has a graph of its own, to which the regions of the enclosing body are outer
//! ones. What it needs of those is then required of the enclosing graph.

use frontdoor_sdk::flow::{self, Action, Finding, Loan};

use super::access::{Slot, SlotKind};
use super::{Builder, Frame, Value};
use crate::capture::{Capture, Captures, Mode, Projection};
use crate::hir::Mutability;
use crate::ownership::event::{Act, Event, EventId, Mover, Outer};
use crate::ownership::place::{Place, Step};
use crate::ownership::regions::{ClosureType, Outlives};
use crate::ownership::report::blame;
use crate::ty::{ClosureKind, Region, Signature, Ty, TyKind};
use crate::typed::{Closure, Expr};

impl Builder<'_> {
    pub(super) fn closure(&mut self, expr: &Expr, closure: &Closure) -> Value {
        let (TyKind::Closure(id, _, erased), all) = (expr.ty.kind(), self.captures) else {
            return self.unrelated(expr.ty);
        };
        let (ty, captures) = (self.regions.closure(id, erased), &all[&id]);
        let mut operands = Vec::new();
        for (capture, &field) in captures.list.iter().zip(&ty.fields) {
            let value = self.capture(closure, capture);
            self.regions.subtype(value.ty, field);
            self.note(closure.header, Act::Capture);
            operands.push(value);
        }
        self.note(closure.header, Act::Capture);

        let frame = Frame::new(Some((captures.kind, closure.header)), self.regions.count());
        let enclosing = std::mem::replace(&mut self.frame, frame);
        let needs = self.closure_body(closure, captures, &ty);
        self.regions.forget_solutions();
        self.frame = enclosing;
        for ((longer, shorter), event) in needs {
            let (longer, shorter) = (self.frame.region(longer), self.frame.region(shorter));
            self.frame.graph.require(longer, shorter, event);
        }
        self.combine(&operands, expr.ty, closure.header, Act::Capture)
    }

    fn captured_place(&self, capture: &Capture) -> Place {
        capture.path.iter().fold(self.local(capture.local), |place, &projection| {
            let ty = projection.apply(self.cx, self.env(), place.ty);
            let step = match projection {
                Projection::Field(index) => self.field(place.ty, index),
                Projection::Deref => Step::Deref,
            };
            place.then(step, ty)
        })
    }

    /// Takes or borrows a place for a closure.
    fn capture(&mut self, closure: &Closure, capture: &Capture) -> Value {
        let place = self.captured_place(capture);
        let is_mutable = self.body.locals[capture.local.0 as usize].mutable;
        let (act, loan) = match capture.mode {
            Mode::Shared => (Act::Borrow(Mutability::Not), Loan::Shared),
            Mode::Mutable if is_mutable => (Act::Borrow(Mutability::Mut), Loan::Unique),
            Mode::Mutable => (Act::BorrowUniquely, Loan::Unique),
            Mode::Value => {
                let first = self.events.len();
                let value = self.read(&place, closure.header, Mover::Other);
                self.events[first..].iter_mut().for_each(|it| it.captured_at = Some(capture.span));
                return value;
            }
        };
        let (span, captured_at) = (closure.header, Some(capture.span));
        let event = self.record(Event { span, act, place: Some(place.clone()), captured_at });
        if loan == Loan::Unique {
            self.must_be_mutable(&place, event);
        }
        self.lend(&place, loan, event)
    }

    /// Checks a closure's body, and gives what it needs of the regions outside it.
    fn closure_body(
        &mut self,
        closure: &Closure,
        captures: &Captures,
        ty: &ClosureType,
    ) -> Vec<(Outlives, EventId)> {
        let environment = self.regions.variable();
        self.frame.declare_outer(environment, Outer::Environment(captures.kind));
        let signature = self.closure_signature(closure, ty.signature);
        self.regions.well_formed(signature);
        let assumed = self.assume_required();
        self.frame.result = signature.output;

        self.open_scope(closure.body.span, false);
        for (capture, &field) in captures.list.iter().zip(&ty.fields) {
            self.receive(capture, field, captures.kind, environment);
        }
        self.function(&closure.params, signature.inputs, &closure.body);

        let (mut needs, mut findings) = (Vec::new(), Vec::new());
        let outer = &self.frame.outer;
        let is_own = |what| matches!(what, Outer::Parameter(_) | Outer::Environment(_));
        for finding in self.frame.graph.analyse() {
            let Finding::Unproved { longer, shorter, chain } = &finding else {
                findings.push(finding);
                continue;
            };
            let ((longer, long), (shorter, short)) = (outer[longer], outer[shorter]);
            let shorter = match (long, short) {
                (Outer::Parameter(_), _) | (_, Outer::Parameter(_)) if ty.is_guess => continue,
                (_, Outer::Environment(_)) => continue,
                _ if is_own(long) => {
                    findings.push(finding);
                    continue;
                }
                // It must outlive whatever a call chooses, as does anything known to outlive that.
                (_, Outer::Parameter(_)) => {
                    let mut known = assumed.iter().filter(|it| it.1 == shorter).map(|it| it.0);
                    let is_enclosing = |it: &Region| !is_own(outer[&self.frame.regions[it]].1);
                    known.find(is_enclosing).unwrap_or(Region::Static)
                }
                _ => shorter,
            };
            needs.extend(blame(&self.events, chain).map(|event| ((longer, shorter), event)));
        }
        self.report(findings);
        needs
    }

    /// The signature as the body sees it, with an outer region for each that a call chooses.
    fn closure_signature(&mut self, closure: &Closure, declared: Signature) -> Signature {
        let first = self.regions.count();
        let signature = self.regions.instantiate(declared);
        for region in (first..self.regions.count()).map(Region::Var) {
            let mut params = closure.params.iter().zip(signature.inputs);
            let param = params.find(|(_, ty)| self.regions.needed_by_use(**ty).contains(&region));
            let span = param.map_or(closure.header, |(param, _)| param.pat.span);
            self.frame.declare_outer(region, Outer::Parameter(span));
        }
        signature
    }

    /// Makes a capture available to the body, behind the reference to the closure if a call takes one.
    fn receive(&mut self, capture: &Capture, field: Ty, kind: ClosureKind, environment: Region) {
        let declared = self.declare(field, false);
        let (source, mut place) =
            (self.captured_place(capture), flow::Place::from(declared.variable));
        let event = self.note(capture.span, Act::Use);
        self.push([(Action::Write(place.clone()), event)]);
        match kind {
            ClosureKind::Fn => place = place.then(self.through(environment, Mutability::Not)),
            ClosureKind::FnMut => place = place.then(self.through(environment, Mutability::Mut)),
            ClosureKind::FnOnce if capture.mode == Mode::Value => {
                self.schedule(declared, &source, 0)
            }
            ClosureKind::FnOnce => {}
        }
        let (place, ty) = match field.kind() {
            TyKind::Ref(region, mutability, target) if capture.mode != Mode::Value => {
                (place.then(self.through(region, mutability)), target)
            }
            _ => (place, field),
        };
        let slot = Slot { path: capture.path.clone(), place, ty, kind: SlotKind::Captured };
        self.frame.slots.entry(capture.local).or_default().push(slot);
    }
}
