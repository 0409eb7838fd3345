//! Unary and binary operators: built in on scalars, and otherwise calls of a trait's method.

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::Span;

use super::cast::Deferred;
use super::{At, Expect, Inference};
use crate::error::rustc;
use crate::hir::{BinaryOp, DefId, ExprId, Mutability, UnaryOp};
use crate::ty::{Args, Context, Flags, Fold, Ty, TyKind};
use crate::typed::{BorrowOrigin, CallOrigin, Expr, ExprKind};

/// Each operator, with its method, and the name of its compound assignment's trait and method.
const OVERLOADS: [(BinaryOp, &str, &str); 16] = [
    (BinaryOp::Add, "add", "add_assign"),
    (BinaryOp::Sub, "sub", "sub_assign"),
    (BinaryOp::Mul, "mul", "mul_assign"),
    (BinaryOp::Div, "div", "div_assign"),
    (BinaryOp::Rem, "rem", "rem_assign"),
    (BinaryOp::BitAnd, "bitand", "bitand_assign"),
    (BinaryOp::BitOr, "bitor", "bitor_assign"),
    (BinaryOp::BitXor, "bitxor", "bitxor_assign"),
    (BinaryOp::Shl, "shl", "shl_assign"),
    (BinaryOp::Shr, "shr", "shr_assign"),
    (BinaryOp::Eq, "eq", ""),
    (BinaryOp::Ne, "ne", ""),
    (BinaryOp::Lt, "lt", ""),
    (BinaryOp::Le, "le", ""),
    (BinaryOp::Gt, "gt", ""),
    (BinaryOp::Ge, "ge", ""),
];

/// The lang name of an operator's trait, and its method.
fn overload(op: BinaryOp, assigns: bool) -> (&'static str, &'static str) {
    let (_, method, assigning) = OVERLOADS[op as usize];
    match op {
        _ if assigns => (assigning, assigning),
        BinaryOp::Eq | BinaryOp::Ne => ("eq", method),
        _ if op.is_comparison() => ("partial_ord", method),
        _ => (method, method),
    }
}

fn is_shift(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::Shl | BinaryOp::Shr)
}

/// Whether the operator is built in for types like these, were they made equal.
fn is_builtin(op: BinaryOp, left: Ty, right: Ty) -> bool {
    let both = |test: fn(Ty) -> bool| test(left) && test(right);
    match op {
        BinaryOp::Shl | BinaryOp::Shr => both(Ty::is_integral),
        BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor => {
            both(Ty::is_integral) || both(|ty| ty.kind() == TyKind::Bool)
        }
        _ if op.is_comparison() => both(Ty::is_scalar),
        _ => both(Ty::is_integral) || both(Ty::is_floating),
    }
}

/// The built-in form of an operator call whose operands turned out to be scalars.
pub(super) fn simplify(
    cx: &Context,
    callee: DefId,
    types: &[Ty],
    args: &mut Vec<Expr>,
) -> Option<ExprKind> {
    let (&[left, right], name) = (types, cx.name(callee)) else { return None };
    let &(op, method, _) = OVERLOADS.iter().find(|it| name == it.1 || name == it.2)?;
    if !is_builtin(op, left, right) || !is_shift(op) && left != right {
        return None;
    }
    let unborrowed = |expr: Expr| match expr.kind {
        ExprKind::Borrow { place, .. } => place,
        _ => Box::new(expr),
    };
    let (right, left) = (unborrowed(args.pop()?), unborrowed(args.pop()?));
    Some(if name == method {
        ExprKind::Binary(op, left, right)
    } else {
        ExprKind::AssignOp(op, left, right)
    })
}

