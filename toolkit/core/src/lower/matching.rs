//! Matches: each arm is written once, as a join point that the decision trees jump to.

use frontdoor_surface::{Evaluation, Fault, Span};

use super::Lowerer;
use super::analysis::strict_binders;
use super::control::Destination;
use super::decision::{Row, Subject};
use crate::ir::{Atom, Block, Builder, Label, Statement, Tail};
use crate::tree::binders;
use crate::typed::{Arm, ExprId, PatternId, PatternKind};

impl Lowerer<'_> {
    pub(super) fn match_(
        &mut self,
        scrutinee: ExprId,
        arms: &[Arm],
        span: Span,
        destination: Destination,
    ) -> Tail {
        let module = self.module();
        let needs_value = |arm: &Arm| {
            !matches!(module[arm.pattern].kind, PatternKind::Wildcard | PatternKind::Bind(_))
        };
        let lazy =
            module.profile.evaluation == Evaluation::Lazy && !arms.first().is_none_or(needs_value);
        let scrutinee = if lazy { self.suspend(scrutinee) } else { self.value(scrutinee) };
        self.arms(scrutinee, lazy, arms, destination);
        self.fault(Fault::MatchFailure, span)
    }

    /// Leaves by the first arm that matches, or goes on if none does.
    ///
    /// A guard ends a tree: when it fails, a new tree takes the arms after it. So no guard is
    /// copied, and none can make what an earlier test found out of date.
    pub(super) fn arms(
        &mut self,
        atom: Atom,
        may_be_thunk: bool,
        arms: &[Arm],
        destination: Destination,
    ) {
        let subject = Subject { atom, may_be_thunk };
        for arms in arms.split_inclusive(|arm| arm.guard.is_some()) {
            self.join(0, |this, unmatched| {
                let labels: Vec<_> = arms.iter().map(|_| this.label()).collect();
                let module = this.module();
                let rows = arms.iter().zip(&labels);
                let rows = rows.map(|(arm, &label)| Row::new(module, subject, arm.pattern, label));
                let mut code = this.block(|this| this.decide(rows.collect(), unmatched));
                for (arm, label) in arms.iter().zip(labels) {
                    code = this.block(|this| {
                        this.receive(label, code, arm.pattern);
                        if let Some(guard) = arm.guard {
                            let holds = this.value(guard);
                            this.require(holds, true, |_| Tail::Jump(unmatched, Vec::new()));
                        }
                        this.tail(arm.body, destination)
                    });
                }
                this.inline(code)
            });
        }
    }

    /// Brings a pattern's variables into scope, or faults.
    pub(super) fn destructure(
        &mut self,
        pattern: PatternId,
        atom: Atom,
        may_be_thunk: bool,
        span: Span,
    ) {
        let module = self.module();
        match module[pattern].kind {
            PatternKind::Wildcard => {}
            PatternKind::Bind(binder) => self.introduce(binder, atom, may_be_thunk),
            _ => {
                let matched = self.label();
                let row = Row::new(module, Subject { atom, may_be_thunk }, pattern, matched);
                let code = self.block(|this| {
                    this.join(0, |this, unmatched| this.decide(vec![row], unmatched));
                    this.fault(Fault::MatchFailure, span)
                });
                self.receive(matched, code, pattern);
            }
        }
    }

    /// Emits `code`, whose jumps to `label` bring the words of a pattern's variables.
    fn receive(&mut self, label: Label, code: Block, pattern: PatternId) {
        let binders = binders(self.module(), pattern);
        let strict = strict_binders(self.program, self.module(), pattern);
        let variables = self.words(binders.len());
        self.push(Statement::Join(label, variables.clone(), code));
        for (&binder, var) in binders.iter().zip(variables) {
            self.introduce(binder, Atom::Var(var), self.schedule.lazy && !strict.contains(&binder));
        }
    }
}
