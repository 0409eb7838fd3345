//! Patterns, which are first tested and then bound.
//!
//! As much of a test as Surface can say becomes a pattern without variables, so that a match gets a
//! decision tree. The rest becomes a guard. Variables are then bound from the places that they
//! match, so moving, copying and borrowing mean here what they do anywhere.

use frontdoor_sdk::surface::{Arm, Expr, ExprKind, Pattern, PatternKind, Primitive as P};

use super::job::Job;
use super::layout::{Form, Packing, Repr};
use super::place::{Place, PlaceKind};
use super::scope::Step;
use super::term::Terms;
use super::{Lowerer, lang};
use crate::error;
use crate::hir::{BinaryOp, LocalId, Mutability};
use crate::ty::{Args, TyKind};
use crate::typed::{Literal, Pat, PatKind};

/// What a variable gets from the place that it matches by value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Taking {
    /// A look at it, which is all that a guard may have.
    Peek,
    Own,
}

pub(super) struct Binding {
    pub(super) local: LocalId,
    pub(super) by_ref: bool,
}

/// A pattern's variables, in the order in which they are declared.
pub(super) fn bindings(pat: &Pat) -> Vec<Binding> {
    let mut found = Vec::new();
    match &pat.kind {
        PatKind::Or(alternatives) => return alternatives.first().map_or(found, bindings),
        PatKind::Bind { local, by_ref, .. } => {
            found.push(Binding { local: *local, by_ref: by_ref.is_some() });
        }
        _ => {}
    }
    pat.for_each_part(|part| found.extend(bindings(part)));
    found
}

/// What a match looks at: its scrutinee, behind any references that the arms go through.
pub(super) struct Subject {
    /// The scrutinee, and what each of those references leads to.
    places: Vec<Place>,
    /// The value of the last.
    pub(super) value: Expr,
}

/// Whether a pattern looks into its value, and only by going through so many references.
fn goes_through(pat: &Pat, references: usize) -> bool {
    match &pat.kind {
        _ if references == 0 => true,
        PatKind::Deref(inner) => goes_through(inner, references - 1),
        PatKind::Or(alternatives) => alternatives.iter().all(|it| goes_through(it, references)),
        kind => matches!(kind, PatKind::Wild | PatKind::Bind { sub: None, .. }),
    }
}

/// Whether a pattern plainly matches every value.
pub(super) fn is_irrefutable(pat: &Pat) -> bool {
    match &pat.kind {
        PatKind::Wild | PatKind::Bind { sub: None, .. } => true,
        PatKind::Deref(inner) | PatKind::Bind { sub: Some(inner), .. } => is_irrefutable(inner),
        PatKind::Tuple(parts) => parts.iter().all(is_irrefutable),
        PatKind::Slice { before, after, .. } => {
            !pat.tests_length() && before.iter().chain(after).all(is_irrefutable)
        }
        _ => false,
    }
}

