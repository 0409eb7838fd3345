//! Paths through the operator: how they branch, meet, loop and end.

use std::collections::BTreeMap;

use frontdoor_surface::Primitive;

use super::value::{CellId, Contents, Value};
use super::{Compiler, Ended, Flow};
use crate::operator::{Block, BlockId, Exit, Expression, Operand, Register, Trap, TrapId};
use crate::reason::{Reason, Refusal};

/// A loop whose variables still change form after this many passes is building a structure.
const MAX_PASSES: usize = 8;

/// Where code is being written, and what the cells hold there.
#[derive(Clone)]
pub(super) struct Path {
    pub(super) block: BlockId,
    pub(super) cells: BTreeMap<CellId, Contents>,
}

impl Path {
    pub(super) fn start() -> Self {
        Self { block: BlockId(0), cells: BTreeMap::new() }
    }
}

/// A jump, whose block stays open until every jump to its target is known.
#[derive(Clone)]
pub(super) struct Edge {
    pub(super) path: Path,
    pub(super) values: Vec<Value>,
}

/// A position among [`Compiler::targets`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Target(usize);

/// How much had been compiled at some moment.
pub(super) struct Mark {
    pub(super) blocks: usize,
    pub(super) registers: usize,
    pub(super) cells: usize,
    pub(super) traps: usize,
    edges: Vec<usize>,
}

