//! Which variables are still needed, and where.
//!
//! The answer must be exact along each path, or a dead variable would keep its object alive: a
//! loop over an endless stream must not hold the stream's head.

use std::collections::BTreeSet;
use std::ptr;

use frontdoor_core::ir::{Atom, Block, Function, Label, Op, Statement, Tail, Var};
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) type Live = BTreeSet<Var>;

/// What a join point or a loop needs from a jump to it.
#[derive(Default)]
pub(super) struct Needs {
    /// Its variables, with `None` for those that it never reads.
    pub(super) parameters: Vec<Option<Var>>,
    /// The variables from outside it.
    pub(super) free: Live,
}

impl Needs {
    fn new(parameters: impl Iterator<Item = Var>, mut live: Live) -> Self {
        let parameters = parameters.map(|var| live.take(&var)).collect();
        Self { parameters, free: live }
    }
}

#[derive(Default)]
pub(super) struct Liveness {
    /// By the variable that a statement binds: those that it mentions and nothing after it reads.
    dying: Vec<Vec<Var>>,
    entries: FxHashMap<*const Block, Live>,
    labels: FxHashMap<Label, Needs>,
    /// By the variable that a `Catch` binds: what its handler reads, that variable included.
    handlers: FxHashMap<Var, Live>,
    calling_loops: FxHashSet<Label>,
    calls: usize,
}

/// What the code around a block needs, whichever way the block goes.
#[derive(Clone, Copy)]
struct Around<'a> {
    handler: &'a Live,
    /// The free variables of the innermost loop, once they are known.
    repeated: &'a Live,
}

impl Liveness {
    pub(super) fn of(function: &Function) -> Self {
        let dying = vec![Vec::new(); function.variables.len()];
        let mut liveness = Self { dying, ..Self::default() };
        // The first pass finds what each loop reads, and the second keeps that alive all around it.
        let nothing = Live::new();
        for _ in 0..2 {
            liveness.entry(&function.body, Around { handler: &nothing, repeated: &nothing });
        }
        liveness
    }

    pub(super) fn dying(&self, bound: Var) -> &[Var] {
        &self.dying[bound.index()]
    }

    /// What is live on entry to the function's body, a branch or a loop's body.
    pub(super) fn before(&self, block: &Block) -> &Live {
        &self.entries[&ptr::from_ref(block)]
    }

    pub(super) fn needs(&self, label: Label) -> &Needs {
        &self.labels[&label]
    }

    pub(super) fn handler(&self, exception: Var) -> &Live {
        &self.handlers[&exception]
    }

    /// Whether the function makes a call that is not a tail call.
    pub(super) fn calls(&self) -> bool {
        self.calls > 0
    }

    pub(super) fn calls_in(&self, label: Label) -> bool {
        self.calling_loops.contains(&label)
    }

    fn entry(&mut self, block: &Block, around: Around) -> Live {
        let live = self.block(block, around);
        self.entries.insert(block, live.clone());
        live
    }

    fn block(&mut self, block: &Block, around: Around) -> Live {
        let mut live = self.tail(&block.tail, around);
        live.extend(around.handler);
        for statement in block.statements.iter().rev() {
            match statement {
                Statement::Let(var, op) => {
                    self.calls += usize::from(matches!(op, Op::Call(_)));
                    let mut dying = Vec::new();
                    match *op {
                        Op::Set(cell, _) if around.handler.contains(&cell) => {}
                        Op::Set(cell, _) if !live.remove(&cell) => dying.push(cell),
                        Op::Get(cell) if live.insert(cell) => dying.push(cell),
                        _ => {}
                    }
                    self.bind(*var, op.atoms(), dying, &mut live);
                }
                Statement::Mutable(var, value) => self.bind(*var, [*value], Vec::new(), &mut live),
                Statement::Join(label, parameters, body) => {
                    self.labels.insert(*label, Needs::new(parameters.iter().copied(), live));
                    live = self.block(body, around);
                }
                Statement::Catch(exception, body) => {
                    self.handlers.insert(*exception, live.clone());
                    live.remove(exception);
                    live = self.block(body, Around { handler: &live, ..around });
                }
            }
        }
        live
    }

    fn bind(
        &mut self,
        var: Var,
        operands: impl IntoIterator<Item = Atom>,
        mut dying: Vec<Var>,
        live: &mut Live,
    ) {
        if !live.remove(&var) {
            dying.push(var);
        }
        dying.extend(variables(operands).filter(|&operand| live.insert(operand)));
        self.dying[var.index()] = dying;
    }

    fn tail(&mut self, tail: &Tail, around: Around) -> Live {
        let mut live = Live::new();
        match tail {
            Tail::Jump(label, _) => {
                live.extend(self.labels.get(label).into_iter().flat_map(|needs| &needs.free));
            }
            Tail::Loop(label, bindings, body) => {
                let calls = self.calls;
                let mut repeated = around.repeated.clone();
                if let Some(needs) = self.labels.get_mut(label) {
                    needs.free.extend(around.repeated);
                    repeated.extend(&needs.free);
                }
                repeated.extend(self.entry(body, Around { repeated: &repeated, ..around }));
                let needs = Needs::new(bindings.iter().map(|&(var, _)| var), repeated);
                live.clone_from(&needs.free);
                self.labels.insert(*label, needs);
                if self.calls > calls {
                    self.calling_loops.insert(*label);
                }
            }
            _ => {
                for branch in tail.blocks() {
                    live.extend(self.entry(branch, around));
                }
            }
        }
        live.extend(variables(tail.atoms()));
        live
    }
}

fn variables(atoms: impl IntoIterator<Item = Atom>) -> impl Iterator<Item = Var> {
    atoms.into_iter().filter_map(|atom| match atom {
        Atom::Var(var) => Some(var),
        _ => None,
    })
}