impl Lowerer<'_, '_> {
    pub(super) fn subject<'e>(
        &mut self,
        mut place: Place,
        pats: impl IntoIterator<Item = &'e Pat>,
    ) -> Subject {
        let (pats, mut places) = (Vec::from_iter(pats), Vec::new());
        if pats.iter().all(|pat| is_irrefutable(pat)) {
            return Subject { places: vec![place], value: self.at.unit() };
        }
        while let TyKind::Ref(..) = place.ty.kind()
            && pats.iter().all(|pat| goes_through(pat, places.len() + 1))
        {
            let target = self.deref(&place);
            places.push(std::mem::replace(&mut place, target));
        }
        if !matches!(place.kind, PlaceKind::Uncaptured(_)) {
            let value = self.read(&place);
            place.known = Some(self.hold(value));
        }
        let value = place.known.clone().unwrap_or(self.at.unit());
        places.push(place);
        Subject { places, value }
    }

    /// A pattern for a subject's value, and the conditions that it leaves untested.
    pub(super) fn subject_pattern(&mut self, subject: &Subject, pat: &Pat) -> (Pattern, Vec<Expr>) {
        let mut conditions = Vec::new();
        (self.shape(pat, &subject.places[0], &subject.places[1..], &mut conditions), conditions)
    }

    pub(super) fn bind_subject(&mut self, subject: &Subject, pat: &Pat, taking: Taking) {
        let (mut pat, mut depth) = (pat, 0);
        while let PatKind::Deref(inner) = &pat.kind
            && depth + 1 < subject.places.len()
        {
            (pat, depth) = (inner, depth + 1);
        }
        self.bind(pat, &subject.places[depth], taking);
    }

    /// Whether a place matches a pattern.
    pub(super) fn test(&mut self, pat: &Pat, place: &Place) -> Expr {
        let (at, mut conditions) = (self.at, Vec::new());
        let pattern = self.shape(pat, place, &[], &mut conditions);
        if pattern.kind == PatternKind::Wildcard {
            return at.all(conditions);
        }
        let arms = [(pattern, at.all(conditions)), (at.wildcard(), at.bool(false))];
        at.switch(self.read(place), arms.map(|(pattern, body)| Arm::new(pattern, body)).into())
    }

    /// A pattern for the value of a place, or of the last of the places `behind` it.
    fn shape(
        &mut self,
        pat: &Pat,
        place: &Place,
        behind: &[Place],
        conditions: &mut Vec<Expr>,
    ) -> Pattern {
        let at = self.at;
        let is_present = !matches!(place.kind, PlaceKind::Uncaptured(_));
        match &pat.kind {
            _ if is_irrefutable(pat) => {}
            PatKind::Wild | PatKind::Bind { sub: None, .. } => {}
            PatKind::Bind { sub: Some(sub), .. } => {
                return self.shape(sub, place, behind, conditions);
            }
            PatKind::Deref(inner) if !behind.is_empty() => {
                return self.shape(inner, &behind[0], &behind[1..], conditions);
            }
            PatKind::Deref(inner) => match self.deref(place) {
                target if is_present && !matches!(target.kind, PlaceKind::Behind(_)) => {
                    return self.shape(inner, &target, &[], conditions);
                }
                target => conditions.push(self.test(inner, &target)),
            },
            PatKind::Tuple(parts) | PatKind::Variant(_, parts) if !is_present => {
                for (index, part) in parts.iter().enumerate() {
                    let field = self.field(place, 0, index);
                    conditions.push(self.test(part, &field));
                }
            }
            PatKind::Tuple(parts) => return self.fields_shape(0, parts, place, conditions),
            PatKind::Variant(variant, parts) => {
                return self.fields_shape(self.variant_index(*variant), parts, place, conditions);
            }
            PatKind::Literal(Literal::Str(text)) => {
                let equal = Job::Function(lang(self.cx, "str_eq"), Args::default());
                let operands = [self.read(place), self.text(text)];
                conditions.push(self.call_job(equal, operands));
            }
            PatKind::Literal(literal) => match self.literal(literal, place.ty).kind {
                ExprKind::Literal(plain) if !matches!(literal, Literal::Float(_)) => {
                    return at.pattern(PatternKind::Literal(plain));
                }
                _ => conditions.push(self.compare_with(BinaryOp::Eq, place, literal)),
            },
            PatKind::Range { start, end, inclusive } => {
                if let (Some(start), Some(end), true) = (start, end, inclusive)
                    && let Repr::Scalar(Packing::Byte | Packing::Small | Packing::U32) =
                        self.repr(place.ty)
                    && let [ExprKind::Literal(start), ExprKind::Literal(end)] =
                        [start, end].map(|bound| self.literal(bound, place.ty).kind)
                {
                    return at.pattern(PatternKind::Range(start, end));
                }
                let below = if *inclusive { BinaryOp::Le } else { BinaryOp::Lt };
                for (op, bound) in [(BinaryOp::Ge, start), (below, end)] {
                    conditions.extend(bound.iter().map(|it| self.compare_with(op, place, it)));
                }
            }
            // A closure captures any sequence whose test could fail.
            PatKind::Slice { .. } if !is_present => {}
            PatKind::Slice { before, rest, after } => {
                if let Form::Slice(_) = self.form(place.ty) {
                    let slice = self.read(place);
                    let count = at.int((before.len() + after.len()) as i64);
                    let relation = if rest.is_some() { P::IntLe } else { P::IntEq };
                    conditions.push(at.op(relation, [count, self.run(place.ty, slice).length]));
                }
                for (part, element) in self.elements(before, after, place) {
                    if !is_irrefutable(part) {
                        conditions.push(self.test(part, &element));
                    }
                }
            }
            PatKind::Or(alternatives) => {
                let mut untested = Vec::new();
                let shapes =
                    alternatives.iter().map(|it| self.shape(it, place, behind, &mut untested));
                let either =
                    |a: Pattern, b: Pattern| at.pattern(PatternKind::Or(a.into(), b.into()));
                if let Some(pattern) = shapes.reduce(either).filter(|_| untested.is_empty()) {
                    return pattern;
                }
                let tests = alternatives.iter().rev().map(|it| self.test(it, place));
                conditions.extend(tests.reduce(|rest, first| at.or(first, rest)));
            }
        }
        at.wildcard()
    }

    fn fields_shape(
        &mut self,
        variant: usize,
        parts: &[Pat],
        place: &Place,
        conditions: &mut Vec<Expr>,
    ) -> Pattern {
        let shapes = parts.iter().enumerate().map(|(index, part)| {
            let field = self.field(place, variant, index);
            self.shape(part, &field, &[], conditions)
        });
        let (mut shapes, at) = (Vec::from_iter(shapes), self.at);
        match self.form(place.ty) {
            Form::Wrapper(index) => shapes.swap_remove(index),
            Form::Record | Form::Enum => {
                at.constructor_pattern(at.path(self.constructor(place.ty, variant)), shapes)
            }
            _ => at.wildcard(),
        }
    }

    fn compare_with(&mut self, op: BinaryOp, place: &Place, literal: &Literal) -> Expr {
        let operands = [self.read(place), self.literal(literal, place.ty)];
        self.block(|this| this.binary(op, operands.map(|operand| (operand, place.ty))))
    }

    /// An array's element, which can be moved out by itself.
    fn array_element(&mut self, array: &Place, index: usize) -> Place {
        let storage = self.read(array);
        let run = self.run(array.ty, storage);
        let element = self.element(&run, self.at.int(index as i64));
        array.part(Step::Element(index), element.ty, element.kind)
    }

    /// The elements that the patterns at the two ends of an array or slice pattern match.
    fn elements<'e>(
        &mut self,
        before: &'e [Pat],
        after: &'e [Pat],
        whole: &Place,
    ) -> Vec<(&'e Pat, Place)> {
        let (at, sequence) = (self.at, self.read(whole));
        let run = self.run(whole.ty, sequence);
        // Positions at the end count back from the length.
        let positions = (0..).zip(before).chain((-(after.len() as i64)..).zip(after));
        let element = |(position, part): (i64, _)| match self.form(whole.ty) {
            Form::Array(_, length) => {
                (part, self.array_element(whole, position.rem_euclid(length as i64) as usize))
            }
            _ if position >= 0 => (part, self.element(&run, at.int(position))),
            _ => {
                (part, self.element(&run, at.op(P::IntAdd, [run.length.clone(), at.int(position)])))
            }
        };
        positions.map(element).collect()
    }

    /// Brings a variable into scope, as the owner of its value.
    pub(super) fn declare(&mut self, local: LocalId, value: Option<Expr>) {
        let variable = &self.source().body.locals[local.0 as usize];
        let (name, ty) = (variable.name, self.concrete(variable.ty));
        let place = self.own_variable(&name, ty, value);
        self.frame.locals.insert(local, place);
    }

    /// Binds the variables of a pattern that a place is known to match.
    pub(super) fn bind(&mut self, pat: &Pat, place: &Place, taking: Taking) {
        for Binding { local, .. } in bindings(pat) {
            let value = self.block(|this| this.select(local, pat, place, taking));
            if taking == Taking::Own {
                self.declare(local, Some(value));
            } else {
                let ty = self.concrete(self.source().body.locals[local.0 as usize].ty);
                let place = Place::value(ty, self.hold(value));
                self.frame.locals.insert(local, place);
            }
        }
    }

    /// The value of one of a pattern's variables.
    fn select(&mut self, local: LocalId, pat: &Pat, place: &Place, taking: Taking) -> Expr {
        let binds = |part: &Pat| bindings(part).iter().any(|binding| binding.local == local);
        let (part, inner) = match &pat.kind {
            PatKind::Bind { local: this, by_ref, sub } if *this == local => {
                return match (by_ref, taking) {
                    (Some(mutability), _) => self.borrow(place, *mutability),
                    (None, Taking::Peek) => self.read(place),
                    // The variables inside must not share what this one gets.
                    (None, Taking::Own) if sub.is_some() => {
                        self.take(&Place { is_temporary: false, ..place.clone() })
                    }
                    (None, Taking::Own) => self.take(place),
                };
            }
            PatKind::Bind { sub: Some(sub), .. } => (&**sub, place.clone()),
            PatKind::Deref(inner) => (&**inner, self.deref(place)),
            PatKind::Tuple(parts) | PatKind::Variant(_, parts) => {
                let variant = match pat.kind {
                    PatKind::Variant(variant, _) => self.variant_index(variant),
                    _ => 0,
                };
                let index = parts.iter().position(binds).expect("some part binds the variable");
                (&parts[index], self.field(place, variant, index))
            }
            PatKind::Slice { before, rest: Some(rest), after } if binds(rest) => {
                (&**rest, self.middle(rest, [before.len(), after.len()], place, taking))
            }
            PatKind::Slice { before, after, .. } => {
                let mut elements = self.elements(before, after, place).into_iter();
                elements.find(|(part, _)| binds(part)).expect("some part binds the variable")
            }
            PatKind::Or(alternatives) => {
                let choice = alternatives.iter().rfold(None, |rest, alternative| {
                    let value = self.block(|this| this.select(local, alternative, place, taking));
                    let Some(rest) = rest else { return Some(value) };
                    Some(self.at.if_(self.test(alternative, place), value, rest))
                });
                return choice.expect("an or-pattern has alternatives");
            }
            _ => unreachable!("this pattern has no variables"),
        };
        self.select(local, part, &inner, taking)
    }

    /// What `rest @ ..` matches, with so many elements before and after it.
    fn middle(&mut self, rest: &Pat, ends: [usize; 2], whole: &Place, taking: Taking) -> Place {
        let (at, ty, sequence) = (self.at, self.concrete(rest.ty), self.read(whole));
        let Form::Array(element, length) = self.form(ty) else {
            let run = self.run(whole.ty, sequence);
            let length = at.op(P::IntSub, [run.length.clone(), at.int((ends[0] + ends[1]) as i64)]);
            let start = self.offset(&run, at.int(ends[0] as i64));
            return Place::value(ty, self.slice(run.storage, start, length));
        };
        // An array is all of its storage, so part of one is a new array.
        let by_ref = if let PatKind::Bind { by_ref, .. } = rest.kind { by_ref } else { None };
        if by_ref == Some(Mutability::Mut) {
            self.refuse(error::unsupported(rest.span, "a mutable borrow of the rest of an array"));
        }
        let values =
            (ends[0]..ends[0] + length).map(|index| match self.array_element(whole, index) {
                part if by_ref.is_none() && taking == Taking::Own => self.take(&part),
                part => self.read(&part),
            });
        let values = values.collect();
        Place { is_temporary: true, ..Place::value(ty, self.array(element, values)) }
    }
}
