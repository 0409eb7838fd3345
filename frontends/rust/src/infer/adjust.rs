//! The dereferences and borrows that the language inserts.

use frontdoor_sdk::surface::Span;

use super::Inference;
use crate::hir::{DefId, Mutability};
use crate::ty::{Args, Fold, Ty, TyKind};
use crate::typed::{BorrowOrigin, CallOrigin, Coercion, Expr, ExprKind};

/// Puts a new node around an expression.
pub(super) fn wrap(expr: &mut Expr, ty: Ty, make: impl FnOnce(Box<Expr>) -> ExprKind) {
    let inner = std::mem::replace(expr, Expr { kind: ExprKind::Error, ty, ..*expr });
    expr.kind = make(Box::new(inner));
}

pub(super) fn convert(expr: &mut Expr, coercion: Coercion, ty: Ty) {
    wrap(expr, ty, |inner| ExprKind::Coerce(coercion, inner));
}

impl Inference<'_> {
    /// What `*` gives for a value of this type.
    pub(super) fn deref_target(&mut self, ty: Ty, span: Span) -> Option<Ty> {
        let target = match self.cx.pointee(ty) {
            Some(target) => target,
            None if ty.is_scalar() || matches!(ty.kind(), TyKind::Infer(_) | TyKind::Error) => {
                return None;
            }
            None if self.may_implement("deref", &[ty]) => {
                self.associated("deref", "Target", &[ty], span)
            }
            None => return None,
        };
        Some(self.known(target))
    }

    /// The value of an associated type of one of the language's traits.
    pub(super) fn associated(&mut self, lang: &str, name: &str, types: &[Ty], span: Span) -> Ty {
        let item = self.cx.lang_member(lang, name);
        self.normalize(Ty::new(TyKind::Projection(item, Args::of(types))), span)
    }

    /// A type, and what it is after each dereference.
    pub(super) fn autoderef(&mut self, ty: Ty, span: Span) -> Vec<Ty> {
        /// `Deref` impls can go round in a circle.
        const MOST_STEPS: usize = 128;
        let mut steps = vec![self.known(ty)];
        while steps.len() < MOST_STEPS
            && let Some(next) = self.deref_target(steps[steps.len() - 1], span)
        {
            steps.push(next);
        }
        steps
    }

    /// Dereferences an expression from the first of these steps to the last.
    pub(super) fn follow(&mut self, expr: &mut Expr, steps: &[Ty]) {
        for (&pointer, &target) in steps.iter().zip(&steps[1..]) {
            if self.cx.pointee(pointer).is_none() {
                self.require_trait("deref", &[pointer], expr.span);
                self.borrow(expr, Mutability::Not, BorrowOrigin::Implicit);
                let (callee, generics) =
                    (self.cx.lang_member("deref", "deref"), Args::of(&[pointer]));
                wrap(expr, target.borrowed(Mutability::Not), |it| ExprKind::Call {
                    callee,
                    generics,
                    args: vec![*it],
                    origin: CallOrigin::Deref,
                });
            }
            wrap(expr, target, ExprKind::Deref);
        }
    }

    pub(super) fn borrow(&mut self, expr: &mut Expr, mutability: Mutability, origin: BorrowOrigin) {
        let origin = match (mutability, origin) {
            (Mutability::Not, BorrowOrigin::TwoPhase) => BorrowOrigin::Implicit,
            _ => origin,
        };
        if mutability == Mutability::Mut {
            self.make_mutable(expr);
        }
        wrap(expr, expr.ty.borrowed(mutability), |place| ExprKind::Borrow {
            mutability,
            origin,
            place,
        });
    }

    /// Borrows what a reference points to, so that a `&mut` in a place is not moved out of it, and
    /// a closure captures the target and not the reference.
    pub(super) fn reborrow(
        &mut self,
        expr: &mut Expr,
        mutability: Mutability,
        origin: BorrowOrigin,
    ) {
        if let TyKind::Ref(_, own, target) = self.resolve(expr.ty).kind()
            && (own != mutability || expr.is_place())
        {
            wrap(expr, target, ExprKind::Deref);
            self.borrow(expr, mutability, origin);
        }
    }

    /// A place is first read as if it were not to be changed. This switches each overloaded step on
    /// the way to it to `DerefMut` or `IndexMut`. Where it cannot, ownership checking will object.
    pub(super) fn make_mutable(&mut self, place: &mut Expr) {
        let pointer = match &mut place.kind {
            ExprKind::Field(base, _) | ExprKind::Index(base, _) => return self.make_mutable(base),
            ExprKind::Deref(pointer) => pointer,
            _ => return,
        };
        let ExprKind::Call {
            callee,
            generics,
            args,
            origin: origin @ (CallOrigin::Deref | CallOrigin::Index),
        } = &mut pointer.kind
        else {
            if !matches!(self.resolve(pointer.ty).kind(), TyKind::Ref(_, Mutability::Not, _)) {
                self.make_mutable(pointer);
            }
            return;
        };
        let lang = if *origin == CallOrigin::Deref { "deref_mut" } else { "index_mut" };
        let mutable: DefId = self.cx.lang_member(lang, lang);
        let types = self.resolve(generics.types);
        if *callee == mutable || !self.may_implement(lang, types) {
            return;
        }
        if types.has(crate::ty::Flags::INFER) {
            self.require_trait(lang, types, place.span);
        }
        *callee = mutable;
        pointer.ty = place.ty.borrowed(Mutability::Mut);
        self.upgrade(&mut args[0]);
    }

    /// Makes an inserted shared borrow, which may have been unsized, exclusive.
    fn upgrade(&mut self, borrow: &mut Expr) {
        if let TyKind::Ref(_, _, target) = borrow.ty.kind() {
            borrow.ty = target.borrowed(Mutability::Mut);
        }
        match &mut borrow.kind {
            ExprKind::Coerce(_, inner) => self.upgrade(inner),
            ExprKind::Borrow { mutability, place, .. } => {
                *mutability = Mutability::Mut;
                self.make_mutable(place);
            }
            _ => {}
        }
    }
}
