//! Finding places, and reading, borrowing and writing them.

use frontdoor_sdk::flow::{self, Action, Loan};
use frontdoor_sdk::surface::Span;

use super::{Builder, Value};
use crate::capture::Projection;
use crate::hir::{DefKind, LocalId, Mutability};
use crate::ownership::event::{Act, EventId, Mover, ReadOnly};
use crate::ownership::place::{Place, Root, Step, Temporary};
use crate::ty::{ClosureKind, Fold, Region, Ty, TyKind};
use crate::typed::{CallOrigin, Expr, ExprKind};

/// Where a frame keeps a variable, or a captured part of one.
#[derive(Clone)]
pub(super) struct Slot {
    pub(super) path: Vec<Projection>,
    pub(super) place: flow::Place,
    /// With its regions.
    pub(super) ty: Ty,
    pub(super) kind: SlotKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SlotKind {
    Own,
    Captured,
    /// The view that a guard has of what its pattern will bind.
    Guard,
}

impl Builder<'_> {
    pub(super) fn local(&self, local: LocalId) -> Place {
        Place::new(Root::Local(local), self.body.locals[local.0 as usize].ty)
    }

    /// Evaluates an expression to a place, which is a temporary if it is a value.
    pub(super) fn place(&mut self, expr: &Expr) -> Place {
        self.borrowed_place(expr, None)
    }

    /// As `place`, for one that is to be borrowed, and so may be a constant.
    pub(super) fn borrowed_place(&mut self, expr: &Expr, borrow: Option<Mutability>) -> Place {
        match &expr.kind {
            ExprKind::Local(local) => self.local(*local),
            ExprKind::Static(def) => Place::new(Root::Static(*def), expr.ty),
            ExprKind::Field(base, index) => {
                let step = self.field(base.ty, *index);
                self.borrowed_place(base, borrow).then(step, expr.ty)
            }
            ExprKind::Deref(base) => self.place(base).then(Step::Deref, expr.ty),
            ExprKind::Index(base, index) => {
                let sequence = self.borrowed_place(base, borrow);
                self.value(index);
                if let TyKind::Slice(_) = base.ty.kind() {
                    self.inspect(&sequence, expr.span);
                }
                sequence.then(Step::Index, expr.ty)
            }
            _ => {
                let value = self.value(expr);
                if borrow.is_some_and(|mutability| self.is_promoted(expr, mutability)) {
                    return Place::new(Root::Promoted(value.ty), expr.ty);
                }
                self.temporary(expr, value)
            }
        }
    }

    /// The step to a field of a type that has only one form.
    pub(super) fn field(&self, ty: Ty, index: usize) -> Step {
        match ty.kind() {
            TyKind::Adt(def, _) => Step::Field(Some(self.cx.variants(def)[0]), index),
            _ => Step::Field(None, index),
        }
    }

    /// Puts an expression's value in a temporary.
    pub(super) fn temporary(&mut self, expr: &Expr, value: Value) -> Place {
        let overloaded = match &expr.kind {
            ExprKind::Call {
                origin: origin @ (CallOrigin::Deref | CallOrigin::Index),
                args,
                ..
            } => self.cx.pointee(args[0].ty).map(|operand| (*origin, operand)),
            _ => None,
        };
        let declared = self.declare(value.ty, false);
        let (variable, span) = (declared.variable, expr.span);
        let temporary = Temporary { variable, ty: value.ty, span, overloaded };
        let place = Place::new(Root::Temporary(temporary), expr.ty);
        let event = self.note(span, Act::Use);
        let actions = self.consume(&[value], event);
        self.push(actions.into_iter().chain([(Action::Write(variable.into()), event)]));
        let extended = self.frame.extended.remove(&std::ptr::from_ref(expr));
        self.schedule(declared, &place, extended.unwrap_or(self.scope_of_temporaries()));
        place
    }

    fn slot(&self, local: LocalId, place: &Place) -> Option<&Slot> {
        let fits = |(projection, (step, _)): (&Projection, &(Step, Ty))| match (projection, step) {
            (Projection::Field(captured), Step::Field(_, index)) => captured == index,
            (Projection::Deref, Step::Deref) => true,
            _ => false,
        };
        self.frame.slots.get(&local)?.iter().find(|slot| {
            slot.path.len() <= place.path.len() && slot.path.iter().zip(&place.path).all(fits)
        })
    }

