//! Inference variables and unification.

use crate::ty::{Flags, Fold, Signature, Sort, Ty, TyKind, Variable};

/// What each variable stands for, with a trail so that an attempt can be taken back.
#[derive(Default)]
pub(crate) struct Table {
    values: Vec<(Sort, Option<Ty>)>,
    trail: Vec<u32>,
    /// Each `impl Trait` that the current body defines, and the variable for the type behind it.
    pub defining: Vec<(Ty, Ty)>,
}

#[derive(Clone, Copy)]
pub(super) struct Mark {
    values: usize,
    trail: usize,
}

impl Table {
    pub(crate) fn fresh(&mut self, sort: Sort) -> Ty {
        self.values.push((sort, None));
        Ty::new(TyKind::Infer(Variable(self.values.len() as u32 - 1, sort)))
    }

    /// A number that grows whenever something is learnt.
    pub(crate) fn progress(&self) -> usize {
        self.trail.len()
    }

    pub(crate) fn is_bound(&self, Variable(index, _): Variable) -> bool {
        self.values[index as usize].1.is_some()
    }

    pub(crate) fn unbound(&self) -> Vec<Variable> {
        let all = (0..).zip(&self.values).map(|(index, &(sort, _))| Variable(index, sort));
        all.filter(|&it| !self.is_bound(it)).collect()
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { values: self.values.len(), trail: self.trail.len() }
    }

    pub(super) fn undo(&mut self, mark: Mark) {
        for index in self.trail.drain(mark.trail..) {
            self.values[index as usize].1 = None;
        }
        self.values.truncate(mark.values);
    }

    /// Looks through a variable at the top of a type.
    pub(crate) fn shallow(&self, mut ty: Ty) -> Ty {
        while let TyKind::Infer(Variable(index, _)) = ty.kind()
            && let Some(value) = self.values[index as usize].1
        {
            ty = value;
        }
        ty
    }

    /// Replaces every variable that has a value.
    pub(crate) fn resolve<T: Fold>(&self, value: T) -> T {
        value.fold(&mut |ty: Ty| self.resolve_ty(ty))
    }

    fn resolve_ty(&self, ty: Ty) -> Ty {
        if !ty.has(Flags::INFER) {
            return ty;
        }
        self.shallow(ty).fold_children(&mut |ty: Ty| self.resolve_ty(ty))
    }

    /// What is left of a count after one is taken for each part of a type.
    pub(crate) fn room_after(&self, ty: Ty, room: u32) -> Option<u32> {
        let ty = self.shallow(ty);
        if !ty.has(Flags::INFER) {
            return room.checked_sub(ty.size());
        }
        let mut room = room.checked_sub(1);
        ty.kind().for_each_child(|child| room = room.and_then(|it| self.room_after(child, it)));
        room
    }

    /// Makes two types equal, or changes nothing.
    pub(crate) fn unify(&mut self, a: Ty, b: Ty) -> bool {
        self.unify_all(&[a], &[b])
    }

    /// Makes two lists equal, or changes nothing.
    pub(crate) fn unify_all(&mut self, a: &[Ty], b: &[Ty]) -> bool {
        let mark = self.mark();
        let equal = self.equate_all(a, b);
        if !equal {
            self.undo(mark);
        }
        equal
    }

    fn equate_all(&mut self, a: &[Ty], b: &[Ty]) -> bool {
        a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| self.equate(a, b))
    }

    fn equate_signatures(&mut self, a: Signature, b: Signature) -> bool {
        self.equate_all(a.inputs, b.inputs) && self.equate(a.output, b.output)
    }

    fn equate(&mut self, a: Ty, b: Ty) -> bool {
        use TyKind::*;
        let (a, b) = (self.shallow(a), self.shallow(b));
        if a == b {
            return true;
        }
        if let Some(equal) = self.define(a, b).or_else(|| self.define(b, a)) {
            return equal;
        }
        match (a.kind(), b.kind()) {
            // The younger variable is the one to go, which keeps chains short.
            (Infer(x), Infer(y)) if x.1 == y.1 && x.0 < y.0 => self.bind(y, a),
            (Infer(x), Infer(y)) if x.1 != y.1 && y.1 == Sort::Any => self.bind(y, a),
            (Infer(x), _) => self.bind(x, b),
            (_, Infer(y)) => self.bind(y, a),
            (Error, _) | (_, Error) => true,
            (Tuple(a), Tuple(b)) => self.equate_all(a, b),
            (Array(a, m), Array(b, n)) => self.equate(a, b) && self.equate(m, n),
            (Slice(a), Slice(b)) => self.equate(a, b),
            (Ref(_, m, a), Ref(_, n, b)) => m == n && self.equate(a, b),
            (Adt(f, a), Adt(g, b))
            | (FnDef(f, a), FnDef(g, b))
            | (Projection(f, a), Projection(g, b))
            | (Opaque(f, a), Opaque(g, b)) => f == g && self.equate_all(a.types, b.types),
            (FnPtr(a), FnPtr(b)) => self.equate_signatures(a, b),
            (Closure(f, a, s), Closure(g, b, t)) => {
                f == g && self.equate_all(a.types, b.types) && self.equate_signatures(s, t)
            }
            (Dyn(a), Dyn(b)) => {
                a.trait_ == b.trait_
                    && self.equate_all(a.args.types, b.args.types)
                    && self.equate_all(a.bindings, b.bindings)
            }
            _ => false,
        }
    }

    /// Where a function calls itself, its `impl Trait` result is equal to the type behind it.
    fn define(&mut self, opaque: Ty, other: Ty) -> Option<bool> {
        let TyKind::Opaque(def, _) = opaque.kind() else { return None };
        let opaque = self.resolve(opaque);
        let hidden = self.shallow(self.defining.iter().find(|it| it.0 == opaque)?.1);
        match other.kind() {
            _ if hidden == other => Some(true),
            TyKind::Infer(Variable(_, Sort::Any)) => None,
            TyKind::Opaque(it, _) if it == def => None,
            _ => Some(self.equate(hidden, other)),
        }
    }

    fn bind(&mut self, variable: Variable, ty: Ty) -> bool {
        let fits = match variable.1 {
            _ if ty.kind() == TyKind::Error => true,
            Sort::Any => !self.occurs(variable, ty),
            Sort::Integer => ty.is_integral(),
            Sort::Float => ty.is_floating(),
        };
        if fits {
            self.values[variable.0 as usize].1 = Some(ty);
            self.trail.push(variable.0);
        }
        fits
    }

    fn occurs(&self, variable: Variable, ty: Ty) -> bool {
        let ty = self.shallow(ty);
        let mut found = ty.kind() == TyKind::Infer(variable);
        if ty.has(Flags::INFER) {
            ty.kind().for_each_child(|child| found = found || self.occurs(variable, child));
        }
        found
    }
}
