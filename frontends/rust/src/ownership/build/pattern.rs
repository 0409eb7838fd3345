//! Patterns: what they test, what they bind, and the constructs that have them.

use frontdoor_sdk::flow::{self, Action, Loan};
use frontdoor_sdk::surface::Span;

use super::access::{Slot, SlotKind};
use super::control::Join;
use super::scope::Declared;
use super::{Builder, Destination, Value};
use crate::hir::{LocalId, Mutability};
use crate::ownership::event::{Act, Mover};
use crate::ownership::place::{Place, Root, Step, Temporary};
use crate::ty::{Ty, TyKind};
use crate::typed::{Arm, Expr, Pat, PatKind, extended_temporaries};

/// The variable that a pattern binds, if it does nothing else.
fn simple(pat: &Pat) -> Option<LocalId> {
    match pat.kind {
        PatKind::Bind { local, by_ref: None, sub: None } => Some(local),
        _ => None,
    }
}

/// Adds the variables that a pattern binds.
fn variables(pat: &Pat, found: &mut Vec<LocalId>) {
    if let PatKind::Bind { local, .. } = pat.kind
        && !found.contains(&local)
    {
        found.push(local);
    }
    pat.for_each_part(|part| variables(part, found));
}

/// The patterns directly inside one, each with the place that it matches.
fn parts<'a>(pat: &'a Pat, place: &Place) -> Vec<(&'a Pat, Place)> {
    let mut patterns = Vec::new();
    pat.for_each_part(|part| patterns.push(part));
    let step = |position| match &pat.kind {
        PatKind::Deref(_) => Some(Step::Deref),
        PatKind::Tuple(_) => Some(Step::Field(None, position)),
        PatKind::Variant(variant, _) => Some(Step::Field(Some(*variant), position)),
        PatKind::Slice { before, rest, after } => {
            Some(element(pat.ty, before.len(), rest.is_some(), after.len(), position))
        }
        _ => None,
    };
    let part_of = |(position, part): (usize, &'a Pat)| match step(position) {
        Some(step) => (part, place.clone().then(step, part.ty)),
        None => (part, place.clone()),
    };
    patterns.into_iter().enumerate().map(part_of).collect()
}

/// The step to what the part of a slice pattern at a position matches.
fn element(sequence: Ty, before: usize, has_rest: bool, after: usize, position: usize) -> Step {
    const FAR: u32 = u32::MAX;
    let (before, after, position) = (before as u32, after as u32, position as u32);
    let is_rest = has_rest && position == before;
    let from_back = (before + u32::from(has_rest) + after - 1) - position;
    if let TyKind::Array(_, length) = sequence.kind()
        && let TyKind::Const(length) = length.kind()
    {
        let length = length as u32;
        return match position < before {
            true => Step::Field(None, position as usize),
            false if is_rest => Step::Elements(before..length - after, after..length - before),
            false => Step::Field(None, (length - 1 - from_back) as usize),
        };
    }
    let fewest = before + after;
    match position < before {
        true => Step::Elements(position..position + 1, fewest - 1 - position..FAR),
        false if is_rest => Step::Elements(before..FAR, after..FAR),
        false => Step::Elements(fewest - 1 - from_back..FAR, from_back..from_back + 1),
    }
}

/// A guard's view of a variable, which is a shared reference to what it will be bound to.
struct View {
    local: LocalId,
    holder: flow::Variable,
    ty: Ty,
}

/// What a pattern's variables are bound as.
#[derive(Clone, Copy)]
enum Binding<'a> {
    /// Themselves, from the scrutinee that is written here.
    Real(Span),
    Views(&'a [View]),
}

