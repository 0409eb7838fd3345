//! Makes an operator of freshly compiled blocks. Whatever is unused goes, and the rest is numbered
//! in order, so that the same code always gives the same text.

use super::{Block, BlockId, CaptureId, Exit, Expression, Operand, Operator, Register};
use super::{TRAP_BITS, Table, TableId, Trap, TrapId};
use crate::element::Layout;
use crate::reason::Reason;

/// Zero stands for no trap.
const MAX_TRAPS: usize = (1 << TRAP_BITS) - 1;

/// Gives old rows new numbers as they are first met.
struct Renumbering {
    new: Vec<Option<usize>>,
    old: Vec<usize>,
}

impl Renumbering {
    fn new(rows: usize) -> Self {
        Self { new: vec![None; rows], old: Vec::new() }
    }

    fn number(&mut self, row: usize) -> usize {
        *self.new[row].get_or_insert_with(|| {
            self.old.push(row);
            self.old.len() - 1
        })
    }

    fn select<T: Clone>(&self, rows: &[T]) -> Vec<T> {
        self.old.iter().map(|&row| rows[row].clone()).collect()
    }
}

impl Operator {
    pub(crate) fn new(
        mut blocks: Vec<Block>,
        registers: usize,
        result: Layout,
        captured: &[i64],
        tables: &[Table],
        traps: &[Trap],
    ) -> Self {
        avoid_dead_ends(&mut blocks);
        let mut blocks = in_reverse_postorder(blocks);
        drop_unused_steps(&mut blocks, registers);

        let [mut registers, mut captures, mut used_tables] =
            [registers, captured.len(), tables.len()].map(Renumbering::new);
        let mut distinct = Vec::new();
        for block in &mut blocks {
            for (register, expression) in &mut block.steps {
                *register = Register::new(registers.number(register.index()));
                if let Expression::Load { table, .. } = expression {
                    *table = TableId::new(used_tables.number(table.index()));
                }
            }
            for operand in operands(block) {
                match operand {
                    Operand::Register(it) => *it = Register::new(registers.number(it.index())),
                    Operand::Captured(it) => *it = CaptureId::new(captures.number(it.index())),
                    Operand::Constant(_) => {}
                }
            }
            if let Exit::Trap(trap) = &mut block.exit {
                *trap = share_trap(&mut distinct, &traps[trap.index()]);
            }
        }
        Self {
            blocks,
            registers: registers.old.len(),
            result,
            captured: captures.select(captured),
            tables: used_tables.select(tables),
            traps: distinct,
        }
    }
}

fn operands(block: &mut Block) -> impl Iterator<Item = &mut Operand> {
    block.steps.iter_mut().flat_map(|step| step.1.operands()).chain(block.exit.operands())
}

/// Once the numbers have nearly run out, a further cause is only known to need the CPU.
fn share_trap(distinct: &mut Vec<Trap>, trap: &Trap) -> TrapId {
    let is_full = distinct.len() + 2 >= MAX_TRAPS && *trap != Trap::Fails;
    let other = Trap::Refuses(Reason::Large.into());
    let trap = if is_full && !distinct.contains(trap) { &other } else { trap };
    TrapId::new(distinct.iter().position(|known| known == trap).unwrap_or_else(|| {
        distinct.push(trap.clone());
        distinct.len() - 1
    }))
}

/// A branch never takes a way that leads only to dead code.
fn avoid_dead_ends(blocks: &mut [Block]) {
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for index in (0..blocks.len()).rev() {
            let is_dead = |block: BlockId| matches!(blocks[block.index()].exit, Exit::Dead);
            blocks[index].exit = match blocks[index].exit {
                Exit::Jump(next) if is_dead(next) => Exit::Dead,
                Exit::Branch(_, then, otherwise) if is_dead(then) => Exit::Jump(otherwise),
                Exit::Branch(_, then, otherwise) if is_dead(otherwise) => Exit::Jump(then),
                _ => continue,
            };
            changed = true;
        }
    }
}

/// Also joins each block to the one before it, where nothing else leads there.
fn in_reverse_postorder(mut blocks: Vec<Block>) -> Vec<Block> {
    let (mut arrivals, mut postorder) = (vec![0; blocks.len()], Vec::new());
    let mut path = vec![(0, blocks[0].exit.successors())];
    while let Some((index, successors)) = path.last_mut() {
        match successors.next_back() {
            Some(next) => {
                arrivals[next.index()] += 1;
                if arrivals[next.index()] == 1 {
                    path.push((next.index(), blocks[next.index()].exit.successors()));
                }
            }
            None => {
                postorder.push(*index);
                path.pop();
            }
        }
    }

    let mut order = Renumbering::new(blocks.len());
    for index in postorder.into_iter().rev() {
        if index > 0 && arrivals[index] == 0 {
            continue;
        }
        order.number(index);
        while let Exit::Jump(next) = blocks[index].exit
            && arrivals[next.index()] == 1
        {
            arrivals[next.index()] = 0;
            let Block { steps, exit } = std::mem::take(&mut blocks[next.index()]);
            blocks[index].steps.extend(steps);
            blocks[index].exit = exit;
        }
    }
    let mut blocks = order.select(&blocks);
    let mut renumber = |block: &mut BlockId| *block = BlockId::new(order.number(block.index()));
    for block in &mut blocks {
        match &mut block.exit {
            Exit::Jump(next) => renumber(next),
            Exit::Branch(_, then, otherwise) => {
                [then, otherwise].into_iter().for_each(&mut renumber)
            }
            Exit::Return(_) | Exit::Trap(_) | Exit::Dead => {}
        }
    }
    blocks
}

fn drop_unused_steps(blocks: &mut [Block], registers: usize) {
    let (mut sources, mut wanted) = (vec![Vec::new(); registers], Vec::new());
    for block in blocks.iter_mut() {
        wanted.extend_from_slice(block.exit.operands());
        for (register, expression) in &mut block.steps {
            sources[register.index()].extend_from_slice(expression.operands());
        }
    }
    let mut used = vec![false; registers];
    while let Some(operand) = wanted.pop() {
        if let Operand::Register(register) = operand {
            used[register.index()] = true;
            wanted.append(&mut sources[register.index()]);
        }
    }
    for block in blocks {
        block.steps.retain(|(register, _)| used[register.index()]);
    }
}
