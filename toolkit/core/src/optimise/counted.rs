//! Recognises a loop that counts through a few constants, which the simplifier then writes out.

use frontdoor_surface::Primitive as P;
use rustc_hash::FxHashSet;

use crate::arithmetic::calculate;
use crate::ir::{Atom, Block, Label, Op, Statement, Tail, Var};

const MAX_TURNS: usize = 4;
/// For all of the turns together.
const MAX_SIZE: usize = 240;

/// The counter's value at each test, the last of which fails.
///
/// The loop must follow `before`, the declaration of a mutable variable. It must start by reading that
/// and testing it against a constant, and each turn by storing the next value.
pub(super) fn values(before: Option<&Statement>, label: Label, body: &Block) -> Option<Vec<Atom>> {
    let &Statement::Mutable(counter, first) = before? else { return None };
    let [
        Statement::Let(read, Op::Get(source)),
        Statement::Let(holds, Op::Primitive(test, bounds, _)),
    ] = &body.statements[..]
    else {
        return None;
    };
    let Tail::If(condition, turn, after) = &body.tail else { return None };
    if *source != counter || bounds[0] != Atom::Var(*read) || *condition != Atom::Var(*holds) {
        return None;
    }
    let (size, mut stores, mut repeats) = (enclosed_size(turn, label)?, 0, false);
    body.walk(&mut |block| {
        stores +=
            block.ops().filter(|it| matches!(it.1, Op::Set(var, _) if *var == counter)).count();
    });
    after.walk(&mut |block| repeats |= matches!(block.tail, Tail::Jump(to, _) if to == label));
    if stores != 1 || repeats || !matches!(test, P::IntLt | P::I64Lt | P::I64Ult) {
        return None;
    }

    let mut values = vec![first];
    while calculate(*test, &[values[values.len() - 1], bounds[1]])? == Ok(Atom::Int(1)) {
        if values.len() > MAX_TURNS || values.len() * size > MAX_SIZE {
            return None;
        }
        values.push(next(turn, counter, (*read, values[values.len() - 1]))?);
    }
    Some(values)
}

/// The size of a turn, if it jumps to nothing outside it but the loop.
fn enclosed_size(turn: &Block, label: Label) -> Option<usize> {
    let (mut labels, mut size, mut is_enclosed) = (FxHashSet::from_iter([label]), 0, true);
    turn.walk(&mut |block| {
        size += block.statements.len() + 1;
        for statement in &block.statements {
            if let Statement::Join(inner, ..) = statement {
                labels.insert(*inner);
            }
        }
        match block.tail {
            Tail::Loop(inner, ..) => _ = labels.insert(inner),
            Tail::Jump(to, _) => is_enclosed &= labels.contains(&to),
            _ => {}
        }
    });
    is_enclosed.then_some(size)
}

/// What a turn stores in the counter, if it starts by computing that from the value read.
fn next(turn: &Block, counter: Var, mut known: (Var, Atom)) -> Option<Atom> {
    for statement in &turn.statements {
        let value = |atom| if atom == Atom::Var(known.0) { known.1 } else { atom };
        match statement {
            Statement::Let(_, Op::Set(var, atom)) if *var == counter => return Some(value(*atom)),
            Statement::Let(var, Op::Primitive(primitive, operands, _)) => {
                let operands: Vec<_> = operands.iter().copied().map(value).collect();
                known = (*var, calculate(*primitive, &operands)?.ok()?);
            }
            _ => return None,
        }
    }
    None
}