    /// A place in the graph's terms, and its type with regions. There is none for what a closure
    /// names and does not capture, because it never looks at it.
    pub(super) fn resolve(&mut self, place: &Place) -> Option<(flow::Place, Ty)> {
        let statics = flow::Place::from(self.frame.statics);
        let statics = statics.then(flow::Step::Shared(flow::Region::FOREVER));
        let (mut resolved, mut ty, skipped) = match place.root {
            Root::Local(local) => {
                let slot = self.slot(local, place)?;
                (slot.place.clone(), slot.ty, slot.path.len())
            }
            Root::Temporary(temporary) => (temporary.variable.into(), temporary.ty, 0),
            Root::Static(def) => (statics, self.regions.normalise(self.cx.type_of(def)), 0),
            Root::Promoted(ty) => (statics, ty, 0),
        };
        for position in skipped..place.path.len() {
            let (step, base) = &place.path[position];
            let erased = place.path.get(position + 1).map_or(place.ty, |next| next.1);
            let (step, part) = self.step(step, *base, ty);
            resolved = resolved.then(step);
            ty = match part {
                Some(part) => self.regions.conform(part, erased),
                None => self.regions.fresh(erased),
            };
        }
        Some((resolved, ty))
    }

    /// Takes a step from a value of a type, which is given both erased and with its regions.
    fn step(&mut self, step: &Step, erased: Ty, ty: Ty) -> (flow::Step, Option<Ty>) {
        match (step, ty.kind()) {
            (&Step::Field(Some(variant), index), TyKind::Adt(_, args)) => {
                let number = match &self.cx.program[variant].kind {
                    DefKind::Variant(it) => it.index << 16 | index as u32,
                    _ => index as u32,
                };
                let has_destructor = self.cx.drop_impl(erased).is_some();
                let step = if has_destructor { flow::Step::Member } else { flow::Step::Field };
                (
                    step(number),
                    Some(self.regions.normalise(self.cx.fields(variant)[index].subst(args))),
                )
            }
            (&Step::Field(_, index), TyKind::Tuple(parts)) => {
                (flow::Step::Field(index as u32), Some(parts[index]))
            }
            (&Step::Field(_, index), _) => (flow::Step::Field(index as u32), ty.element()),
            (Step::Deref, TyKind::Ref(region, mutability, target)) => {
                (self.through(region, mutability), Some(target))
            }
            (Step::Deref, _) => (flow::Step::Owned, self.cx.boxed(ty)),
            (Step::Index, _) => (flow::Step::ELEMENT, ty.element()),
            (Step::Elements(front, back), kind) => {
                let part = match kind {
                    TyKind::Array(element, _) => {
                        Some(Ty::new(TyKind::Array(element, Ty::constant(front.len() as u128))))
                    }
                    _ if front.len() == 1 || back.len() == 1 => ty.element(),
                    _ => Some(ty),
                };
                (flow::Step::Elements { from_front: front.clone(), from_back: back.clone() }, part)
            }
        }
    }

    /// The step that follows a reference.
    pub(super) fn through(&mut self, region: Region, mutability: Mutability) -> flow::Step {
        match mutability {
            Mutability::Not => flow::Step::Shared(self.frame.region(region)),
            Mutability::Mut => flow::Step::Unique(self.frame.region(region)),
        }
    }

    /// A value that holds no loan yet.
    pub(super) fn unrelated(&mut self, erased: Ty) -> Value {
        Value { ty: self.regions.fresh(erased), holder: None, reserved: None }
    }

    /// Looks at an enum's variant or a slice's length.
    pub(super) fn inspect(&mut self, place: &Place, span: Span) {
        if let Some((mut resolved, _)) = self.resolve(place) {
            // A slice's length is no part of any of its elements.
            if let TyKind::Slice(_) = place.ty.kind() {
                resolved =
                    resolved.then(flow::Step::Elements { from_front: 0..0, from_back: 0..0 });
            }
            let event = self.event(span, Act::Copy, place);
            self.push([(Action::Inspect(resolved), event)]);
        }
    }

    /// Names a place without touching it, which needs only that its references be valid.
    pub(super) fn mention(&mut self, place: &Place, span: Span) {
        if let Some((resolved, _)) = self.resolve(place) {
            let event = self.note(span, Act::Use);
            self.push([(Action::Mention(resolved.variable), event)]);
        }
    }

