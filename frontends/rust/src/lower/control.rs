//! Blocks, conditionals, loops and matches.

use frontdoor_sdk::surface::{Arm, At, Expr, ExprKind as Surface, Name};

use super::Lowerer;
use super::pattern::{Taking, bindings};
use super::place::Place;
use super::scope::UNMATCHED;
use super::term::Terms;
use crate::hir::{LabelId, Mutability};
use crate::ty::Ty;
use crate::typed::{self, Block, ExprKind, Pat, PatKind, Stmt};

fn label(text: &str, id: LabelId) -> Name {
    Name::numbered(text, id.0)
}

impl Lowerer<'_, '_> {
    pub(super) fn rust_block(&mut self, block: &Block, ty: Ty) -> Expr {
        let at = self.at;
        let body = self.with_variables(|this| {
            block.stmts.iter().for_each(|statement| this.statement(statement));
            match &block.tail {
                Some(tail) => this.value(tail),
                None if ty.is_unit() => at.unit(),
                None => at.cast(at.unit()),
            }
        });
        block.label.into_iter().fold(body, |body, id| at.labelled(label("break", id), body))
    }

    fn statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Expr(expr) => {
                let effect = self.with_temporaries(|this| {
                    let (ty, value) = (this.concrete(expr.ty), this.value(expr));
                    if this.needs_drop(ty) {
                        return this.effects(|this| _ = this.temporary(ty, value));
                    }
                    value
                });
                self.emit(effect);
            }
            Stmt::Let { pat, init: None, .. } => {
                bindings(pat).iter().for_each(|binding| self.declare(binding.local, None));
            }
            Stmt::Let { span, pat, init: Some(init), otherwise, .. } => {
                let outer = std::mem::replace(&mut self.at, At(*span));
                self.let_scope(pat, init, |this| this.let_(pat, init, otherwise.as_ref()));
                self.at = outer;
            }
        }
    }

    /// Gives the `else` block, if it must wait for the temporaries to be dropped.
    fn let_(
        &mut self,
        pat: &Pat,
        init: &typed::Expr,
        otherwise: Option<&typed::Expr>,
    ) -> Option<Expr> {
        if let PatKind::Bind { local, by_ref: None, sub: None } = pat.kind {
            let value = self.value(init);
            self.declare(local, Some(value));
            return None;
        }
        let place = self.scrutinee(init, [pat]);
        let mut waiting = None;
        if let Some(otherwise) = otherwise {
            let (at, matches) = (self.at, self.test(pat, &place));
            let mut leave = at.cast(self.enclosed(otherwise));
            if self.frame.owners.has_temporaries() {
                waiting = Some(std::mem::replace(&mut leave, at.exit(UNMATCHED, at.bool(false))));
            }
            self.emit(at.if_(matches, at.unit(), leave));
        }
        self.bind(pat, &place, Taking::Own);
        waiting
    }

    fn scrutinee<'e>(
        &mut self,
        expr: &typed::Expr,
        pats: impl IntoIterator<Item = &'e Pat>,
    ) -> Place {
        let borrows = pats.into_iter().flat_map(bindings).any(|binding| binding.by_ref);
        self.place(expr, if borrows { Mutability::Mut } else { Mutability::Not })
    }

    pub(super) fn conditional(
        &mut self,
        condition: &typed::Expr,
        then: &typed::Expr,
        otherwise: Option<&typed::Expr>,
    ) -> Expr {
        let at = self.at;
        let (condition, then) = match &condition.kind {
            ExprKind::Let(pat, scrutinee) => {
                let place = self.scrutinee(scrutinee, [&**pat]);
                let subject = self.subject(place, [&**pat]);
                let first = self.arm(&subject, pat, None, then);
                let otherwise = otherwise.map_or(at.unit(), |it| self.enclosed(it));
                return at.switch(subject.value, vec![first, Arm::new(at.wildcard(), otherwise)]);
            }
            _ => (self.enclosed(condition), self.enclosed(then)),
        };
        at.if_(condition, then, otherwise.map_or(at.unit(), |it| self.enclosed(it)))
    }

    pub(super) fn match_(&mut self, scrutinee: &typed::Expr, arms: &[typed::Arm]) -> Expr {
        let pats = || arms.iter().map(|arm| &arm.pat);
        let place = self.scrutinee(scrutinee, pats());
        let subject = self.subject(place, pats());
        let mut cases = Vec::new();
        for typed::Arm { pat, guard, body } in arms {
            // A guard is tried again for each alternative that matches, with its own bindings.
            let alternatives = match &pat.kind {
                PatKind::Or(all) if guard.is_some() && !bindings(pat).is_empty() => &all[..],
                _ => std::slice::from_ref(pat),
            };
            cases
                .extend(alternatives.iter().map(|it| self.arm(&subject, it, guard.as_ref(), body)));
        }
        self.at.switch(subject.value, cases)
    }

    fn arm(
        &mut self,
        subject: &super::pattern::Subject,
        pat: &Pat,
        guard: Option<&typed::Expr>,
        body: &typed::Expr,
    ) -> Arm {
        let (pattern, mut conditions) = self.subject_pattern(subject, pat);
        conditions.extend(guard.map(|guard| {
            self.block(|this| {
                this.bind_subject(subject, pat, Taking::Peek);
                this.enclosed(guard)
            })
        }));
        let body = self.with_variables(|this| {
            this.bind_subject(subject, pat, Taking::Own);
            this.enclosed(body)
        });
        Arm { pattern, guard: (!conditions.is_empty()).then(|| self.at.all(conditions)), body }
    }

    pub(super) fn loop_(&mut self, id: LabelId, body: &typed::Expr) -> Expr {
        let at = self.at;
        let turn = self.effects(|this| {
            let body = this.enclosed(body);
            this.emit(body);
        });
        let turn = at.labelled(label("continue", id), turn);
        at.labelled(label("break", id), at.expr(Surface::Loop(turn.into())))
    }

    pub(super) fn break_(&mut self, id: LabelId, value: Option<&typed::Expr>) -> Expr {
        self.leave(label("break", id), value)
    }

    pub(super) fn continue_(&mut self, id: LabelId) -> Expr {
        self.leave(label("continue", id), None)
    }

    pub(super) fn return_(&mut self, value: Option<&typed::Expr>) -> Expr {
        self.frame.has_return = true;
        self.leave("return".into(), value)
    }

    fn leave(&mut self, label: Name, value: Option<&typed::Expr>) -> Expr {
        let value = value.map_or(self.at.unit(), |value| self.value(value));
        self.at.exit(label, value)
    }
}
