//! Proving goals, depth first. A goal that cannot be decided yet is handed back to wait.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::candidate::Selection;
use super::index::without_regions;
use super::{Env, Table};
use crate::hir::DefId;
use crate::ty::{Args, Clause, ClosureId, ClosureKind, Context, Flags, Fold, Sort, TraitRef, Ty};

/// rustc's own recursion limit.
const DEEPEST_GOAL: usize = 128;
/// The most goals that one question may lead to, since depth alone allows exponentially many.
const MOST_GOALS: u32 = 200_000;

pub(crate) struct Solver<'a> {
    pub(super) cx: &'a Context<'a>,
    pub(super) env: Env,
    pub(super) assumptions: Rc<[Clause]>,
    pub table: Table,
    /// The goals that have been proved or reduced to ones that wait, and the associated types that
    /// have been found. Without these, each adaptor would multiply the work on an iterator chain.
    pub(super) settled: IndexMap<Clause, Ty, FxBuildHasher>,
    /// The `Fn` traits that goals have needed closures to implement.
    pub closure_uses: Vec<(ClosureId, ClosureKind)>,
    /// The goals that the current one is a condition of.
    stack: Vec<Clause>,
    goals: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Answer {
    No,
    /// It depends on what variables turn out to be.
    Maybe,
    Yes,
}

/// The innermost reason that a goal does not hold.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Failure {
    Unimplemented(TraitRef),
    /// The associated type, what it was asked to be, and what it is.
    Unequal {
        projection: Ty,
        expected: Ty,
        found: Ty,
    },
    /// An `Fn` bound and a callable value have different inputs.
    Inputs {
        callee: Ty,
        expected: Ty,
        found: Ty,
    },
    Overflow(Clause),
}

impl<'a> Solver<'a> {
    pub(crate) fn new(cx: &'a Context<'a>, env: Env) -> Self {
        Self::assuming(cx, env, cx.assumptions(env))
    }

    pub(crate) fn assuming(cx: &'a Context<'a>, env: Env, assumptions: Rc<[Clause]>) -> Self {
        let (table, settled, closure_uses, stack) = Default::default();
        Self { cx, env, assumptions, table, settled, closure_uses, stack, goals: 0 }
    }

    /// The bounds that are in force, and all that they imply.
    pub(crate) fn assumptions(&self) -> &[Clause] {
        &self.assumptions
    }

    /// A variable for each parameter of a definition.
    pub(crate) fn fresh_args(&mut self, def: DefId) -> Args {
        let count = self.cx.generics(def).types.len();
        Args::of(&(0..count).map(|_| self.table.fresh(Sort::Any)).collect::<Vec<_>>())
    }

