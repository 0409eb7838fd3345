//! Blocks, statements, branches and loops.

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::Span;

use super::coerce::Join;
use super::{At, Expect, Inference};
use crate::error::rustc;
use crate::hir::{self, DefKind, ExprId, LabelId, LoopSource, MatchSource, Mutability, PatId};
use crate::ty::Ty;
use crate::typed::{Arm, Block, Expr, ExprKind, Stmt};

/// A loop or a labelled block that is being read.
pub(super) struct Target {
    label: LabelId,
    ty: Ty,
    has_break: bool,
}

impl Inference<'_> {
    fn demanded(&mut self, expect: Expect) -> Ty {
        match expect {
            Expect::Type(ty) => ty,
            _ => self.fresh(),
        }
    }

    /// Reads the body of a loop or a block, and says whether anything breaks out of it.
    fn with_target<T>(
        &mut self,
        label: LabelId,
        ty: Ty,
        read: impl FnOnce(&mut Self) -> T,
    ) -> (T, bool) {
        self.targets.push(Target { label, ty, has_break: false });
        let result = read(self);
        (result, self.targets.pop().is_some_and(|it| it.has_break))
    }

    pub(super) fn block(&mut self, id: ExprId, block: &hir::Block, expect: Expect) -> Expr {
        let (at, label) = (self.at(id), block.label);
        let demanded = self.demanded(expect);
        let read = |this: &mut Self| {
            let stmts: Vec<_> = block.stmts.iter().map(|it| this.stmt(it)).collect();
            let tail = block.tail.map(|tail| {
                let mut tail = this.expr(tail, expect);
                this.coerce(&mut tail, demanded);
                Box::new(tail)
            });
            (stmts, tail)
        };
        let ((stmts, tail), has_break) = match label {
            Some(label) => self.with_target(label, demanded, read),
            None => (read(self), false),
        };
        if tail.is_none() && !self.diverges && !self.unify(demanded, Ty::unit()) {
            self.missing_value(id, demanded, stmts.last());
        }
        let ty = if tail.is_none() && self.diverges && !has_break { Ty::never() } else { demanded };
        self.diverges &= !has_break;
        at.expr(ExprKind::Block(Block { label, stmts, tail }), ty)
    }

    fn missing_value(&mut self, block: ExprId, expected: Ty, last: Option<&Stmt>) {
        let span = match &self.cx.program[self.owner].kind {
            DefKind::Function(function) if block == self.hir.value => function.output.span,
            _ => self.hir[block].span,
        };
        match last {
            Some(Stmt::Expr(last))
                if !self.resolve(last.ty).is_unknown()
                    && self.solver.probe(|it| it.table.unify(last.ty, expected)) =>
            {
                let message =
                    format!("mismatched types: expected `{}`, found `()`", self.show(expected));
                let error = rustc("E0308", Code::MISMATCH, span, message);
                self.cx.report(
                    error.label(last.span, "remove the semicolon after this to give its value"),
                );
            }
            _ => self.mismatch(expected, Ty::unit(), span),
        }
    }

    fn stmt(&mut self, stmt: &hir::Stmt) -> Stmt {
        match *stmt {
            hir::Stmt::Expr { expr, semicolon: true } => {
                Stmt::Expr(self.expr(expr, Expect::Nothing))
            }
            hir::Stmt::Expr { expr, .. } => Stmt::Expr(self.coerced(expr, Ty::unit())),
            hir::Stmt::Let { span, pat, ref ty, init, otherwise } => {
                self.let_(span, pat, ty.as_ref(), init, otherwise)
            }
        }
    }

    fn let_(
        &mut self,
        span: Span,
        pat: PatId,
        annotation: Option<&hir::Type>,
        init: Option<ExprId>,
        otherwise: Option<ExprId>,
    ) -> Stmt {
        let annotation = annotation.map(|it| self.annotation(it));
        let ty = annotation.map_or_else(|| self.fresh(), |(_, ty)| ty);
        // A `ref` must borrow the place itself, and not a converted copy.
        let init = init.map(|init| match self.written_borrow(pat) {
            None => self.coerced(init, ty),
            Some(_) => {
                let init = self.scrutinee(init, std::iter::once(pat));
                self.demand(ty, init.ty, init.span);
                init
            }
        });
        let pat = self.pattern(pat, ty);
        let otherwise = otherwise.map(|block| {
            let earlier = self.diverges;
            let mut block = self.expr(block, Expect::Nothing);
            if !self.try_coerce(&mut block, Ty::never(), crate::typed::BorrowOrigin::Implicit) {
                self.error(
                    "E0308",
                    Code::MISMATCH,
                    block.span,
                    "the `else` of a `let` must not finish",
                );
            }
            self.diverges = earlier;
            block
        });
        Stmt::Let { span, pat, written: annotation.map(|(written, _)| written), init, otherwise }
    }

    pub(super) fn scrutinee(&mut self, id: ExprId, pats: impl Iterator<Item = PatId>) -> Expr {
        let mut value = self.expr(id, Expect::Nothing);
        match pats.map(|pat| self.written_borrow(pat)).max() {
            Some(Some(Mutability::Mut)) => self.make_mutable(&mut value),
            Some(None) if self.resolve(value.ty).is_never() => {
                let ty = self.fresh();
                self.coerce(&mut value, ty);
            }
            _ => {}
        }
        value
    }

    /// One branch must not decide a variable that the next is then expected to have.
    fn for_branches(&mut self, expect: Expect) -> Expect {
        match expect {
            Expect::Type(ty) if self.known(ty).is_unknown() => Expect::Nothing,
            _ => expect,
        }
    }

    pub(super) fn if_(
        &mut self,
        condition: ExprId,
        then: ExprId,
        otherwise: Option<ExprId>,
        expect: Expect,
        at: At,
    ) -> Expr {
        let condition = Box::new(self.coerced(condition, Ty::bool()));
        let earlier = std::mem::take(&mut self.diverges);
        let expect = self.for_branches(expect);
        let mut then = self.expr(then, expect);
        let then_diverges = std::mem::take(&mut self.diverges);
        let mut otherwise = otherwise.map(|it| self.expr(it, expect));
        self.diverges = earlier || then_diverges && self.diverges;

        let mut join = Join::new(self.demanded(expect), "`if` and `else` have different types");
        self.join(&mut join, &mut then);
        match &mut otherwise {
            Some(otherwise) => self.join(&mut join, otherwise),
            None if self.unify(join.ty, Ty::unit()) => {}
            None => {
                let message = format!("this `if` has no `else` to give a `{}`", self.show(join.ty));
                self.error("E0317", Code::MISMATCH, at.span, message);
            }
        }
        let ty = self.joined(join, [&mut then].into_iter().chain(&mut otherwise));
        at.expr(ExprKind::If(condition, Box::new(then), otherwise.map(Box::new)), ty)
    }

    pub(super) fn match_(
        &mut self,
        scrutinee: ExprId,
        written: &[hir::Arm],
        source: MatchSource,
        expect: Expect,
        at: At,
    ) -> Expr {
        let scrutinee = self.scrutinee(scrutinee, written.iter().map(|arm| arm.pat));
        let earlier = self.diverges;
        let pats: Vec<_> = written.iter().map(|arm| self.pattern(arm.pat, scrutinee.ty)).collect();
        let expect = self.for_branches(expect);
        let demanded = match self.demanded(expect) {
            ty if self.resolve(ty).is_unit() => self.fresh(),
            ty => ty,
        };
        let mut join = Join::new(demanded, "`match` arms have different types");
        let (mut arms, mut all_diverge) = (Vec::new(), true);
        for (pat, arm) in pats.into_iter().zip(written) {
            let guard = arm.guard.map(|guard| self.coerced(guard, Ty::bool()));
            self.diverges = false;
            let mut body = self.expr(arm.body, expect);
            all_diverge &= self.diverges;
            self.join(&mut join, &mut body);
            arms.push(Arm { pat, guard, body });
        }
        self.diverges = earlier || all_diverge;
        let ty = self.joined(join, arms.iter_mut().map(|arm| &mut arm.body));
        at.expr(ExprKind::Match(Box::new(scrutinee), arms, source), ty)
    }

    pub(super) fn loop_(
        &mut self,
        label: LabelId,
        body: ExprId,
        source: LoopSource,
        expect: Expect,
        at: At,
    ) -> Expr {
        let ty = if source == LoopSource::Loop { self.demanded(expect) } else { Ty::unit() };
        let (body, has_break) = self.with_target(label, ty, |this| this.coerced(body, Ty::unit()));
        self.diverges = false;
        at.expr(ExprKind::Loop(label, Box::new(body)), if has_break { ty } else { Ty::never() })
    }

    pub(super) fn break_(&mut self, label: LabelId, value: Option<ExprId>, at: At) -> Expr {
        let Some(target) = self.targets.iter_mut().rfind(|it| it.label == label) else {
            return at.error();
        };
        target.has_break = true;
        let ty = target.ty;
        if value.is_none() {
            self.demand(ty, Ty::unit(), at.span);
        }
        at.expr(ExprKind::Break(label, value.map(|it| Box::new(self.coerced(it, ty)))), Ty::never())
    }

    pub(super) fn return_(&mut self, value: Option<ExprId>, at: At) -> Expr {
        let Some(ty) = self.result else {
            self.error("E0572", Code::DISTANT_EXIT, at.span, "`return` outside a function");
            return at.error();
        };
        if value.is_none() && !self.unify(ty, Ty::unit()) {
            let message = format!("`return` needs a value of type `{}`", self.show(ty));
            self.error("E0069", Code::MISMATCH, at.span, message);
        }
        at.expr(ExprKind::Return(value.map(|it| Box::new(self.coerced(it, ty)))), Ty::never())
    }
}
