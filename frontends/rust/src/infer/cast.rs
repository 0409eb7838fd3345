//! `as`, and the other checks that wait until numbers have their types.

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::{Code, Diagnostic};

use super::{At, Expect, Inference};
use crate::error::unsupported;
use crate::hir::{self, DefKind, ExprId, FloatType, IntType, Symbol};
use crate::ty::{Flags, Fold, Ty, TyKind};
use crate::typed::{BorrowOrigin, Expr, ExprKind};

pub(super) enum Deferred {
    Cast { from: Ty, to: Ty },
    Negation(Ty),
    Integer { ty: Ty, magnitude: u128, negated: bool },
    Float(Ty, Symbol),
}

impl Inference<'_> {
    pub(super) fn cast(&mut self, operand: ExprId, ty: &hir::Type, at: At) -> Expr {
        let (written, to) = self.annotation(ty);
        let mut operand = self.expr(operand, Expect::Like(to));
        let (from, to) = (self.known(operand.ty), self.known(to));
        let is_numeric = to.is_scalar() || to.is_unknown();
        if (!is_numeric || from.is_never())
            && self.try_coerce(&mut operand, to, BorrowOrigin::Implicit)
        {
            self.require(self.cx.sized(to), at.span);
            return at.expr(ExprKind::Ascribe(Box::new(operand), written), to);
        }
        self.deferred.push((at.span, Deferred::Cast { from, to }));
        at.expr(ExprKind::Cast(Box::new(operand)), to)
    }

    pub(super) fn check_deferred(&mut self) {
        for (span, check) in std::mem::take(&mut self.deferred) {
            match check {
                Deferred::Cast { from, to } => self.check_cast(from, to, span),
                Deferred::Negation(ty) => self.check_negation(ty, span),
                Deferred::Integer { ty, magnitude, negated } => {
                    let TyKind::Int(int) = self.resolve(ty).kind() else { continue };
                    let most = u128::MAX >> (128 - int.bits() + u32::from(int.is_signed()));
                    if negated && !int.is_signed() {
                        self.check_negation(ty, span);
                    } else if magnitude > most + u128::from(negated) {
                        let least = if int.is_signed() { !(most as i128) } else { 0 };
                        self.out_of_range(ty, span, format!("its values are `{least}..={most}`"));
                    }
                }
                Deferred::Float(ty, text) => {
                    let is_infinite = match self.resolve(ty).kind() {
                        TyKind::Float(FloatType::F32) => {
                            text.parse::<f32>().is_ok_and(f32::is_infinite)
                        }
                        _ => text.parse::<f64>().is_ok_and(f64::is_infinite),
                    };
                    if is_infinite {
                        self.out_of_range(ty, span, "it would be infinite".into());
                    }
                }
            }
        }
    }

    fn out_of_range(&self, ty: Ty, span: Span, note: String) {
        let message = format!("this literal is out of range for `{}`", self.show(ty));
        let error = Diagnostic::error(Code::LITERAL, span, message).note(note);
        self.cx.lint(self.owner, "overflowing_literals", error);
    }

    fn check_negation(&self, ty: Ty, span: Span) {
        if matches!(self.resolve(ty).kind(), TyKind::Int(int) if !int.is_signed()) {
            let message =
                format!("`-` cannot be applied to `{}`, which is unsigned", self.show(ty));
            self.error("E0600", Code::NO_INSTANCE, span, message);
        }
    }

    fn check_cast(&mut self, from: Ty, to: Ty, span: Span) {
        use TyKind::{Adt, Bool, Char, Float, FnDef, FnPtr, Int, Ref};
        let (from, to) = (self.structure(from, span), self.structure(to, span));
        if from.has(Flags::ERROR) || to.has(Flags::ERROR) || self.unify(from, to) {
            return;
        }
        // The target of `as _` may have turned out to be a coercion's. `finish` writes that in.
        let mut stand_in = At { span, site: span }.expr(ExprKind::Error, from);
        if !to.is_scalar() && self.try_coerce(&mut stand_in, to, BorrowOrigin::Implicit) {
            return;
        }
        let cx = self.cx;
        let is_plain_enum = |def: hir::DefId| match &cx.program[def].kind {
            DefKind::Enum(variants) => variants.iter().all(|&it| cx.fields(it).is_empty()),
            _ => false,
        };
        let (number, advice) = match (from.kind(), to.kind()) {
            (Int(_) | Float(_), Int(_) | Float(_))
            | (Bool | Char, Int(_))
            | (Int(IntType::U8), Char) => return,
            (Adt(def, _), Int(_)) if is_plain_enum(def) => return,
            (FnDef(..) | FnPtr(_), Int(_)) => {
                return cx.report(unsupported(span, "a function's address"));
            }
            (Int(_) | Float(_), Bool) => ("E0054", "compare it with zero"),
            (Int(_) | Float(_) | Bool, Char) => {
                ("E0604", "only a `u8` can be; see `char::from_u32`")
            }
            (Ref(..), _) if to.is_scalar() => ("E0606", "dereference it with `*` first"),
            (Bool | Char, Float(_)) => ("E0606", "cast it to an integer first"),
            _ => ("E0605", "`as` converts between primitive types; see `From` and `parse`"),
        };
        let message = format!("`{}` cannot be cast to `{}`", self.show(from), self.show(to));
        cx.report(crate::error::rustc(number, Code::MISMATCH, span, message).note(advice));
    }
}
