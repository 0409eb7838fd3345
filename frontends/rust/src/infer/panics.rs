//! Operations on known numbers that are certain to panic, which rustc refuses to compile.
//!
//! Only the code that a function runs before it first branches is looked at, since rustc spares
//! whatever it can prove unreachable.

use frontdoor_sdk::{Code, Diagnostic};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::hir::{BinaryOp, DefId, LocalId};
use crate::ty::{Context, TyKind, Value};
use crate::typed::{Body, Expr, ExprKind, Literal, PatKind, Stmt};

pub(super) fn check(cx: &Context, def: DefId, body: &Body) {
    if cx.is_function(def) {
        let mut borrowed = FxHashSet::default();
        find_borrowed(&body.value, false, &mut borrowed);
        Folding { cx, def, body, borrowed, known: FxHashMap::default(), is_reached: true }
            .expr(&body.value);
    }
}

/// rustc does not follow the value of a variable that is ever borrowed or captured.
fn find_borrowed(expr: &Expr, is_borrowed: bool, all: &mut FxHashSet<LocalId>) {
    match expr.kind {
        ExprKind::Local(local) if is_borrowed => _ = all.insert(local),
        ExprKind::Closure(_) => expr.for_each_child(|it| find_borrowed(it, true, all)),
        ExprKind::Borrow { ref place, .. } if let ExprKind::Local(local) = place.kind => {
            _ = all.insert(local)
        }
        _ => expr.for_each_child(|it| find_borrowed(it, is_borrowed, all)),
    }
}

struct Folding<'a> {
    cx: &'a Context<'a>,
    def: DefId,
    body: &'a Body,
    borrowed: FxHashSet<LocalId>,
    known: FxHashMap<LocalId, u128>,
    is_reached: bool,
}

impl Folding<'_> {
    /// The value of an integer expression, if it is known.
    fn expr(&mut self, expr: &Expr) -> Option<u128> {
        use ExprKind::*;
        match &expr.kind {
            _ if !self.is_reached => {}
            Literal(self::Literal::Int(bits)) => return Some(*bits),
            Local(local) => return self.known.get(local).copied(),
            Const(def, args) if args.types.is_empty() && expr.ty.is_integral() => {
                return self.cx.body(*def).and_then(|body| match body.value.kind {
                    Literal(self::Literal::Int(bits)) => Some(bits),
                    _ => None,
                });
            }
            Closure(_) => {}
            If(..) | Loop(..) | Binary(BinaryOp::And | BinaryOp::Or, ..) => self.is_reached = false,
            Match(scrutinee, arms, _) if arms.len() != 1 => {
                self.expr(scrutinee);
                self.is_reached = false;
            }
            Binary(op, left, right) => {
                let (a, b) = (self.expr(left), self.expr(right)?);
                let divides_by_zero = b == 0 && matches!(op, BinaryOp::Div | BinaryOp::Rem);
                let a = a.or(divides_by_zero.then_some(1))?;
                match Value::binary(*op, left.ty, Value::Bits(a), Value::Bits(b)) {
                    Ok(Value::Bits(bits)) => return Some(bits),
                    Ok(_) => {}
                    Err(reason) if divides_by_zero => {
                        self.report("unconditional_panic", expr, reason)
                    }
                    Err(reason) => self.report("arithmetic_overflow", expr, reason),
                }
            }
            Index(base, index) => {
                self.expr(base);
                if let (Some(index), TyKind::Array(_, length)) = (self.expr(index), base.ty.kind())
                    && matches!(length.kind(), TyKind::Const(length) if index >= length)
                {
                    self.report("unconditional_panic", expr, "the index is out of bounds");
                }
            }
            Block(block) => {
                block.stmts.iter().for_each(|stmt| self.stmt(stmt));
                return self.expr(block.tail.as_ref()?).filter(|_| block.label.is_none());
            }
            _ => expr.for_each_child(|child| _ = self.expr(child)),
        }
        self.is_reached &= !expr.ty.is_never();
        None
    }

    fn stmt(&mut self, stmt: &Stmt) {
        match stmt {
            Stmt::Let { pat, init: Some(init), otherwise, .. } => {
                if let (Some(bits), &PatKind::Bind { local, by_ref: None, .. }) =
                    (self.expr(init), &pat.kind)
                    && !self.body.locals[local.0 as usize].mutable
                    && !self.borrowed.contains(&local)
                {
                    self.known.insert(local, bits);
                }
                self.is_reached &= otherwise.is_none();
            }
            Stmt::Let { .. } => {}
            Stmt::Expr(expr) => _ = self.expr(expr),
        }
    }

    fn report(&self, lint: &str, expr: &Expr, reason: &str) {
        let error =
            Diagnostic::error(Code::REJECTED, expr.span, format!("this will panic: {reason}"));
        self.cx.lint(self.def, lint, error);
    }
}
