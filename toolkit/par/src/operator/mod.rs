//! An operator as a kernel runs it: a graph of blocks over 64-bit registers, with no calls and no
//! heap.

mod atomic;
mod tidy;
mod wgsl;

use frontdoor_core::offload::Address;
use frontdoor_surface::{Primitive, PrimitiveType, ids};

pub(crate) use wgsl::{Linkage, captured, literal};

use crate::arrays::ArrayId;
use crate::element::Layout;
use crate::reason::Refusal;

ids! {
    /// It is assigned once, or else only by copies.
    pub(crate) struct Register;
    pub(crate) struct BlockId;
    /// A number that the operator has captured.
    pub(crate) struct CaptureId;
    /// An array that the operator indexes.
    pub(crate) struct TableId;
    pub(crate) struct TrapId;
}

/// A trap is reported in one word with its index, which leaves it this many bits.
pub(crate) const TRAP_BITS: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operand {
    Register(Register),
    Constant(i64),
    /// It is not part of the kernel's text, so one pipeline serves every value.
    Captured(CaptureId),
}

#[derive(Clone, Debug)]
pub(crate) enum Expression {
    Copy(Operand),
    /// A word of the first or second argument.
    Argument {
        second: bool,
        word: usize,
    },
    /// One on numbers, whose operands have been checked.
    Primitive(Primitive, Vec<Operand>),
    /// A word of the element at an index that has been checked.
    Load {
        table: TableId,
        index: Operand,
        word: usize,
    },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Block {
    pub(crate) steps: Vec<(Register, Expression)>,
    pub(crate) exit: Exit,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Exit {
    Return(Vec<Operand>),
    Jump(BlockId),
    /// To the first block unless the operand is zero.
    Branch(Operand, BlockId, BlockId),
    Trap(TrapId),
    /// Control never gets here.
    #[default]
    Dead,
}

/// Why a lane stops without a result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Trap {
    /// The call is sure never to return. Running it on the CPU gives the exception.
    Fails,
    /// The call needs this thunk, which only the CPU can evaluate.
    Wants(Address),
    /// The call does something that a kernel cannot, so the whole operation goes to the CPU.
    Refuses(Refusal),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Table {
    Resident(ArrayId),
    /// An array in the program's memory, to be copied when the operation starts.
    Array(Address, Layout),
    /// The same for a string, with eight bytes to an element.
    String(Address),
}

/// Its addresses hold only during the request for which it was compiled.
#[derive(Clone, Debug)]
pub(crate) struct Operator {
    /// In reverse postorder, so only a loop jumps backward.
    blocks: Vec<Block>,
    registers: usize,
    pub(crate) result: Layout,
    pub(crate) captured: Vec<i64>,
    pub(crate) tables: Vec<Table>,
    pub(crate) traps: Vec<Trap>,
}

impl Expression {
    fn operands(&mut self) -> &mut [Operand] {
        match self {
            Self::Copy(operand) | Self::Load { index: operand, .. } => {
                std::slice::from_mut(operand)
            }
            Self::Primitive(_, operands) => operands,
            Self::Argument { .. } => &mut [],
        }
    }
}

impl Exit {
    fn operands(&mut self) -> &mut [Operand] {
        match self {
            Self::Return(operands) => operands,
            Self::Branch(operand, ..) => std::slice::from_mut(operand),
            Self::Jump(_) | Self::Trap(_) | Self::Dead => &mut [],
        }
    }

    fn successors(&self) -> impl DoubleEndedIterator<Item = BlockId> + use<> {
        let both = match *self {
            Self::Jump(next) => [Some(next), None],
            Self::Branch(_, then, otherwise) => [Some(then), Some(otherwise)],
            Self::Return(_) | Self::Trap(_) | Self::Dead => [None, None],
        };
        both.into_iter().flatten()
    }
}

impl Operator {
    /// The number of steps and exits.
    pub(crate) fn size(&self) -> usize {
        self.blocks.iter().map(|block| block.steps.len() + 1).sum()
    }

    pub(crate) fn has_loops(&self) -> bool {
        let mut blocks = self.blocks.iter().enumerate();
        blocks.any(|(index, block)| block.exit.successors().any(|next| next.index() <= index))
    }

    pub(crate) fn returns(&self) -> bool {
        self.blocks.iter().any(|block| matches!(block.exit, Exit::Return(_)))
    }

    /// Whether it may turn out, as it runs, to need the CPU.
    pub(crate) fn is_tentative(&self) -> bool {
        self.traps.iter().any(|trap| *trap != Trap::Fails)
    }

    pub(crate) fn uses_floats(&self) -> bool {
        self.blocks.iter().flat_map(|block| &block.steps).any(|(_, expression)| {
            matches!(*expression, Expression::Primitive(primitive, _)
                if primitive.result() == PrimitiveType::Float
                    || primitive.operands().contains(&PrimitiveType::Float))
        })
    }

    /// The trap that every call meets, unless it fails first.
    pub(crate) fn certain_trap(&self) -> Option<TrapId> {
        let fails = |block: BlockId| {
            matches!(self.blocks[block.index()].exit,
                Exit::Trap(trap) if self.traps[trap.index()] == Trap::Fails)
        };
        let mut here = BlockId(0);
        for _ in &self.blocks {
            here = match self.blocks[here.index()].exit {
                Exit::Trap(trap) => return Some(trap),
                Exit::Jump(next) => next,
                Exit::Branch(_, then, otherwise) if fails(then) => otherwise,
                Exit::Branch(_, then, otherwise) if fails(otherwise) => then,
                _ => break,
            };
        }
        None
    }
}
