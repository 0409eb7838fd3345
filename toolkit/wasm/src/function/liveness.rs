//! Which variables are still needed, and where.
//!
//! The answer must be exact along each path, or a dead variable would keep its object alive: a
//! loop over an endless stream must not hold the stream's head.
//!
//! That costs time and space for each live variable at each branch. So where very many words are
//! live at once they are *pinned*: each has a slot for the whole function, and is in no set here.

use std::collections::BTreeSet;
use std::ptr;

use frontdoor_core::ir::{Atom, Block, Function, Label, Op, Repr, Statement, Tail, Var};
use rustc_hash::{FxHashMap, FxHashSet};

/// The most variables that may be live before the words among them are pinned.
const MAX_LIVE: usize = 128;

pub(super) type Live = BTreeSet<Var>;

/// What a join point or a loop needs from a jump to it.
#[derive(Default)]
pub(super) struct Needs {
    /// Its variables, with `None` for those that it never reads.
    pub(super) parameters: Vec<Option<Var>>,
    /// The variables from outside it.
    pub(super) free: Live,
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
    /// The slot of each pinned variable.
    pinned: FxHashMap<Var, u32>,
    reprs: Vec<Repr>,
    /// Whether this pass has found no loop to need more than was known.
    stable: bool,
}

impl Liveness {
    pub(super) fn of(function: &Function) -> Self {
        let mut pinned = FxHashMap::default();
        loop {
            let (known, reprs) = (pinned.len(), function.variables.clone());
            let dying = vec![Vec::new(); reprs.len()];
            let mut liveness = Self { dying, pinned, reprs, ..Self::default() };
            // Each pass carries what a loop reads one level further into the loops inside it.
            while !std::mem::replace(&mut liveness.stable, true) && liveness.pinned.len() == known {
                liveness.entry(&function.body, &Live::new());
            }
            // A variable that was pinned along the way is still in the sets made before then.
            if liveness.pinned.len() == known {
                return liveness;
            }
            pinned = liveness.pinned;
        }
    }

    pub(super) fn pinned_slot(&self, var: Var) -> Option<u32> {
        self.pinned.get(&var).copied()
    }

    pub(super) fn pinned_slots(&self) -> u32 {
        self.pinned.len() as u32
    }

    /// Whether a variable may be read where these are live.
    pub(super) fn is_in(&self, live: &Live, var: Var) -> bool {
        live.contains(&var) || self.pinned.contains_key(&var)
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

    /// Makes a variable live, and tells whether this is its last use.
    fn read(&self, var: Var, live: &mut Live) -> bool {
        !self.pinned.contains_key(&var) && live.insert(var)
    }

    /// Makes a variable dead, and tells whether its value is used.
    fn write(&self, var: Var, live: &mut Live) -> bool {
        live.remove(&var) || self.pinned.contains_key(&var)
    }

    fn needs_of(&self, parameters: impl Iterator<Item = Var>, mut live: Live) -> Needs {
        let parameters = parameters.map(|var| self.write(var, &mut live).then_some(var)).collect();
        Needs { parameters, free: live }
    }

    fn pin_if_crowded(&mut self, live: &mut Live) {
        if live.len() > MAX_LIVE {
            for var in live.extract_if(.., |var| self.reprs[var.index()] == Repr::Word) {
                let slot = self.pinned.len() as u32;
                self.pinned.entry(var).or_insert(slot);
            }
        }
    }

    fn entry(&mut self, block: &Block, handler: &Live) -> Live {
        let live = self.block(block, handler);
        self.entries.insert(block, live.clone());
        live
    }

    /// `handler` is what the enclosing handler reads, which is needed whichever way the block goes.
    fn block(&mut self, block: &Block, handler: &Live) -> Live {
        let mut live = self.tail(&block.tail, handler);
        live.extend(handler);
        self.pin_if_crowded(&mut live);
        for statement in block.statements.iter().rev() {
            match statement {
                Statement::Let(var, op) => {
                    self.calls += usize::from(matches!(op, Op::Call(_)));
                    let mut dying = Vec::new();
                    match *op {
                        Op::Set(cell, _) if handler.contains(&cell) => {}
                        Op::Set(cell, _) if !self.write(cell, &mut live) => dying.push(cell),
                        Op::Get(cell) if self.read(cell, &mut live) => dying.push(cell),
                        _ => {}
                    }
                    self.bind(*var, op.atoms(), dying, &mut live);
                }
                Statement::Mutable(var, value) => self.bind(*var, [*value], Vec::new(), &mut live),
                Statement::Join(label, parameters, body) => {
                    self.labels.insert(*label, self.needs_of(parameters.iter().copied(), live));
                    live = self.block(body, handler);
                }
                Statement::Catch(exception, body) => {
                    self.handlers.insert(*exception, live.clone());
                    live.remove(exception);
                    live = self.block(body, &live);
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
        if !self.write(var, live) {
            dying.push(var);
        }
        dying.extend(variables(operands).filter(|&operand| self.read(operand, live)));
        self.pin_if_crowded(live);
        self.dying[var.index()] = dying;
    }

    fn tail(&mut self, tail: &Tail, handler: &Live) -> Live {
        let mut live = Live::new();
        match tail {
            Tail::Jump(label, _) => {
                live.extend(self.labels.get(label).into_iter().flat_map(|needs| &needs.free));
            }
            Tail::Loop(label, bindings, body) => {
                let calls = self.calls;
                let entry = self.entry(body, handler);
                let needs = self.needs_of(bindings.iter().map(|&(var, _)| var), entry);
                self.stable &= self.labels.get(label).is_some_and(|known| known.free == needs.free);
                live.clone_from(&needs.free);
                self.labels.insert(*label, needs);
                if self.calls > calls {
                    self.calling_loops.insert(*label);
                }
            }
            _ => {
                for branch in tail.blocks() {
                    live.extend(self.entry(branch, handler));
                }
            }
        }
        for var in variables(tail.atoms()) {
            self.read(var, &mut live);
        }
        live
    }
}

fn variables(atoms: impl IntoIterator<Item = Atom>) -> impl Iterator<Item = Var> {
    atoms.into_iter().filter_map(|atom| match atom {
        Atom::Var(var) => Some(var),
        _ => None,
    })
}
