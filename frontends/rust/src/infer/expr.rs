//! The kinds of expression, and the simple ones' rules.

use super::cast::Deferred;
use super::coerce::Join;
use super::{At, Expect, Inference};
use crate::error::{MAX_TYPE_SIZE, huge_type};
use crate::hir::{self, ConstArg, ExprId, IntType, Mutability, Symbol, UnaryOp};
use crate::ty::{Sort, Ty, TyKind};
use crate::typed::{BorrowOrigin, Expr, ExprKind, Literal};

impl Inference<'_> {
    pub(super) fn expr(&mut self, id: ExprId, expect: Expect) -> Expr {
        let earlier = std::mem::take(&mut self.diverges);
        let mut expr = self.expr_kind(id, expect);
        if self.solver.table.room_after(expr.ty, MAX_TYPE_SIZE).is_none() {
            self.cx.report(huge_type(self.at(id).span));
            expr.ty = Ty::error();
        }
        self.diverges |= earlier || self.solver.table.shallow(expr.ty).is_never();
        expr
    }

    fn expr_kind(&mut self, id: ExprId, expect: Expect) -> Expr {
        use hir::ExprKind as Written;
        let (hir, at) = (self.hir, self.at(id));
        match &hir[id].kind {
            Written::Literal(literal) => self.literal(literal, false, expect, at),
            Written::Unary(UnaryOp::Neg, operand)
                if let Written::Literal(it @ (hir::Literal::Int(..) | hir::Literal::Float(..))) =
                    &hir[*operand].kind =>
            {
                self.literal(it, true, expect, at)
            }
            Written::Local(local) => at.expr(
                ExprKind::Local(*local),
                self.locals[local.0 as usize].unwrap_or_else(Ty::error),
            ),
            Written::Path(path) => self.path_expr(path, &[], at),
            Written::Tuple(parts) => self.tuple(parts, expect, at),
            Written::Array(elements) => self.array(elements, expect, at),
            Written::Repeat(element, length) => self.repeat(*element, length, expect, at),
            Written::Struct { path, fields, base } => self.record(path, fields, *base, expect, at),
            Written::Call(callee, args) => self.call(*callee, args, expect, at),
            Written::MethodCall { receiver, method, generics, args } => {
                self.method_call(*receiver, *method, generics, args, expect, at)
            }
            Written::Field(base, name) => self.field(*base, *name, at),
            Written::Index(base, index) => self.index(*base, *index, at),
            Written::Unary(UnaryOp::Deref, operand) => self.dereference(*operand, at),
            Written::Unary(op, operand) => self.unary(*op, *operand, expect, at),
            Written::Binary(op, span, left, right) => self.binary(*op, *span, *left, *right, at),
            Written::Assign(place, value) => self.assign(*place, *value, at),
            Written::AssignOp(op, span, place, value) => {
                self.assign_op(*op, *span, *place, *value, at)
            }
            Written::Borrow(mutability, operand) => {
                self.reference(*mutability, *operand, expect, at)
            }
            Written::Cast(operand, ty) => self.cast(*operand, ty, at),
            Written::Block(block) => self.block(id, block, expect),
            Written::If(condition, then, otherwise) => {
                self.if_(*condition, *then, *otherwise, expect, at)
            }
            Written::Let(pat, value) => {
                let value = self.scrutinee(*value, std::iter::once(*pat));
                let pat = self.pattern(*pat, value.ty);
                at.expr(ExprKind::Let(Box::new(pat), Box::new(value)), Ty::bool())
            }
            Written::Match(scrutinee, arms, source) => {
                self.match_(*scrutinee, arms, *source, expect, at)
            }
            Written::Loop(label, body, source) => self.loop_(*label, *body, *source, expect, at),
            Written::Break(label, value) => self.break_(*label, *value, at),
            Written::Continue(label) => at.expr(ExprKind::Continue(*label), Ty::never()),
            Written::Return(value) => self.return_(*value, at),
            Written::Closure(closure) => self.closure(id, closure, expect),
            Written::Error => at.error(),
        }
    }

    fn literal(&mut self, literal: &hir::Literal, negated: bool, expect: Expect, at: At) -> Expr {
        let hint = match expect {
            Expect::Type(ty) | Expect::Like(ty) => Some(self.solver.table.shallow(ty)),
            Expect::Nothing => None,
        };
        let (literal, ty) = match *literal {
            hir::Literal::Bool(value) => (Literal::Bool(value), Ty::bool()),
            hir::Literal::Char(value) => (Literal::Char(value), Ty::new(TyKind::Char)),
            hir::Literal::Int(magnitude, suffix) => {
                let ty = match (suffix, hint.map(Ty::kind)) {
                    (Some(int), _) | (None, Some(TyKind::Int(int))) => Ty::int(int),
                    (None, Some(TyKind::Char)) => Ty::int(IntType::U8),
                    _ => self.solver.table.fresh(Sort::Integer),
                };
                if negated || magnitude > i8::MAX as u128 {
                    self.deferred.push((at.span, Deferred::Integer { ty, magnitude, negated }));
                }
                (Literal::Int(if negated { magnitude.wrapping_neg() } else { magnitude }), ty)
            }
            hir::Literal::Float(text, suffix) => {
                let ty = match (suffix, hint.map(Ty::kind)) {
                    (Some(it), _) | (None, Some(TyKind::Float(it))) => Ty::new(TyKind::Float(it)),
                    _ => self.solver.table.fresh(Sort::Float),
                };
                self.deferred.push((at.span, Deferred::Float(ty, text)));
                (Literal::Float(if negated { Symbol::new(&format!("-{text}")) } else { text }), ty)
            }
            hir::Literal::Str(ref text) => {
                (Literal::Str(text.clone()), Ty::new(TyKind::Str).borrowed(Mutability::Not))
            }
            hir::Literal::ByteStr(ref bytes) => {
                let array = TyKind::Array(Ty::int(IntType::U8), Ty::constant(bytes.len() as u128));
                (Literal::ByteStr(bytes.clone()), Ty::new(array).borrowed(Mutability::Not))
            }
        };
        at.expr(ExprKind::Literal(literal), ty)
    }

    fn tuple(&mut self, parts: &[ExprId], expect: Expect, at: At) -> Expr {
        let expected = match (expect, self.hint(expect).map(Ty::kind)) {
            (Expect::Type(_), Some(TyKind::Tuple(expected))) => expected,
            _ => &[],
        };
        let part = |(index, &part)| match expected.get(index) {
            Some(&ty) => self.coerced(part, ty),
            None => self.expr(part, Expect::Nothing),
        };
        let parts: Vec<_> = parts.iter().enumerate().map(part).collect();
        let ty = Ty::tuple(&parts.iter().map(|it| it.ty).collect::<Vec<_>>());
        at.expr(ExprKind::Tuple(parts), ty)
    }

    fn expected_element(&mut self, expect: Expect) -> Ty {
        self.hint(expect).and_then(Ty::element).unwrap_or_else(|| self.fresh())
    }

    fn array(&mut self, ids: &[ExprId], expect: Expect, at: At) -> Expr {
        let mut expected = self.expected_element(expect);
        // The first element must not decide the context's variable, since a later one may widen it.
        if ids.len() > 1 && expected.is_unknown() {
            expected = self.fresh();
        }
        let mut join = Join::new(expected, "the elements of an array must have one type");
        let mut elements = Vec::new();
        for &id in ids {
            let mut element = self.expr(id, Expect::Type(expected));
            self.join(&mut join, &mut element);
            elements.push(element);
        }
        let element =
            if ids.is_empty() { self.fresh() } else { self.joined(join, elements.iter_mut()) };
        at.expr(
            ExprKind::Array(elements),
            Ty::new(TyKind::Array(element, Ty::constant(ids.len() as u128))),
        )
    }

    fn repeat(&mut self, element: ExprId, length: &ConstArg, expect: Expect, at: At) -> Expr {
        let length = self.reader().constant(length, Ty::usize());
        let ty = self.expected_element(expect);
        let element = self.coerced(element, ty);
        if !matches!(element.kind, ExprKind::Const(..))
            && !matches!(length.kind(), TyKind::Const(0 | 1))
        {
            self.require_trait("copy", &[ty], element.span);
        }
        at.expr(ExprKind::Repeat(Box::new(element)), Ty::new(TyKind::Array(ty, length)))
    }

    fn reference(
        &mut self,
        mutability: Mutability,
        operand: ExprId,
        expect: Expect,
        at: At,
    ) -> Expr {
        let expect = match (expect, self.hint(expect).map(Ty::kind)) {
            (Expect::Type(_), Some(TyKind::Ref(_, _, target))) => self.behind_pointer(target),
            _ => Expect::Nothing,
        };
        let mut expr = self.expr(operand, expect);
        self.borrow(&mut expr, mutability, BorrowOrigin::Written);
        at.expr(expr.kind, expr.ty)
    }
}
