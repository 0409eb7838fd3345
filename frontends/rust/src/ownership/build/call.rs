//! Calls.

use frontdoor_sdk::flow::Loan;

use super::scope::Exit;
use super::{Builder, Value};
use crate::hir::DefId;
use crate::ownership::event::{Act, Mover};
use crate::ty::{Args, ClosureKind, Ty, TyKind};
use crate::typed::{CallOrigin, Expr};

impl Builder<'_> {
    pub(super) fn call(
        &mut self,
        expr: &Expr,
        callee: DefId,
        generics: Args,
        args: &[Expr],
        origin: CallOrigin,
    ) -> Value {
        let is_iterated =
            self.cx.trait_of(callee).is_some_and(|it| self.cx.is_lang(it, "into_iterator"));
        let mover = |position| match (origin, position) {
            (CallOrigin::Method(name), 0) => Mover::Method(name),
            (CallOrigin::Overloaded, 0) => Mover::Call,
            (CallOrigin::Operator, _) => Mover::Operator,
            (CallOrigin::Function, _) if is_iterated => Mover::ForLoop,
            _ => Mover::Argument,
        };
        let operands =
            args.iter().enumerate().map(|(at, arg)| self.operand(arg, mover(at))).collect();
        let callee = self.unrelated(Ty::new(TyKind::FnDef(callee, generics)));
        self.invoke(expr, callee.ty, operands, None)
    }

    /// Calls a function pointer, a function item or a closure.
    pub(super) fn call_value(&mut self, expr: &Expr, callee: &Expr, args: &[Expr]) -> Value {
        let kind = match callee.ty.kind() {
            TyKind::Closure(id, ..) => self.captures.get(&id).map(|it| it.kind),
            _ => None,
        };
        let (function, ty) = match kind {
            Some(kind @ (ClosureKind::Fn | ClosureKind::FnMut)) => {
                let loan = if kind == ClosureKind::Fn { Loan::Shared } else { Loan::Unique };
                let place = self.place(callee);
                (self.borrow(&place, callee.span, loan), callee.ty)
            }
            Some(ClosureKind::FnOnce) | None => {
                let function = self.operand(callee, Mover::Call);
                (function, function.ty)
            }
        };
        let operands = args.iter().map(|arg| self.operand(arg, Mover::Argument)).collect();
        self.invoke(expr, ty, operands, Some(function))
    }

    fn invoke(
        &mut self,
        expr: &Expr,
        callee: Ty,
        mut operands: Vec<Value>,
        function: Option<Value>,
    ) -> Value {
        let signature = self.frame.block.and_then(|_| self.regions.call(callee));
        let Some(signature) = signature else { return self.unrelated(expr.ty) };
        for (operand, &input) in operands.iter().zip(signature.inputs) {
            self.regions.subtype(operand.ty, input);
        }
        operands.extend(function);
        let ty = self.regions.conform(signature.output, expr.ty);
        let result = self.combine(&operands, ty, expr.span, Act::Call);
        let is_empty = matches!(ty.kind(), TyKind::Adt(def, _) if self.cx.variants(def).is_empty());
        if ty.is_never() || is_empty {
            self.exit_function(Exit::Panic);
        }
        result
    }
}
