//! Expressions that compute a value without branching.

use frontdoor_sdk::flow::Loan;

use super::{Builder, Destination, Value};
use crate::hir::{BinaryOp, DefId, Mutability};
use crate::ownership::event::{Act, Mover};
use crate::ownership::place::Step;
use crate::ty::{Fold, Ty, TyKind};
use crate::typed::{BorrowOrigin, Coercion, Expr, ExprKind};

impl Builder<'_> {
    pub(super) fn value(&mut self, expr: &Expr) -> Value {
        self.operand(expr, Mover::Other)
    }

    /// Evaluates an expression for something that takes its value.
    pub(super) fn operand(&mut self, expr: &Expr, mover: Mover) -> Value {
        let span = expr.span;
        match &expr.kind {
            _ if self.frame.block.is_none() => self.unrelated(expr.ty),
            ExprKind::Local(_)
            | ExprKind::Static(_)
            | ExprKind::Field(..)
            | ExprKind::Deref(_)
            | ExprKind::Index(..) => {
                let place = self.place(expr);
                self.read(&place, span, mover)
            }
            ExprKind::Literal(_)
            | ExprKind::Const(..)
            | ExprKind::ConstParam(_)
            | ExprKind::Function
            | ExprKind::Error => self.unrelated(expr.ty),
            ExprKind::Tuple(parts) => {
                let parts: Vec<_> = parts.iter().map(|part| self.value(part)).collect();
                let types: Vec<_> = parts.iter().map(|part| part.ty).collect();
                self.combine(&parts, Ty::tuple(&types), span, Act::Use)
            }
            ExprKind::Array(_) | ExprKind::Repeat(_) => {
                let mut items = Vec::new();
                expr.for_each_child(|item| items.push(self.value(item)));
                let ty = self.regions.fresh(expr.ty);
                items.iter().for_each(|it| self.regions.subtype(it.ty, ty.element().unwrap_or(ty)));
                self.combine(&items, ty, span, Act::Use)
            }
            ExprKind::Construct { variant, fields, base } => {
                self.construct(expr, *variant, fields, base.as_deref())
            }
            ExprKind::Closure(closure) => self.closure(expr, closure),
            ExprKind::Borrow { mutability, origin, place } => {
                let loan = match (mutability, origin) {
                    (Mutability::Not, _) => Loan::Shared,
                    (Mutability::Mut, BorrowOrigin::TwoPhase) => Loan::Reserved,
                    (Mutability::Mut, _) => Loan::Unique,
                };
                let place = self.borrowed_place(place, Some(*mutability));
                self.borrow(&place, span, loan)
            }
            ExprKind::Call { callee, generics, args, origin } => {
                self.call(expr, *callee, *generics, args, *origin)
            }
            ExprKind::CallValue(callee, args) => self.call_value(expr, callee, args),
            ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..) => {
                let (mut then, mut otherwise) = (None, None);
                self.condition(expr, &mut then, &mut otherwise);
                self.frame.block = otherwise;
                self.jump(&mut then);
                self.frame.block = then;
                self.unrelated(expr.ty)
            }
            ExprKind::Unary(..) | ExprKind::Binary(..) | ExprKind::Cast(_) | ExprKind::Let(..) => {
                expr.for_each_child(|operand| _ = self.value(operand));
                self.unrelated(expr.ty)
            }
            ExprKind::Assign(place, value) | ExprKind::AssignOp(_, place, value) => {
                let value = self.value(value);
                let place = self.place(place);
                if let ExprKind::AssignOp(..) = expr.kind {
                    self.read(&place, span, Mover::Other);
                }
                self.assign(&place, value, span);
                self.unrelated(expr.ty)
            }
            ExprKind::Coerce(coercion, inner) => {
                let (value, ty) = (self.value(inner), self.regions.fresh(expr.ty));
                match coercion {
                    Coercion::Never => self.frame.block = None,
                    Coercion::Unsize => self.regions.unsize(value.ty, ty),
                    Coercion::FnPointer => {
                        if let Some(signature) = self.regions.call(value.ty) {
                            self.regions.subtype(Ty::new(TyKind::FnPtr(signature)), ty);
                        }
                    }
                }
                self.combine(&[value], ty, span, Act::Cast)
            }
            ExprKind::Ascribe(inner, written) => {
                let (value, ty) = (self.value(inner), self.annotation(*written, expr.ty));
                self.regions.subtype(value.ty, ty);
                self.combine(&[value], ty, span, Act::Cast)
            }
            ExprKind::Block(_)
            | ExprKind::If(..)
            | ExprKind::Match(..)
            | ExprKind::Loop(..)
            | ExprKind::Break(..)
            | ExprKind::Continue(_)
            | ExprKind::Return(_) => {
                let ty = self.regions.fresh(expr.ty);
                let holder = self.holder(ty);
                self.store(expr, Destination { ty, holder, act: Act::Use });
                Value { ty, holder, reserved: None }
            }
        }
    }

    /// A type that is written in the body, with variables for the regions that it leaves out.
    pub(super) fn annotation(&mut self, written: Ty, erased: Ty) -> Ty {
        let ty = self.regions.fresh(written);
        let ty = self.regions.normalise(ty);
        self.regions.conform(ty, erased)
    }

    fn construct(
        &mut self,
        expr: &Expr,
        variant: DefId,
        given: &[(usize, Expr)],
        base: Option<&Expr>,
    ) -> Value {
        let mut fields: Vec<_> = given.iter().map(|(index, it)| (*index, self.value(it))).collect();
        let declared = self.cx.fields(variant);
        if let Some(base) = base {
            let (place, args) = (self.place(base), base.ty.kind().args().unwrap_or_default());
            for index in (0..declared.len()).filter(|&it| given.iter().all(|field| field.0 != it)) {
                let ty = self.cx.normalize(self.env(), declared[index].subst(args));
                let field = place.clone().then(Step::Field(Some(variant), index), ty);
                fields.push((index, self.read(&field, expr.span, Mover::Other)));
            }
        }
        let ty = self.regions.fresh(expr.ty);
        let args = ty.kind().args().unwrap_or_default();
        for clause in self.cx.predicates(self.cx.adt_of(variant)).iter() {
            self.regions.prove(clause.subst(args));
        }
        for &(index, value) in &fields {
            let field = self.regions.normalise(declared[index].subst(args));
            self.regions.subtype(value.ty, field);
        }
        let operands: Vec<_> = fields.into_iter().map(|(_, value)| value).collect();
        self.combine(&operands, ty, expr.span, Act::Use)
    }
}