impl Builder<'_> {
    /// Declares a variable, which can be written before it is put in a scope.
    fn declare_local(&mut self, local: LocalId, ty: Ty) -> Declared {
        let declared = self.declare(ty, !self.body.locals[local.0 as usize].mutable);
        let place = declared.variable.into();
        self.frame.slots.insert(local, vec![Slot { path: vec![], place, ty, kind: SlotKind::Own }]);
        declared
    }

    /// Declares a pattern's variables in a scope. One that stands alone has exactly the type given.
    fn declare_all(&mut self, pat: &Pat, exact: Option<Ty>, scope: usize) {
        let mut locals = Vec::new();
        variables(pat, &mut locals);
        for local in locals {
            let place = self.local(local);
            let ty = simple(pat).and(exact).unwrap_or_else(|| self.regions.fresh(place.ty));
            let declared = self.declare_local(local, ty);
            self.schedule(declared, &place, scope);
        }
    }

    fn initialise(&mut self, local: LocalId, value: Value, span: Span) {
        let place = self.local(local);
        if let Some((resolved, ty)) = self.resolve(&place) {
            self.regions.subtype(value.ty, ty);
            let event = self.event(span, Act::Assign, &place);
            let actions = self.consume(&[value], event);
            self.push(actions.into_iter().chain([(Action::Write(resolved), event)]));
        }
    }

    pub(super) fn parameter(&mut self, pat: &Pat, ty: Ty) {
        let (scope, ty) = (self.innermost_scope(), self.regions.conform(ty, pat.ty));
        if let Some(local) = simple(pat) {
            self.declare_all(pat, Some(ty), scope);
            return self.initialise(local, Value { ty, holder: None, reserved: None }, pat.span);
        }
        let declared = self.declare(ty, false);
        let temporary =
            Temporary { variable: declared.variable, ty, span: pat.span, overloaded: None };
        let place = Place::new(Root::Temporary(temporary), pat.ty);
        self.schedule(declared, &place, scope);
        let event = self.note(pat.span, Act::Use);
        self.push([(Action::Write(declared.variable.into()), event)]);
        self.declare_all(pat, None, scope);
        self.bind(pat, &place, Binding::Real(pat.span));
    }

    pub(super) fn let_(
        &mut self,
        span: Span,
        pat: &Pat,
        written: Option<Ty>,
        init: Option<&Expr>,
        otherwise: Option<&Expr>,
    ) {
        let (scope, written) =
            (self.innermost_scope(), written.map(|it| self.annotation(it, pat.ty)));
        let Some(init) = init else { return self.declare_all(pat, written, scope) };
        let extended = extended_temporaries(self.cx, pat, init).into_iter();
        self.frame.extended.extend(extended.map(|expr| (std::ptr::from_ref(expr), scope)));

        self.open_scope(span, true);
        if let (Some(local), None) = (simple(pat), otherwise) {
            let value = self.value(init);
            self.declare_all(pat, written, scope);
            if let Some(written) = written {
                self.regions.subtype(value.ty, written);
                self.note(init.span, Act::Annotation);
            }
            self.initialise(local, value, pat.span);
            return self.close_scope();
        }
        let place = self.scrutinee(init);
        if let Some(written) = written
            && let Some((_, ty)) = self.resolve(&place)
        {
            self.regions.subtype(ty, written);
            self.note(init.span, Act::Annotation);
        }
        self.examine(pat, &place, init.span, &mut Vec::new());
        if let Some(otherwise) = otherwise {
            let mut matched = None;
            self.fork(&mut matched);
            self.leave_scopes(self.innermost_scope());
            self.with_temporaries(otherwise.span, |this| this.value(otherwise));
            self.frame.block = matched;
        }
        self.declare_all(pat, None, scope);
        self.bind(pat, &place, Binding::Real(init.span));
        self.close_scope();
    }

    pub(super) fn if_let(&mut self, pat: &Pat, scrutinee: &Expr, failed: &mut Join) {
        let place = self.scrutinee(scrutinee);
        self.examine(pat, &place, scrutinee.span, &mut Vec::new());
        self.fork(failed);
        self.declare_all(pat, None, self.innermost_scope());
        self.bind(pat, &place, Binding::Real(scrutinee.span));
    }

    /// Any arm may be taken, and any that follows a guard may be taken after that guard has run.
    pub(super) fn match_(&mut self, scrutinee: &Expr, arms: &[Arm], destination: Destination) {
        let (place, mut tested, mut end) = (self.scrutinee(scrutinee), Vec::new(), None);
        for arm in arms {
            self.examine(&arm.pat, &place, scrutinee.span, &mut tested);
        }
        if arms.is_empty() {
            self.inspect(&place, scrutinee.span);
        }
        for arm in arms {
            let mut next = None;
            self.fork(&mut next);
            self.open_scope(arm.body.span, false);
            if let Some(guard) = &arm.guard {
                self.guard(&arm.pat, &place, guard, (&tested, scrutinee.span), &mut next);
            }
            self.declare_all(&arm.pat, None, self.innermost_scope());
            self.bind(&arm.pat, &place, Binding::Real(scrutinee.span));
            self.with_temporaries(arm.body.span, |this| this.store(&arm.body, destination));
            self.close_scope();
            self.jump(&mut end);
            self.frame.block = next;
        }
        self.frame.block = end;
    }

    fn scrutinee(&mut self, expr: &Expr) -> Place {
        let place = self.place(expr);
        self.mention(&place, expr.span);
        place
    }

    /// Runs a guard, during which the places that the match has tested cannot change.
    fn guard(
        &mut self,
        pat: &Pat,
        place: &Place,
        guard: &Expr,
        (tested, span): (&[Place], Span),
        failed: &mut Join,
    ) {
        let mut frozen = Vec::new();
        for place in tested {
            let pointers = (0..place.path.len()).filter(|&it| place.path[it].0 == Step::Deref);
            for place in pointers.chain([place.path.len()]).map(|length| place.prefix(length)) {
                let event = self.event(span, Act::Guard, &place);
                frozen.push(self.lend(&place, Loan::Shallow, event));
            }
        }
        let mut locals = Vec::new();
        variables(pat, &mut locals);
        let views: Vec<_> = locals.into_iter().filter_map(|local| self.view(local)).collect();
        self.bind(pat, place, Binding::Views(&views));
        self.test(guard, failed);
        self.combine(&frozen, Ty::unit(), guard.span, Act::Use);
    }

    fn view(&mut self, local: LocalId) -> Option<View> {
        let (region, target) = (self.regions.variable(), self.regions.fresh(self.local(local).ty));
        let ty = Ty::new(TyKind::Ref(region, Mutability::Not, target));
        let holder = self.holder(ty)?;
        let place = flow::Place::from(holder).then(self.through(region, Mutability::Not));
        let slot = Slot { path: Vec::new(), place, ty: target, kind: SlotKind::Guard };
        self.frame.slots.insert(local, vec![slot]);
        Some(View { local, holder, ty })
    }

    /// Makes the reads that decide whether a pattern matches, unless they are among those made.
    fn examine(&mut self, pat: &Pat, place: &Place, span: Span, tested: &mut Vec<Place>) {
        let is_scalar = matches!(pat.kind, PatKind::Literal(_) | PatKind::Range { .. });
        let has_forms = match (&pat.kind, pat.ty.kind()) {
            (PatKind::Variant(..), TyKind::Adt(def, _)) => self.cx.variants(def).len() > 1,
            _ => pat.tests_length(),
        };
        if (is_scalar || has_forms) && !tested.contains(place) {
            self.inspect(place, if is_scalar { pat.span } else { span });
            tested.push(place.clone());
        }
        parts(pat, place).iter().for_each(|(part, place)| self.examine(part, place, span, tested));
    }

    fn bind(&mut self, pat: &Pat, place: &Place, binding: Binding) {
        if let PatKind::Or(options) = &pat.kind {
            let mut end = None;
            for option in options {
                let mut next = None;
                self.fork(&mut next);
                self.bind(option, place, binding);
                self.jump(&mut end);
                self.frame.block = next;
            }
            self.frame.block = end;
            return;
        }
        parts(pat, place).iter().for_each(|(part, place)| self.bind(part, place, binding));
        let PatKind::Bind { local, by_ref, .. } = pat.kind else { return };
        let scrutinee = match binding {
            Binding::Real(scrutinee) => scrutinee,
            Binding::Views(views) => {
                let own = views.iter().filter(|view| view.local == local);
                return own.for_each(|view| self.bind_view(view, place, by_ref, pat.span));
            }
        };
        let value = match by_ref {
            None => self.read(place, pat.span, Mover::Pattern(scrutinee)),
            Some(Mutability::Not) => self.borrow(place, pat.span, Loan::Shared),
            Some(Mutability::Mut) => self.borrow(place, pat.span, Loan::Unique),
        };
        self.initialise(local, value, pat.span);
    }

    fn bind_view(&mut self, view: &View, place: &Place, by_ref: Option<Mutability>, span: Span) {
        let value = self.borrow(place, span, Loan::Shared);
        let ty = match (by_ref, value.ty.kind()) {
            (Some(_), TyKind::Ref(region, ..)) => {
                Ty::new(TyKind::Ref(region, Mutability::Not, value.ty))
            }
            _ => value.ty,
        };
        self.regions.subtype(ty, view.ty);
        let event = self.note(span, Act::Use);
        let actions = self.consume(&[value], event);
        self.push(actions.into_iter().chain([(Action::Write(view.holder.into()), event)]));
    }
}