    /// Copies or moves what a place holds.
    pub(super) fn read(&mut self, place: &Place, span: Span, mover: Mover) -> Value {
        let Some((mut resolved, ty)) = self.resolve(place) else { return self.unrelated(place.ty) };
        if self.cx.is_copy(self.env(), place.ty) {
            let event = self.event(span, Act::Copy, place);
            return self.produce(vec![(Action::Read(resolved), event)], ty, event);
        }
        let event = self.event(span, Act::Move(mover), place);
        let moves = match place.path.last() {
            Some((Step::Elements(range, _), base)) if matches!(base.kind(), TyKind::Array(..)) => {
                resolved.steps.pop();
                range.clone().map(|index| resolved.clone().then(flow::Step::Field(index))).collect()
            }
            _ => vec![resolved],
        };
        self.produce(moves.into_iter().map(|it| (Action::Move(it), event)).collect(), ty, event)
    }

    pub(super) fn borrow(&mut self, place: &Place, span: Span, loan: Loan) -> Value {
        let is_shared = loan == Loan::Shared;
        let mutability = if is_shared { Mutability::Not } else { Mutability::Mut };
        let event = self.event(span, Act::Borrow(mutability), place);
        if !is_shared {
            self.must_be_mutable(place, event);
        }
        self.lend(place, loan, event)
    }

    /// Borrows a place, whether or not it may be changed.
    pub(super) fn lend(&mut self, place: &Place, loan: Loan, event: EventId) -> Value {
        let is_unique = matches!(loan, Loan::Unique | Loan::Reserved);
        let mutability = if is_unique { Mutability::Mut } else { Mutability::Not };
        let Some((resolved, target)) = self.resolve(place) else {
            return self.unrelated(place.ty.borrowed(mutability));
        };
        let region = self.regions.variable();
        let ty = Ty::new(TyKind::Ref(region, mutability, target));
        let region = self.frame.region(region);
        let value = self.produce(vec![(Action::Borrow(resolved, loan, region), event)], ty, event);
        Value { reserved: (loan == Loan::Reserved).then_some((region, event)), ..value }
    }

    /// Gives a place a value, after dropping the one that it may have.
    pub(super) fn assign(&mut self, place: &Place, value: Value, span: Span) {
        let Some((resolved, ty)) = self.resolve(place) else { return };
        self.regions.subtype(value.ty, ty);
        let event = self.event(span, Act::Assign, place);
        // Whether a whole variable may be assigned depends on whether it has been already.
        let slot = place.as_local().and_then(|local| self.slot(local, place));
        if slot.is_none_or(|slot| slot.kind != SlotKind::Own) {
            self.must_be_mutable(place, event);
        }
        if !self.cx.is_copy(self.env(), place.ty) {
            self.push([(Action::Drop(resolved.clone()), event)]);
        }
        let actions = self.consume(&[value], event);
        self.push(actions.into_iter().chain([(Action::Write(resolved), event)]));
    }

    /// Whether a captured variable is declared `mut` is asked in the closure's body instead.
    pub(super) fn must_be_mutable(&mut self, place: &Place, event: EventId) {
        let is_capture = self.events[event.0].captured_at.is_some();
        if let Some(reason) =
            self.read_only(place, is_capture).filter(|_| self.frame.block.is_some())
        {
            self.frame.read_only.push((event, reason));
        }
    }

    /// Why a place cannot be changed, if it cannot.
    fn read_only(&self, place: &Place, is_capture: bool) -> Option<ReadOnly> {
        let shared = place.references().rfind(|it| it.1 == Mutability::Not).map(|it| it.0);
        let local = match (place.root, shared) {
            (Root::Local(local), _) => local,
            (Root::Static(_), None) => return Some(ReadOnly::Static),
            _ => return shared.map(ReadOnly::Reference),
        };
        let slot = self.slot(local, place)?;
        if let Some(position) = shared {
            // One on the way to a captured place has been reported where the closure is made.
            return (position >= slot.path.len()).then_some(ReadOnly::Reference(position));
        }
        let is_mutable = self.body.locals[local.0 as usize].mutable;
        match (slot.kind, self.frame.closure) {
            (SlotKind::Guard, _) => Some(ReadOnly::Guard),
            (kind, _) if !is_mutable && !is_capture && place.references().next().is_none() => {
                Some(ReadOnly::Variable { is_captured: kind == SlotKind::Captured })
            }
            (SlotKind::Captured, Some((ClosureKind::Fn, _))) => Some(ReadOnly::Closure),
            _ => None,
        }
    }
}
