//! Replaces a short string of 64-bit numbers by a mutable variable for each, if it never leaves its
//! function and every index into it is a constant.

use frontdoor_surface::Primitive::{StringGet64, StringMake, StringSet64};
use rustc_hash::FxHashMap;

use crate::ir::{Atom, Function, Op, Repr, Statement, Var};

const MAX_BYTES: i64 = 64;

/// The string and the index of an access at a constant index.
fn access(op: &Op) -> Option<(Var, i64)> {
    match op {
        Op::Primitive(StringGet64 | StringSet64, operands, _) => match operands[..2] {
            [Atom::Var(string), Atom::Int(index)] => Some((string, index)),
            _ => None,
        },
        _ => None,
    }
}

/// Gives whether anything changed.
pub(super) fn promote_strings(function: &mut Function) -> bool {
    let mut lengths = FxHashMap::default();
    let mut escapes = vec![0_isize; function.variables.len()];
    function.body.walk(&mut |block| {
        for atom in block.atoms() {
            if let Atom::Var(var) = atom {
                escapes[var.index()] += 1;
            }
        }
        for (var, op) in block.ops() {
            if let Op::Primitive(StringMake, operands, _) = op
                && let [Atom::Int(bytes @ 8..=MAX_BYTES)] = operands[..]
            {
                lengths.insert(var, bytes / 8);
            } else if let Some((string, index)) = access(op)
                && lengths.get(&string).is_some_and(|&length| (0..length).contains(&index))
            {
                escapes[string.index()] -= 1;
            }
        }
    });
    lengths.retain(|var, _| escapes[var.index()] == 0);
    if lengths.is_empty() {
        return false;
    }
    let mut elements = FxHashMap::<Var, Vec<Var>>::default();
    function.body.walk_mut(&mut |block| {
        for mut statement in std::mem::take(&mut block.statements) {
            if let Statement::Let(var, op) = &mut statement {
                if let Some(&length) = lengths.get(var) {
                    let element = |_| Function::add_variable(&mut function.variables, Repr::I64);
                    let all = elements.entry(*var).or_insert((0..length).map(element).collect());
                    block
                        .statements
                        .extend(all.iter().map(|&it| Statement::Mutable(it, Atom::I64(0))));
                    continue;
                }
                if let Some((string, index)) = access(op)
                    && let Some(all) = elements.get(&string)
                {
                    let element = all[index as usize];
                    let stored = op.atoms().nth(2);
                    *op = stored.map_or(Op::Get(element), |value| Op::Set(element, value));
                }
            }
            block.statements.push(statement);
        }
    });
    true
}