    /// Runs something, and takes back whatever it learnt.
    pub(crate) fn probe<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let (mark, settled, uses) =
            (self.table.mark(), self.settled.len(), self.closure_uses.len());
        let result = run(self);
        self.table.undo(mark);
        self.settled.truncate(settled);
        self.closure_uses.truncate(uses);
        result
    }

    /// Whether a goal can hold. Nothing is learnt from it.
    pub(crate) fn evaluate(&mut self, goal: Clause) -> Answer {
        self.probe(|this| this.answer(vec![goal]))
    }

    /// As `solve`, without the reasons.
    pub(crate) fn answer(&mut self, goals: Vec<Clause>) -> Answer {
        match self.solve(goals) {
            Ok(waiting) if waiting.is_empty() => Answer::Yes,
            Ok(_) => Answer::Maybe,
            Err(_) => Answer::No,
        }
    }

    /// Works on normalised goals until nothing more is learnt, and gives those that must wait.
    pub(crate) fn solve(&mut self, mut goals: Vec<Clause>) -> Result<Vec<Clause>, Failure> {
        for _ in 0..DEEPEST_GOAL {
            let (before, mut waiting) = (self.table.progress(), Vec::new());
            goals.into_iter().try_for_each(|goal| self.prove(goal, &mut waiting))?;
            if waiting.is_empty() || self.table.progress() == before {
                return Ok(waiting);
            }
            goals = waiting;
        }
        Err(Failure::Overflow(goals[0]))
    }

    /// Works on a normalised goal once, and adds to `waiting` the parts that cannot be decided.
    pub(crate) fn prove(&mut self, goal: Clause, waiting: &mut Vec<Clause>) -> Result<(), Failure> {
        let goal = self.table.resolve(goal);
        match goal {
            Clause::Trait(it) => self.prove_trait(it, waiting),
            Clause::Projection(item, args, ty) => self.prove_projection(item, args, ty, waiting),
            Clause::TypeOutlives(..) | Clause::RegionOutlives(..) => Ok(()),
        }
    }

    fn prove_trait(&mut self, goal: TraitRef, waiting: &mut Vec<Clause>) -> Result<(), Failure> {
        let clause = Clause::Trait(goal);
        let is_shared = !goal.has(Flags::INFER | Flags::CLOSURE);
        if goal.has(Flags::ERROR)
            || is_shared && self.cx.traits.proved.peek((self.env, goal)).is_some()
            || self.settled.contains_key(&clause)
        {
            return Ok(());
        }
        if self.stack.contains(&clause) {
            // A recursive type has an auto trait if the rest of it does.
            let is_auto = self.cx.is_auto_trait(goal.def);
            return if is_auto { Ok(()) } else { Err(Failure::Unimplemented(goal)) };
        }
        let already_waiting = waiting.len();
        let is_reduced = self.nested(clause, |this| {
            let candidate = match this.select(goal) {
                Selection::One(candidate) => candidate,
                Selection::None => return Err(Failure::Unimplemented(goal)),
                Selection::Undecided => {
                    waiting.push(clause);
                    return Ok(false);
                }
            };
            let (_, conditions) = this.confirm(goal, candidate)?;
            conditions.into_iter().try_for_each(|it| this.prove_unnormalized(it, waiting))?;
            Ok(true)
        })?;
        if is_shared && waiting.len() == already_waiting && self.is_ordinary() {
            self.cx.traits.proved.set((self.env, goal), ());
        } else if is_reduced {
            self.settled.insert(self.table.resolve(clause), Ty::unit());
        }
        Ok(())
    }

    /// Whether the assumptions are those of the environment, so that answers can be shared.
    fn is_ordinary(&self) -> bool {
        self.cx
            .traits
            .assumptions
            .peek(self.env)
            .is_some_and(|it| Rc::ptr_eq(&it, &self.assumptions))
    }

    pub(super) fn prove_unnormalized(
        &mut self,
        goal: Clause,
        waiting: &mut Vec<Clause>,
    ) -> Result<(), Failure> {
        let mut goals = Vec::new();
        let goal = self.normalize(goal, &mut goals);
        goals.into_iter().chain([goal]).try_for_each(|it| self.prove(it, waiting))
    }

    /// Works on the conditions of `goal`, unless that has gone on too long.
    pub(super) fn nested<T>(
        &mut self,
        goal: Clause,
        run: impl FnOnce(&mut Self) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        self.goals = if self.stack.is_empty() { 0 } else { self.goals + 1 };
        if self.stack.len() == DEEPEST_GOAL || self.goals > MOST_GOALS {
            return Err(Failure::Overflow(self.stack[0]));
        }
        self.stack.push(goal);
        let result = run(self);
        self.stack.pop();
        result
    }
}

impl Context<'_> {
    fn assumptions(&self, env: Env) -> Rc<[Clause]> {
        self.traits.assumptions.get(env, || match env {
            Env::Of(def) | Env::Revealed(Some(def)) => self.assume(env, &self.predicates(def)),
            Env::Revealed(None) => Rc::default(),
        })
    }

    /// What follows from some clauses, with each normalised by means of the others.
    pub(crate) fn assume(&self, env: Env, clauses: &[Clause]) -> Rc<[Clause]> {
        let raw: Rc<[Clause]> = self.elaborate(&without_regions(clauses)).into();
        let mut all = Vec::new();
        let mut solver = Solver::assuming(self, env, raw.clone());
        for &clause in raw.iter() {
            let normal = solver.normalize_fully(clause).unwrap_or(clause);
            if !all.contains(&normal) {
                all.push(normal);
            }
        }
        all.into()
    }
}
