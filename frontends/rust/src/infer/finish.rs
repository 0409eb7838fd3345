//! The end of a body: defaults for what is still unknown, and the final types written into the tree.

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::Span;

use super::{Inference, operator};
use crate::hir::{DefId, FloatType, IntType};
use crate::ty::{Clause, Flags, Fold, Sort, Ty, TyKind, Value};
use crate::typed::{
    Body, BorrowOrigin, CallOrigin, Coercion, Expr, ExprKind, Literal, Local, Param, Pat, PatKind,
    Stmt,
};

impl Inference<'_> {
    pub(super) fn finish(
        mut self,
        mut params: Vec<Param>,
        mut value: Expr,
        hidden: Vec<(DefId, Ty)>,
    ) -> Body {
        self.settle();
        self.fall_back();
        self.settle();
        self.check_deferred();
        self.settle();
        self.report_undecided();

        let hir = self.hir;
        let local = |(index, local): (usize, &crate::hir::Local)| {
            let (name, span) = (local.ident.name, local.ident.span);
            let ty = self.locals[index].map_or_else(Ty::error, |ty| self.finished(ty, span));
            if !ty.is_scalar() {
                self.require(self.cx.sized(ty), span);
            }
            Local { name, span, mutable: local.mutable, ty }
        };
        let locals = hir.locals.iter().enumerate().map(local).collect();
        params.iter_mut().for_each(|param| self.finish_pattern(&mut param.pat));
        self.finish_expr(&mut value);
        let span = self.cx.program[self.owner].ident.span;
        let hidden =
            hidden.into_iter().map(|(def, ty)| (def, self.finish_hidden(def, ty, span))).collect();
        self.settle();
        Body { params, value, locals, hidden, has_errors: self.cx.has_errors() }
    }

    fn fall_back(&mut self) {
        for variable in self.solver.table.unbound() {
            let default = match variable.1 {
                Sort::Integer => TyKind::Int(IntType::I32),
                Sort::Float => TyKind::Float(FloatType::F64),
                Sort::Any => continue,
            };
            self.unify(Ty::new(TyKind::Infer(variable)), Ty::new(default));
        }
        // What numbers decide comes first, since `!` fits whatever that turns out to be.
        self.settle();
        for ty in std::mem::take(&mut self.diverging) {
            if self.resolve(ty).is_unknown() {
                self.unify(ty, Ty::unit());
            }
        }
    }

    /// Reports the first goal that still waits, unless it is only about a size.
    fn report_undecided(&mut self) {
        let undecided = self.obligations.pending.iter().find_map(|it| match it.goal {
            Clause::Trait(goal) if !self.cx.is_lang(goal.def, "sized") => {
                Some(("E0283", goal.args, it.span))
            }
            Clause::Projection(_, args, _) => Some(("E0284", args, it.span)),
            _ => None,
        });
        if let Some((number, args, span)) = undecided {
            self.annotation_needed(number, Ty::tuple(args.types), span);
        }
    }

    fn finished<T: Fold>(&mut self, value: T, span: Span) -> T {
        self.resolve(value).fold(&mut |ty: Ty| {
            if !ty.has(Flags::INFER) {
                return ty;
            }
            self.annotation_needed("E0282", ty, span);
            Ty::error()
        })
    }

    fn finish_hidden(&mut self, opaque: DefId, ty: Ty, span: Span) -> Ty {
        let (ty, mut is_recursive) = (self.finished(ty, span), false);
        ty.walk(&mut |part| {
            is_recursive |= matches!(part.kind(), TyKind::Opaque(def, _) if def == opaque)
        });
        if is_recursive {
            let message = "the type behind this `impl Trait` would contain itself";
            self.error("E0720", Code::INFINITE_TYPE, self.cx.program[opaque].span, message);
        }
        if is_recursive { Ty::error() } else { ty }
    }

    fn finish_expr(&mut self, expr: &mut Expr) {
        if let ExprKind::Cast(operand) = &mut expr.kind
            && !self.resolve(expr.ty).is_scalar()
            && !self.cx.has_errors()
        {
            self.try_coerce(operand, expr.ty, BorrowOrigin::Implicit);
        }
        expr.for_each_child_mut(|child| self.finish_expr(child));
        expr.for_each_pattern_mut(|pat| self.finish_pattern(pat));
        let span = expr.span;
        expr.ty = self.finished(expr.ty, span);
        let simpler = match &mut expr.kind {
            ExprKind::Literal(literal) => return wrap_literal(literal, expr.ty),
            ExprKind::Const(_, args) => return *args = self.finished(*args, span),
            ExprKind::Ascribe(_, written) => return *written = self.finished(*written, span),
            ExprKind::Call { callee, generics, args, origin } => {
                *generics = self.finished(*generics, span);
                let is_operator = *origin == CallOrigin::Operator;
                is_operator
                    .then(|| operator::simplify(self.cx, *callee, generics.types, args))
                    .flatten()
            }
            ExprKind::Cast(operand) if !operand.ty.is_scalar() && operand.ty == expr.ty => {
                let operand =
                    std::mem::replace(&mut **operand, super::At { span, site: span }.error());
                Some(ExprKind::Ascribe(Box::new(operand), expr.ty))
            }
            ExprKind::Coerce(Coercion::Never, inner) if expr.ty.is_never() => {
                Some(std::mem::replace(&mut inner.kind, ExprKind::Error))
            }
            ExprKind::Closure(closure) => {
                closure.required_kind = self.required_kinds.get(&closure.id).copied();
                let written = closure.params.iter_mut().map(|it| &mut it.written);
                let written = written.chain([&mut closure.written_output]).flatten();
                return written.for_each(|ty| *ty = self.finished(*ty, span));
            }
            ExprKind::Block(block) => {
                for stmt in &mut block.stmts {
                    if let Stmt::Let { written: Some(ty), span, .. } = stmt {
                        *ty = self.finished(*ty, *span);
                    }
                }
                None
            }
            _ => None,
        };
        if let Some(kind) = simpler {
            expr.kind = kind;
        }
    }

    fn finish_pattern(&mut self, pat: &mut Pat) {
        pat.for_each_part_mut(|part| self.finish_pattern(part));
        pat.ty = self.finished(pat.ty, pat.span);
        match &mut pat.kind {
            PatKind::Literal(literal) => wrap_literal(literal, pat.ty),
            PatKind::Range { start, end, inclusive } => {
                start.iter_mut().chain(&mut *end).for_each(|it| wrap_literal(it, pat.ty));
                let order = start
                    .as_ref()
                    .zip(end.as_ref())
                    .and_then(|(a, b)| Value::from(a).compare(&b.into(), pat.ty));
                if order.is_some_and(|it| it.is_gt() || it.is_eq() && !*inclusive) {
                    let number = if *inclusive { "E0030" } else { "E0579" };
                    self.error(number, Code::REJECTED, pat.span, "this range is empty");
                }
            }
            _ => {}
        }
    }
}

/// A literal that is out of range has been reported, unless the program allows that.
fn wrap_literal(literal: &mut Literal, ty: Ty) {
    if let Literal::Int(bits) = literal {
        *bits = crate::ty::wrap(*bits, ty);
    }
}
