//! Values that are made at compile time, so that they can be borrowed for ever.

use super::Builder;
use crate::hir::{BinaryOp, DefKind, Mutability};
use crate::typed::{Coercion, Expr, ExprKind};

impl Builder<'_> {
    /// Whether borrowing a value borrows a constant, and not a temporary.
    pub(super) fn is_promoted(&self, expr: &Expr, mutability: Mutability) -> bool {
        let is_in_constant = self.frame.closure.is_none()
            && !matches!(self.cx.program[self.owner].kind, DefKind::Function(_));
        match mutability {
            Mutability::Not => is_in_constant || self.is_promotable(expr),
            Mutability::Mut => matches!(&expr.kind, ExprKind::Array(items) if items.is_empty()),
        }
    }

    /// Whether a value is a constant without a destructor, so that a shared borrow of it is `'static`.
    fn is_promotable(&self, expr: &Expr) -> bool {
        let has_promotable_parts = || {
            let mut all = true;
            expr.for_each_child(|part| all = all && self.is_promotable(part));
            all
        };
        match &expr.kind {
            ExprKind::Literal(_) | ExprKind::ConstParam(_) | ExprKind::Function => true,
            ExprKind::Closure(closure) => self.captures[&closure.id].list.is_empty(),
            ExprKind::Const(..) => self.cx.drop_impl(expr.ty).is_none(),
            ExprKind::Construct { .. } => {
                self.cx.drop_impl(expr.ty).is_none() && has_promotable_parts()
            }
            ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..) => false,
            ExprKind::Binary(BinaryOp::Div | BinaryOp::Rem, _, divisor) => {
                matches!(divisor.kind, ExprKind::Literal(_) | ExprKind::Const(..))
                    && has_promotable_parts()
            }
            ExprKind::Borrow { place, .. } if matches!(place.kind, ExprKind::Static(_)) => true,
            ExprKind::Block(block) => block.stmts.is_empty() && has_promotable_parts(),
            ExprKind::Tuple(_)
            | ExprKind::Array(_)
            | ExprKind::Repeat(_)
            | ExprKind::Field(..)
            | ExprKind::Deref(_)
            | ExprKind::Index(..)
            | ExprKind::Borrow { .. }
            | ExprKind::Unary(..)
            | ExprKind::Binary(..)
            | ExprKind::Cast(_)
            | ExprKind::Ascribe(..)
            | ExprKind::Coerce(Coercion::Unsize | Coercion::FnPointer, _) => has_promotable_parts(),
            _ => false,
        }
    }
}
