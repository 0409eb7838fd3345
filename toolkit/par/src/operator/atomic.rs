//! Recognises the operators that the hardware can apply atomically, however they are spelt.

use std::cmp::Ordering;

use frontdoor_surface::Primitive as P;

use super::{Exit, Expression, Operand, Operator};

/// An atomic instruction on unsigned words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Atomic {
    pub(crate) instruction: &'static str,
    /// The operator's identity. The instruction does the operator's work on values xor this.
    pub(crate) identity: i64,
}

const ADD: Atomic = Atomic { instruction: "atomicAdd", identity: 0 };
const OR: Atomic = Atomic { instruction: "atomicOr", identity: 0 };
const XOR: Atomic = Atomic { instruction: "atomicXor", identity: 0 };
const AND: Atomic = Atomic { instruction: "atomicOr", identity: -1 };
const MAX: Atomic = Atomic { instruction: "atomicMax", identity: i64::MIN };
const MIN: Atomic = Atomic { instruction: "atomicMax", identity: i64::MAX };

#[derive(Clone, Copy, PartialEq)]
enum Symbol {
    Left,
    Right,
    Known(i64),
    Both(Atomic),
}

impl Operator {
    pub(crate) fn as_atomic(&self) -> Option<Atomic> {
        use Symbol::{Both, Left, Right};
        if self.has_loops() {
            return None;
        }
        match [Ordering::Less, Ordering::Equal, Ordering::Greater].map(|it| self.result_when(it)) {
            [Some(Left), Some(Left | Right), Some(Right)] => Some(MIN),
            [Some(Right), Some(Left | Right), Some(Left)] => Some(MAX),
            [Some(Both(a)), Some(Both(b)), Some(Both(c))] if a == b && b == c => Some(a),
            _ => None,
        }
    }

    /// Its result, given only how its arguments compare.
    fn result_when(&self, order: Ordering) -> Option<Symbol> {
        let mut registers = vec![None; self.registers];
        let read = |registers: &[Option<Symbol>], operand| match operand {
            Operand::Register(register) => registers[register.index()],
            Operand::Constant(value) => Some(Symbol::Known(value)),
            Operand::Captured(_) => None,
        };
        let mut block = &self.blocks[0];
        loop {
            for (register, expression) in &block.steps {
                registers[register.index()] = Some(match *expression {
                    Expression::Copy(operand) => read(&registers, operand)?,
                    Expression::Argument { second: false, word: 0 } => Symbol::Left,
                    Expression::Argument { second: true, word: 0 } => Symbol::Right,
                    Expression::Primitive(primitive, ref operands) => {
                        let &[a, b] = &operands[..] else { return None };
                        apply(primitive, read(&registers, a)?, read(&registers, b)?, order)?
                    }
                    _ => return None,
                });
            }
            let next = match block.exit {
                Exit::Return(ref words) if words.len() == 1 => return read(&registers, words[0]),
                Exit::Jump(next) => next,
                Exit::Branch(test, then, otherwise) => match read(&registers, test)? {
                    Symbol::Known(0) => otherwise,
                    Symbol::Known(_) => then,
                    _ => return None,
                },
                _ => return None,
            };
            block = &self.blocks[next.index()];
        }
    }
}

fn apply(primitive: P, a: Symbol, b: Symbol, order: Ordering) -> Option<Symbol> {
    let (order, is_both) = match (a, b) {
        (Symbol::Left, Symbol::Right) => (order, true),
        (Symbol::Right, Symbol::Left) => (order.reverse(), true),
        (Symbol::Known(a), Symbol::Known(b)) => (a.cmp(&b), false),
        _ => return None,
    };
    Some(match primitive {
        P::IntEq | P::I64Eq => Symbol::Known(order.is_eq().into()),
        P::IntLt | P::I64Lt => Symbol::Known(order.is_lt().into()),
        P::IntLe => Symbol::Known(order.is_le().into()),
        P::IntAdd | P::I64Add if is_both => Symbol::Both(ADD),
        P::IntAnd | P::I64And if is_both => Symbol::Both(AND),
        P::IntOr | P::I64Or if is_both => Symbol::Both(OR),
        P::IntXor | P::I64Xor if is_both => Symbol::Both(XOR),
        _ => return None,
    })
}
