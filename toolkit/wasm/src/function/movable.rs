//! Which variables may point into the heap. The others need neither a root nor a barrier.

use frontdoor_core::ir::{Atom, Block, Function, Label, Op, Repr, Statement, Tail, Var};
use frontdoor_surface::{Primitive, PrimitiveType};
use rustc_hash::FxHashMap;

pub(super) struct Movable {
    movable: Vec<bool>,
    /// The variables that the code so far has shown to be immediates, latest last.
    learnt: Vec<Var>,
}

impl Movable {
    pub(super) fn of(function: &Function) -> Self {
        let count = function.variables.len();
        let mut flow = Flow {
            sources: function.inputs().collect(),
            copies: vec![Vec::new(); count],
            opaque: vec![false; count],
            labels: FxHashMap::default(),
        };
        flow.block(&function.body);
        let mut movable = vec![false; count];
        while let Some(var) = flow.sources.pop() {
            let is_word = function.variables[var.index()] == Repr::Word;
            if is_word && flow.opaque[var.index()] && !movable[var.index()] {
                movable[var.index()] = true;
                flow.sources.extend(&flow.copies[var.index()]);
            }
        }
        Self { movable, learnt: Vec::new() }
    }

    pub(super) fn contains(&self, atom: Atom) -> bool {
        matches!(atom, Atom::Var(var) if self.movable[var.index()])
    }

    /// Notes the operands that a primitive shows to be immediates.
    pub(super) fn learn_from(&mut self, primitive: Primitive, operands: &[Atom]) {
        for (at, &operand) in operands.iter().enumerate() {
            if let Atom::Var(var) = operand
                && needs_immediate(primitive, at)
                && std::mem::take(&mut self.movable[var.index()])
            {
                self.learnt.push(var);
            }
        }
    }

    pub(super) fn mark(&self) -> usize {
        self.learnt.len()
    }

    /// Forgets what was learnt after a mark, since other paths did not pass that way.
    pub(super) fn forget(&mut self, mark: usize) {
        for var in self.learnt.drain(mark..) {
            self.movable[var.index()] = true;
        }
    }
}

/// Whether a primitive's operand must be an immediate. Equality is exact on any words.
fn needs_immediate(primitive: Primitive, operand: usize) -> bool {
    primitive.operands()[operand] == PrimitiveType::Int && primitive != Primitive::IntEq
}

/// How values travel between variables.
struct Flow {
    /// The variables that may be given a pointer from elsewhere.
    sources: Vec<Var>,
    /// For each variable, those that its value is copied to.
    copies: Vec<Vec<Var>>,
    /// Whether each variable has any use that does not show it to be an immediate.
    opaque: Vec<bool>,
    labels: FxHashMap<Label, Vec<Var>>,
}

impl Flow {
    fn copy(&mut self, from: Atom, to: Var) {
        if let Atom::Var(from) = from {
            self.copies[from.index()].push(to);
            self.opaque[from.index()] = true;
        }
    }

    fn use_opaquely(&mut self, atoms: impl Iterator<Item = Atom>) {
        for atom in atoms {
            if let Atom::Var(var) = atom {
                self.opaque[var.index()] = true;
            }
        }
    }

    fn block(&mut self, block: &Block) {
        for statement in &block.statements {
            match statement {
                Statement::Let(var, op) => self.op(*var, op),
                Statement::Mutable(var, value) => self.copy(*value, *var),
                Statement::Join(label, parameters, body) => {
                    self.labels.insert(*label, parameters.clone());
                    self.block(body);
                }
                Statement::Catch(exception, body) => {
                    self.sources.push(*exception);
                    self.block(body);
                }
            }
        }
        match &block.tail {
            Tail::Jump(label, values) => {
                for (&value, var) in values.iter().zip(self.labels[label].clone()) {
                    self.copy(value, var);
                }
            }
            Tail::Loop(label, bindings, _) => {
                self.labels.insert(*label, bindings.iter().map(|&(var, _)| var).collect());
                bindings.iter().for_each(|&(var, value)| self.copy(value, var));
            }
            Tail::If(..) => {}
            tail => self.use_opaquely(tail.atoms()),
        }
        block.tail.blocks().for_each(|block| self.block(block));
    }

    fn op(&mut self, var: Var, op: &Op) {
        use PrimitiveType::{Bool, Int, Unit};
        match op {
            Op::Primitive(primitive, operands, _) => {
                let others = (0..operands.len()).filter(|&at| !needs_immediate(*primitive, at));
                self.use_opaquely(others.map(|at| operands[at]));
            }
            _ => self.use_opaquely(op.atoms()),
        }
        match *op {
            Op::Primitive(primitive, ..) if matches!(primitive.result(), Unit | Bool | Int) => {}
            Op::Store(..) | Op::StoreAt(_) | Op::SetGlobal(..) | Op::SetSite(_) => {}
            Op::Get(cell) => self.copy(Atom::Var(cell), var),
            Op::Set(cell, value) => self.copy(value, cell),
            _ => self.sources.push(var),
        }
    }
}