impl Inference<'_> {
    pub(super) fn unary(&mut self, op: UnaryOp, operand: ExprId, expect: Expect, at: At) -> Expr {
        let operand = self.expr(operand, expect);
        let ty = self.structure(operand.ty, at.span);
        let (lang, sign, is_builtin) = match op {
            UnaryOp::Neg => ("neg", '-', ty.is_integral() || ty.is_floating()),
            _ => ("not", '!', ty.is_integral() || ty == Ty::bool()),
        };
        if is_builtin {
            self.deferred.extend((op == UnaryOp::Neg).then_some((at.span, Deferred::Negation(ty))));
            return at.expr(ExprKind::Unary(op, Box::new(operand)), ty);
        }
        if !self.may_implement(lang, &[ty]) {
            let message = format!("`{sign}` cannot be applied to `{}`", self.show(ty));
            self.error("E0600", Code::NO_INSTANCE, at.span, message);
            return at.error();
        }
        self.require_trait(lang, &[ty], at.span);
        let output = self.associated(lang, "Output", &[ty], at.span);
        let (callee, generics) = (self.cx.lang_member(lang, lang), Args::of(&[ty]));
        at.expr(
            ExprKind::Call { callee, generics, args: vec![operand], origin: CallOrigin::Operator },
            output,
        )
    }

    pub(super) fn binary(
        &mut self,
        op: BinaryOp,
        span: Span,
        left: ExprId,
        right: ExprId,
        at: At,
    ) -> Expr {
        if let BinaryOp::And | BinaryOp::Or = op {
            let left = Box::new(self.coerced(left, Ty::bool()));
            let diverges = self.diverges;
            let right = Box::new(self.coerced(right, Ty::bool()));
            self.diverges = diverges;
            return at.expr(ExprKind::Binary(op, left, right), Ty::bool());
        }
        let mut left = self.expr(left, Expect::Nothing);
        if self.resolve(left.ty).is_never() {
            let ty = self.fresh();
            self.coerce(&mut left, ty);
        }
        self.operate(op, false, span, left, right, at)
    }

    pub(super) fn assign_op(
        &mut self,
        op: BinaryOp,
        span: Span,
        place: ExprId,
        value: ExprId,
        at: At,
    ) -> Expr {
        let mut place = self.expr(place, Expect::Nothing);
        self.make_mutable(&mut place);
        let expr = self.operate(op, true, span, place, value, at);
        if let ExprKind::AssignOp(_, place, _) = &expr.kind {
            self.require_place(place, "E0067");
        }
        expr
    }

    fn operate(
        &mut self,
        op: BinaryOp,
        assigns: bool,
        span: Span,
        mut left: Expr,
        right: ExprId,
        at: At,
    ) -> Expr {
        let left_ty = self.known(left.ty);
        // A scalar has many impls, so it says nothing of the right operand, which can be read first.
        // Most operators are on two scalars, and those then need no goals at all.
        let early = left_ty.is_scalar().then(|| {
            let expect = if op.is_comparison() { Expect::Like(left_ty) } else { Expect::Nothing };
            self.expr(right, expect)
        });
        let early = match early.map(|right| (self.known(right.ty), self.resolve(left_ty), right)) {
            Some((right_ty, left_ty, right))
                if is_builtin(op, left_ty, right_ty)
                    && (is_shift(op) || self.unify(left_ty, right_ty)) =>
            {
                let (left, right) = (Box::new(left), Box::new(right));
                return match (assigns, op.is_comparison()) {
                    (true, _) => at.expr(ExprKind::AssignOp(op, left, right), Ty::unit()),
                    (_, true) => at.expr(ExprKind::Binary(op, left, right), Ty::bool()),
                    _ => at.expr(ExprKind::Binary(op, left, right), left_ty),
                };
            }
            other => other.map(|(_, _, right)| right),
        };

        if let Some(right) = &early {
            self.hint_builtin(op, left_ty, right, None);
        }
        let ((lang, method), right_ty) = (overload(op, assigns), self.fresh());
        let types = [left_ty, right_ty];
        let is_defined = self.may_implement(lang, &types);
        let output = match (assigns, op.is_comparison()) {
            (true, _) => Ty::unit(),
            (_, true) => Ty::bool(),
            _ if is_defined => self.associated(lang, "Output", &types, span),
            _ => Ty::error(),
        };
        if is_defined {
            self.require_trait(lang, &types, span);
        }
        let mut right = early.unwrap_or_else(|| self.expr(right, Expect::Type(right_ty)));
        if !is_defined {
            self.undefined(op, assigns, left_ty, if assigns { at.span } else { span });
            return at.error();
        }
        self.coerce(&mut right, right_ty);
        self.hint_builtin(op, left_ty, &right, (!assigns).then_some(output));

        if op.is_comparison() {
            self.borrow(&mut left, Mutability::Not, BorrowOrigin::Implicit);
            self.borrow(&mut right, Mutability::Not, BorrowOrigin::Implicit);
        } else if assigns {
            self.require_place(&left, "E0067");
            self.borrow(&mut left, Mutability::Mut, BorrowOrigin::TwoPhase);
        }
        let (callee, generics) = (self.cx.lang_member(lang, method), Args::of(&types));
        at.expr(
            ExprKind::Call {
                callee,
                generics,
                args: vec![left, right],
                origin: CallOrigin::Operator,
            },
            output,
        )
    }

    /// On scalars, or references to them, the types are related before any impl can be chosen.
    fn hint_builtin(&mut self, op: BinaryOp, left: Ty, right: &Expr, output: Option<Ty>) {
        let mut peeled = |ty| match self.known(ty) {
            ty if let TyKind::Ref(_, Mutability::Not, target) = ty.kind() => target,
            ty => ty,
        };
        let (left, right_ty) = (peeled(left), peeled(right.ty));
        if is_builtin(op, left, right_ty) {
            if !is_shift(op) && !self.unify(left, right_ty) {
                self.report_mismatch("mismatched types", left, right_ty, right.span);
            }
            if let Some(output) = output.filter(|_| !op.is_comparison()) {
                self.unify(output, left);
            }
        }
    }

    fn undefined(&mut self, op: BinaryOp, assigns: bool, left: Ty, span: Span) {
        if self.resolve(left).has(Flags::ERROR) {
            return;
        }
        let (number, suffix) = if assigns { ("E0368", "=") } else { ("E0369", "") };
        let (shown, trait_) =
            (self.show(left), self.cx.name(self.cx.lang(overload(op, assigns).0)));
        let message = format!("`{}{suffix}` cannot be applied to `{shown}`", op.spelling());
        let error = rustc(number, Code::NO_INSTANCE, span, message);
        self.cx.report(match left.kind() {
            TyKind::Ref(_, _, target) if target.is_scalar() => {
                error.note("dereference it with `*`")
            }
            _ => error.note(format!("that needs an impl of `{trait_}`, or a bound")),
        });
    }
}
