//! Implicit conversions, and the common type of several branches.

use frontdoor_sdk::surface::Span;

use super::adjust::convert;
use super::{Expect, Inference};
use crate::hir::{DefId, ExprId, Mutability};
use crate::ty::{Clause, Fold, Object, Ty, TyKind};
use crate::typed::{BorrowOrigin, Coercion, Expr, ExprKind, Stmt};

/// The type that the branches of an `if` or `match`, or the elements of an array, have so far.
pub(super) struct Join {
    pub ty: Ty,
    /// What an error about a later branch starts with.
    title: &'static str,
    is_empty: bool,
    /// Whether a branch changed the type, so that earlier ones must be converted.
    is_widened: bool,
}

impl Join {
    pub(super) fn new(ty: Ty, title: &'static str) -> Self {
        Self { ty, title, is_empty: true, is_widened: false }
    }
}

impl Inference<'_> {
    /// Checks an expression at a coercion site.
    pub(super) fn coerced(&mut self, id: ExprId, ty: Ty) -> Expr {
        let mut expr = self.expr(id, Expect::Type(ty));
        self.coerce(&mut expr, ty);
        expr
    }

    pub(super) fn coerce(&mut self, expr: &mut Expr, target: Ty) {
        if !self.try_coerce(expr, target, BorrowOrigin::Implicit) {
            self.mismatch(target, expr.ty, expr.span);
        }
    }

    pub(super) fn try_coerce(&mut self, expr: &mut Expr, target: Ty, origin: BorrowOrigin) -> bool {
        let source = self.known(expr.ty);
        let target = self.known(target);
        match (source.kind(), target.kind()) {
            (TyKind::Never, TyKind::Never) => true,
            (TyKind::Never, _) => {
                self.diverging.extend(target.is_unknown().then_some(target));
                convert(expr, Coercion::Never, target);
                true
            }
            (TyKind::Ref(_, Mutability::Not, _), TyKind::Ref(_, Mutability::Mut, _)) => false,
            (TyKind::Ref(_, _, from), TyKind::Ref(_, mutability, to)) => {
                if self.unsize(from, to, expr) {
                    self.reborrow(expr, mutability, BorrowOrigin::Implicit);
                    convert(expr, Coercion::Unsize, target);
                    return true;
                }
                if self.unify(from, to) {
                    self.reborrow(expr, mutability, origin);
                    return true;
                }
                let steps = self.autoderef(source, expr.span);
                let Some(last) = (2..steps.len()).find(|&it| self.unify(steps[it], to)) else {
                    return false;
                };
                self.follow(expr, &steps[..=last]);
                self.borrow(expr, mutability, origin);
                true
            }
            (TyKind::Adt(def, from), TyKind::Adt(other, to))
                if def == other
                    && self.is_smart_pointer(def)
                    && self.unsize_last(from.types, to.types, expr) =>
            {
                convert(expr, Coercion::Unsize, target);
                true
            }
            (TyKind::FnDef(..) | TyKind::Closure(..), TyKind::FnPtr(_)) => {
                let pointer = self.function_pointer(source, expr);
                let fits = pointer.is_some_and(|it| self.unify(it, target));
                if fits {
                    convert(expr, Coercion::FnPointer, target);
                }
                fits
            }
            _ => self.unify(source, target),
        }
    }

    fn function_pointer(&mut self, callable: Ty, expr: &Expr) -> Option<Ty> {
        let signature = self.solver.callable(callable)?;
        Some(self.normalize(Ty::new(TyKind::FnPtr(signature)), expr.span))
    }

    fn is_smart_pointer(&self, def: DefId) -> bool {
        let names = ["owned_box", "rc", "rc_weak", "arc", "arc_weak", "ref", "ref_mut"];
        names.contains(&self.cx.lang_name(def))
    }

    /// Whether it is a cell. In Rust that holds its value inline, though here it has a handle.
    pub(super) fn unsizes_in_place(&self, def: DefId) -> bool {
        ["cell", "ref_cell", "unsafe_cell", "mutex", "rw_lock"].contains(&self.cx.lang_name(def))
    }

    /// Whether a pointer to `from` becomes a pointer to `to` by unsizing, which is then required.
    fn unsize(&mut self, from: Ty, to: Ty, expr: &Expr) -> bool {
        match (from.kind(), to.kind()) {
            (TyKind::Array(element, _), TyKind::Slice(wanted)) => self.unify(element, wanted),
            (TyKind::Dyn(own), TyKind::Dyn(wanted)) => {
                let supertraits = self.cx.supertrait_defs(own.trait_);
                let is_upcast = supertraits[1..].contains(&wanted.trait_);
                is_upcast && self.require_object(from, wanted, expr)
            }
            (TyKind::Error, _) => false,
            (_, TyKind::Dyn(object)) => {
                let sized = self.cx.sized(from);
                if from.is_unknown() && !self.goals_about(from).contains(&sized) {
                    return false;
                }
                self.require(sized, expr.span);
                self.require_object(from, object, expr)
            }
            (TyKind::Adt(def, from), TyKind::Adt(other, to)) if def == other => {
                let last = self.cx.identity(def).types.last().copied();
                let has_tail = last.is_some() && self.cx.unsized_tail(def) == last;
                (has_tail || self.unsizes_in_place(def))
                    && self.unsize_last(from.types, to.types, expr)
            }
            _ => false,
        }
    }

    fn unsize_last(&mut self, from: &[Ty], to: &[Ty], expr: &Expr) -> bool {
        let ([same @ .., from], [wanted @ .., to]) = (from, to) else { return false };
        self.solver.probe(|it| it.table.unify_all(same, wanted))
            && self.unsize(*from, *to, expr)
            && self.solver.table.unify_all(same, wanted)
    }

    fn require_object(&mut self, ty: Ty, object: Object, expr: &Expr) -> bool {
        let principal = Clause::Trait(object.trait_ref(ty).erased());
        let clauses = self.cx.object_clauses(object, ty).into_iter();
        for goal in clauses.filter(|it| *it == principal || matches!(it, Clause::Projection(..))) {
            let goal = self.normalize(goal, expr.span);
            self.require(goal, expr.span);
        }
        true
    }

    /// Adds a branch, which is converted to the type of the earlier ones, or else they to its.
    pub(super) fn join(&mut self, join: &mut Join, expr: &mut Expr) {
        if std::mem::take(&mut join.is_empty) {
            return self.coerce(expr, join.ty);
        }
        if self.try_coerce(expr, join.ty, BorrowOrigin::Implicit) {
            return;
        }
        let (earlier, own) = (self.known(join.ty), self.known(expr.ty));
        let wider =
            self.function_pointer(own, expr).filter(|_| self.solver.callable(earlier).is_some());
        let wider = wider.unwrap_or(own);
        let mut stand_in = Expr { kind: ExprKind::Error, ty: earlier, ..*expr };
        if self.try_coerce(&mut stand_in, wider, BorrowOrigin::Implicit) {
            (join.ty, join.is_widened) = (wider, true);
            return self.coerce(expr, wider);
        }
        self.report_mismatch(join.title, earlier, own, ending(expr));
        join.ty = Ty::error();
    }

    /// The common type, once every branch has been added.
    pub(super) fn joined<'e>(&mut self, join: Join, all: impl Iterator<Item = &'e mut Expr>) -> Ty {
        if join.is_widened {
            all.for_each(|expr| self.coerce(expr, join.ty));
        }
        if join.is_empty { Ty::never() } else { join.ty }
    }
}

/// The part of a branch that gives it its type.
fn ending(branch: &Expr) -> Span {
    let ExprKind::Block(block) = &branch.kind else { return branch.span };
    match (&block.tail, block.stmts.last()) {
        (Some(tail), _) => ending(tail),
        (None, Some(Stmt::Expr(Expr { span, .. }) | Stmt::Let { span, .. })) => *span,
        (None, None) => branch.span,
    }
}