impl Compiler<'_> {
    pub(super) fn register(&mut self) -> Register {
        self.registers += 1;
        Register::new(self.registers - 1)
    }

    pub(super) fn compute(&mut self, expression: Expression) -> Operand {
        let register = self.register();
        self.blocks[self.path.block.index()].steps.push((register, expression));
        Operand::Register(register)
    }

    pub(super) fn assign(&mut self, block: BlockId, register: Register, operand: Operand) {
        self.blocks[block.index()].steps.push((register, Expression::Copy(operand)));
    }

    pub(super) fn new_block(&mut self) -> BlockId {
        self.blocks.push(Block::default());
        BlockId::new(self.blocks.len() - 1)
    }

    pub(super) fn end(&mut self, exit: Exit) -> Ended {
        self.blocks[self.path.block.index()].exit = exit;
        Ended
    }

    /// Goes on in a new block, which the current one leads to.
    pub(super) fn move_on(&mut self) -> BlockId {
        let next = self.new_block();
        self.end(Exit::Jump(next));
        self.path.block = next;
        next
    }

    pub(super) fn trap(&mut self, trap: Trap) -> Ended {
        let trap = match trap {
            Trap::Fails | Trap::Wants(_) if self.speculating => return self.refuse(Reason::Lazy),
            Trap::Fails if self.catching => return self.refuse(Reason::Catches),
            trap => trap,
        };
        self.traps.push(trap);
        self.end(Exit::Trap(TrapId::new(self.traps.len() - 1)))
    }

    /// Sends the operation to the CPU if a lane gets here.
    pub(super) fn refuse(&mut self, reason: Reason) -> Ended {
        self.trap(Trap::Refuses(Refusal { reason, site: self.site }))
    }

    /// Sends the operation to the CPU whatever happens.
    pub(super) fn give_up(&mut self, reason: Reason) -> Ended {
        self.refusal.get_or_insert(Refusal { reason, site: self.site });
        self.work_left = 0;
        Ended
    }

    pub(super) fn spend(&mut self) -> Flow<()> {
        self.work_left =
            self.work_left.checked_sub(1).ok_or_else(|| self.give_up(Reason::Large))?;
        Ok(())
    }

    /// Compiles each way that a test can go. `arm` must end its path.
    pub(super) fn branch(
        &mut self,
        test: Operand,
        arm: &mut dyn FnMut(&mut Self, bool) -> Flow<()>,
    ) -> Flow<()> {
        if let Operand::Constant(value) = test {
            return arm(self, value != 0);
        }
        let (then, otherwise) = (self.new_block(), self.new_block());
        self.end(Exit::Branch(test, then, otherwise));
        let (cells, site) = (self.path.cells.clone(), self.site);
        self.path.block = then;
        _ = arm(self, true);
        (self.path, self.site) = (Path { block: otherwise, cells }, site);
        arm(self, false)
    }

    /// Compiles an arm for each key that a number may equal, by position, and then one for none.
    pub(super) fn switch(
        &mut self,
        number: Operand,
        keys: &[i64],
        arm: &mut dyn FnMut(&mut Self, usize) -> Flow<()>,
    ) -> Flow<()> {
        let Some((&key, others)) = keys.split_first() else { return arm(self, 0) };
        let test = self.calculate(Primitive::IntEq, &[number, Operand::Constant(key)]);
        self.branch(test, &mut |this, equal| match equal {
            true => arm(this, 0),
            false => this.switch(number, others, &mut |this, position| arm(this, position + 1)),
        })
    }

    /// The value of `arm` at whichever of some positions a number is known to give.
    pub(super) fn select(
        &mut self,
        number: Operand,
        positions: &[i64],
        arm: &mut dyn FnMut(&mut Self, usize) -> Flow<Value>,
    ) -> Flow<Value> {
        let Some((_, tested)) = positions.split_last() else { return Err(self.end(Exit::Dead)) };
        self.value_of(|this, target| {
            this.switch(number, tested, &mut |this, index| {
                let value = arm(this, positions[index] as usize)?;
                this.jump(target, vec![value])
            })
        })
    }

    /// Applies `each` to a value, or to each case of a choice. The program is well typed, so a case
    /// to which the operation does not apply has been ruled out by an earlier test.
    pub(super) fn split(
        &mut self,
        value: Value,
        applies: &dyn Fn(&Self, &Value) -> bool,
        each: &mut dyn FnMut(&mut Self, Value) -> Flow<Value>,
    ) -> Flow<Value> {
        let (which, cases) = match value {
            Value::Choice(which, cases) => (which, cases),
            _ if applies(self, &value) => return each(self, value),
            _ => return Err(self.end(Exit::Dead)),
        };
        let positions = (0..).zip(cases.iter()).filter(|(_, case)| applies(self, case));
        let positions: Vec<_> = positions.map(|(position, _)| position).collect();
        self.select(which, &positions, &mut |this, position| each(this, cases[position].clone()))
    }

    /// Goes on only if a test holds, and otherwise fails.
    pub(super) fn require(&mut self, test: Operand) -> Flow<()> {
        let check = |this: &mut Self, target| {
            this.branch(test, &mut |this, holds| match holds {
                true => this.jump(target, Vec::new()),
                false => Err(this.trap(Trap::Fails)),
            })
        };
        self.values_of(check).map(drop)
    }

    pub(super) fn jump(&mut self, Target(target): Target, values: Vec<Value>) -> Flow<()> {
        self.targets[target].push(Edge { path: self.path.clone(), values });
        Ok(())
    }

    /// Compiles code that ends all of its paths, and gives its jumps to a new target.
    pub(super) fn edges(&mut self, code: impl FnOnce(&mut Self, Target) -> Flow<()>) -> Vec<Edge> {
        self.targets.push(Vec::new());
        _ = code(self, Target(self.targets.len() - 1));
        self.targets.pop().expect("targets nest")
    }

    /// The same, but goes on from where those jumps meet, with what they bring.
    pub(super) fn values_of(
        &mut self,
        code: impl FnOnce(&mut Self, Target) -> Flow<()>,
    ) -> Flow<Vec<Value>> {
        let edges = self.edges(code);
        self.merge(edges)
    }

    pub(super) fn value_of(
        &mut self,
        code: impl FnOnce(&mut Self, Target) -> Flow<()>,
    ) -> Flow<Value> {
        Ok(self.values_of(code)?.remove(0))
    }

    pub(super) fn mark(&self) -> Mark {
        Mark {
            blocks: self.blocks.len(),
            registers: self.registers,
            cells: self.cells,
            traps: self.traps.len(),
            edges: self.targets.iter().map(Vec::len).collect(),
        }
    }

    pub(super) fn roll_back(&mut self, mark: &Mark) {
        self.blocks.truncate(mark.blocks);
        self.traps.truncate(mark.traps);
        self.targets.iter_mut().zip(&mark.edges).for_each(|(edges, &count)| edges.truncate(count));
    }

    /// Compiles a body that may jump back to its start.
    ///
    /// The first pass assumes that the values stay as they begin. Each later one assumes what the
    /// last found when it merged the way in with the ways back, until that is nothing new.
    pub(super) fn repeat(
        &mut self,
        first: Vec<Value>,
        body: &mut impl FnMut(&mut Self, Target, Vec<Value>) -> Flow<()>,
    ) -> Flow<()> {
        let (entry, mark) = (Edge { path: self.path.clone(), values: first }, self.mark());
        let mut assumed = entry.clone();
        for pass in 0..MAX_PASSES {
            self.path = Path { block: entry.path.block, cells: assumed.path.cells.clone() };
            let (way_in, head) = (self.move_on(), self.move_on());
            let mut edges = self.edges(|this, again| body(this, again, assumed.values.clone()));
            if pass == 0 && edges.is_empty() {
                return Ok(());
            }
            if self.speculating {
                self.roll_back(&mark);
                self.path = entry.path;
                return Err(self.refuse(Reason::Lazy));
            }
            edges.insert(0, entry.clone());
            edges[0].path.block = way_in;
            let values = self.merge(edges)?;
            let found = Edge { path: self.path.clone(), values };
            if self.carry(&assumed, &found, &mark) {
                self.end(Exit::Jump(head));
                return Ok(());
            }
            self.roll_back(&mark);
            assumed = found;
        }
        Err(self.give_up(Reason::Structure))
    }
}
