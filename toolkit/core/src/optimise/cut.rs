//! Chooses where a huge function is cut into pieces. [`split`](super::split) makes them functions.

use std::mem;

use frontdoor_surface::Primitive;

use crate::ir::{Atom, Block, Call, Callee, Function, FunctionId, Label, Op, Repr, Shape, Slot};
use crate::ir::{Statement, Tail, Var};

/// The weight at which a piece is cut off. A weight counts statements, tails and operands.
const PIECE: usize = 1_500;
/// What is left in a piece's place.
const STUB: usize = 8;

pub(super) fn weight(body: &Block) -> usize {
    let mut weight = 0;
    body.walk(&mut |block| weight += block.statements.len() + 1 + block.atoms().count());
    weight
}

/// Cuts up a body, which is the last of the pieces. In each one's place is a tail call, with no
/// arguments, of the function whose number is `first` plus its own. Variables and labels are left as
/// they were, so they are often out of scope.
pub(super) fn cut(mut body: Block, variables: &mut Vec<Repr>, first: usize) -> Vec<Block> {
    let mut labels = 0;
    body.walk(&mut |block| {
        labels = declared(block).fold(labels, |most, it| most.max(it.0.index() + 1))
    });
    let mut cutter = Cutter { variables, first, labels, pieces: Vec::new() };
    cutter.block(&mut body);
    cutter.detach(body);
    cutter.pieces
}

/// The labels of this block alone, each with its variables.
pub(super) fn declared(block: &Block) -> impl Iterator<Item = (Label, Vec<Var>)> {
    let joins = block.statements.iter().filter_map(|statement| match statement {
        Statement::Join(label, variables, _) => Some((*label, variables.clone())),
        _ => None,
    });
    joins.chain(match &block.tail {
        Tail::Loop(label, bound, _) => Some((*label, bound.iter().map(|it| it.0).collect())),
        _ => None,
    })
}

struct Cutter<'a> {
    variables: &'a mut Vec<Repr>,
    first: usize,
    labels: usize,
    pieces: Vec<Block>,
}

impl Cutter<'_> {
    fn detach(&mut self, piece: Block) -> Block {
        let callee = Callee::Direct(FunctionId::new(self.first + self.pieces.len()));
        self.pieces.push(piece);
        Tail::Call(Call { callee, arguments: Vec::new(), site: None }).into()
    }

    /// A statement that runs a piece, and goes on if that reaches the block which `piece` is given.
    fn step(&mut self, piece: impl FnOnce(Block) -> Block) -> Statement {
        let label = Label::new(self.labels);
        self.labels += 1;
        Statement::Join(label, Vec::new(), self.detach(piece(Tail::Jump(label, Vec::new()).into())))
    }

    /// Gives the weight that is left, as do the methods below.
    fn inner(&mut self, block: &mut Block) -> usize {
        let weight = self.block(block);
        if weight <= PIECE {
            return weight;
        }
        *block = self.detach(mem::take(block));
        STUB
    }

    fn block(&mut self, block: &mut Block) -> usize {
        let (mut run, mut weight) = (Vec::new(), 0);
        let mut statements = Vec::new();
        for statement in mem::take(&mut block.statements) {
            self.piecemeal(statement, &mut statements);
        }
        for mut statement in statements {
            weight += 1 + match &mut statement {
                Statement::Let(_, op) => op.atoms().count(),
                Statement::Mutable(..) => 1,
                Statement::Join(_, _, body) | Statement::Catch(_, body) => self.inner(body),
            };
            run.push(statement);
            if weight > PIECE {
                let statements = mem::take(&mut run);
                block.statements.push(self.step(|next| Block { statements, tail: next.tail }));
                weight = 0;
            }
        }
        weight += STUB * block.statements.len();
        block.statements.append(&mut run);
        weight + self.tail(block)
    }

    fn tail(&mut self, Block { statements, tail }: &mut Block) -> usize {
        let mut weight = 1 + tail.atoms().count();
        let Tail::Switch(key, cases, default) = tail else {
            return weight + tail.blocks_mut().map(|block| self.inner(block)).sum::<usize>();
        };
        let mut run_weight = 0;
        for mut case in mem::take(cases) {
            run_weight += self.inner(&mut case.1);
            cases.push(case);
            if run_weight > PIECE {
                statements.push(
                    self.step(|next| Tail::Switch(*key, mem::take(cases), next.into()).into()),
                );
                (weight, run_weight) = (weight + STUB, 0);
            }
        }
        weight + run_weight + self.inner(default)
    }

    /// Adds a statement, but fills an object that is too large for one piece a slot at a time.
    fn piecemeal(&mut self, statement: Statement, statements: &mut Vec<Statement>) {
        let (object, shape, slots) = match statement {
            Statement::Let(object, Op::New(shape, slots)) if slots.len() > PIECE => {
                (object, shape, slots)
            }
            other => return statements.push(other),
        };
        let blank = match shape {
            Shape::Array => {
                let length = Atom::Int(slots.len() as i64);
                Op::Primitive(Primitive::ArrayMake, vec![length, Atom::UNIT], None)
            }
            _ => Op::New(shape, vec![Atom::Hole; slots.len()]),
        };
        statements.push(Statement::Let(object, blank));
        let slot = if shape.function().is_some() { Slot::Capture } else { Slot::Field };
        for (index, value) in (0..).zip(slots).filter(|it| it.1 != Atom::Hole) {
            let done = Function::add_variable(self.variables, Repr::Word);
            statements.push(Statement::Let(done, Op::Store(Atom::Var(object), slot(index), value)));
        }
    }
}
