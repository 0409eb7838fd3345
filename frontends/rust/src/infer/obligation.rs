//! The goals that a body has yet to prove.

use frontdoor_sdk::surface::Span;

use super::{Inference, report};
use crate::hir::DefId;
use crate::traits::Answer;
use crate::ty::{Args, Clause, Flags, Fold, TraitRef, Ty, TyKind, Variable};

#[derive(Default)]
pub(super) struct Obligations {
    pub pending: Vec<Obligation>,
    /// How many are at the front of the list and have been tried, and how much was known then.
    tried: (usize, usize),
}

pub(super) struct Obligation {
    pub goal: Clause,
    /// The goal that the program asked for, of which this may be a condition.
    pub root: Clause,
    pub span: Span,
    /// It is worth trying again only once one of these is bound. It is empty before the first try.
    watched: Vec<Variable>,
}

impl Inference<'_> {
    /// Adds a normalised goal.
    pub(super) fn require(&mut self, goal: Clause, span: Span) {
        self.obligations.pending.push(Obligation { goal, root: goal, span, watched: Vec::new() });
    }

    pub(super) fn require_trait(&mut self, lang: &str, types: &[Ty], span: Span) {
        self.require(Clause::Trait(TraitRef::new(self.cx.lang(lang), types)), span);
    }

    pub(super) fn may_implement(&mut self, lang: &str, types: &[Ty]) -> bool {
        self.solver.evaluate(Clause::Trait(TraitRef::new(self.cx.lang(lang), types))) != Answer::No
    }

    /// Requires a definition's bounds. One is blamed on an argument if only that has its subject.
    pub(super) fn require_bounds(&mut self, def: DefId, args: Args, span: Span, inputs: &[Span]) {
        let declared = if inputs.is_empty() { &[] } else { self.cx.signature(def).inputs };
        for condition in self.cx.conditions(def) {
            let subject = match condition {
                Clause::Trait(TraitRef { args, .. }) | Clause::Projection(_, args, _) => {
                    args.types[0]
                }
                _ => continue,
            };
            let mut carriers = declared.iter().zip(inputs).filter(|(input, _)| {
                let mut mentions = false;
                input.walk(&mut |ty| mentions |= ty == subject);
                mentions
            });
            let span = match (carriers.next(), carriers.next()) {
                (Some((_, &only)), None) => only,
                _ => span,
            };
            let goal = self.normalize(condition.subst(args), span);
            self.require(goal, span);
        }
    }

    pub(super) fn normalize<T: Fold>(&mut self, value: T, span: Span) -> T {
        let mut goals = Vec::new();
        let value = self.solver.normalize(value, &mut goals);
        goals.into_iter().for_each(|goal| self.require(goal, span));
        value
    }

    /// Works on the pending goals until nothing more is learnt, and says whether anything was.
    pub(super) fn settle(&mut self) -> bool {
        let start = self.solver.table.progress();
        for round in 0.. {
            let (tried, progress) = self.obligations.tried;
            let before = self.solver.table.progress();
            let first = if progress == before { tried } else { 0 };
            if first == self.obligations.pending.len() {
                break;
            }
            for obligation in self.obligations.pending.split_off(first) {
                let table = &self.solver.table;
                let watched = &obligation.watched;
                if watched.is_empty() || watched.iter().any(|&it| table.is_bound(it)) {
                    self.attempt(obligation, round);
                } else {
                    self.obligations.pending.push(obligation);
                }
            }
            self.obligations.tried = (self.obligations.pending.len(), before);
        }
        self.solver.table.progress() != start
    }

    fn attempt(&mut self, Obligation { goal, root, span, .. }: Obligation, round: u32) {
        /// Goals can go on deciding variables that make new goals.
        const MOST_ROUNDS: u32 = 10_000;
        let mut waiting = Vec::new();
        let outcome = match round {
            ..MOST_ROUNDS => self.solver.prove(goal, &mut waiting),
            _ => Err(crate::traits::Failure::Overflow(root)),
        };
        for (closure, kind) in self.solver.closure_uses.drain(..) {
            let required = self.required_kinds.entry(closure).or_insert((kind, span));
            *required = std::cmp::min_by_key(*required, (kind, span), |it| it.0);
        }
        if let Err(failure) = outcome {
            report::unsatisfied(self.cx, &self.solver.table, failure, root, span);
            // What the goal would have decided must not be reported as unknown as well.
            if let Clause::Projection(_, _, ty) = goal {
                self.unify(ty, Ty::error());
            }
            return;
        }
        for goal in waiting {
            let mut watched = Vec::new();
            goal.fold(&mut |ty: Ty| {
                if ty.has(Flags::INFER) {
                    ty.walk(&mut |part| {
                        if let TyKind::Infer(variable) = part.kind() {
                            watched.push(variable);
                        }
                    });
                }
                ty
            });
            self.obligations.pending.push(Obligation { goal, root, span, watched });
        }
    }

    /// The pending goals about a variable.
    pub(super) fn goals_about(&self, variable: Ty) -> Vec<Clause> {
        let is_about = |goal: &Clause| match goal {
            Clause::Trait(TraitRef { args, .. }) | Clause::Projection(_, args, _) => {
                self.solver.table.shallow(args.types[0]) == variable
            }
            _ => false,
        };
        let goals = self.obligations.pending.iter().map(|it| it.goal);
        goals.filter(is_about).map(|goal| self.resolve(goal)).collect()
    }
}
