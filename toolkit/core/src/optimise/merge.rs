//! Gives one function to thunks whose code differs only in constants, which become captures.
//!
//! A long lazy literal has a thunk for each element, and an engine spends far longer compiling a
//! small function than the program spends in it.

use std::mem;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::cut::weight;
use crate::ir::{
    Atom, Block, Builder, Call, Draft, Function, FunctionId, Op, Program, Repr, Shape,
};
use crate::ir::{Site, Slot, Statement, Static, Statics, Tail};

/// Ordinary code does not repeat itself this often, so it keeps its constants and its backtraces.
const CROWD: usize = 64;
const SMALL: usize = 200;

pub(super) fn merge_thunks(program: &mut Program) {
    let mut captures = IndexMap::new();
    for function in &program.functions {
        function.body.walk(&mut |block| {
            captures.extend(block.ops().filter_map(|(_, op)| match op {
                Op::New(Shape::Thunk(code), slots) => Some((*code, slots.len())),
                _ => None,
            }));
        });
    }
    if captures.len() < CROWD {
        return;
    }
    let mut crowds = IndexMap::<_, Vec<_>>::new();
    for (code, count) in captures.into_iter().filter(|it| weight(&program[it.0].body) <= SMALL) {
        let Function { closure, variables, mut body, .. } = with_plain_sites(&program[code]);
        let mut constants = Vec::new();
        replace_constants(&mut body, |constant| {
            constants.push(constant);
            blank(constant)
        });
        crowds.entry((count, closure, variables, body)).or_default().push((code, constants));
    }

    let (mut merged, mut statics) =
        (FxHashMap::default(), Statics::from(mem::take(&mut program.statics)));
    for ((count, ..), crowd) in crowds.into_iter().filter(|it| it.1.len() >= CROWD) {
        let (model, usual) = &crowd[0];
        let varies =
            Vec::from_iter((0..usual.len()).map(|at| crowd.iter().any(|it| it.1[at] != usual[at])));
        let id = FunctionId::new(program.functions.len());
        program.functions.push(generalised(&program[*model], count, &varies));
        for (code, constants) in crowd {
            let own = constants.into_iter().zip(&varies).filter(|it| *it.1);
            let words = own.map(|(constant, _)| match constant {
                Atom::F64(bits) => statics.share(Static::Float(bits)),
                Atom::I64(value) => statics.share(Static::I64(value)),
                word => word,
            });
            merged.insert(code, (id, Vec::from_iter(words)));
        }
    }
    program.statics = statics.table;

    for function in &mut program.functions {
        function.body.walk_mut(&mut |block| {
            for statement in &mut block.statements {
                if let Statement::Let(_, Op::New(Shape::Thunk(code), slots)) = statement
                    && let Some((id, constants)) = merged.get(code)
                {
                    *code = *id;
                    slots.extend(constants);
                }
            }
        });
    }
}

/// A thunk's code, with each site set by a statement of its own.
fn with_plain_sites(function: &Function) -> Function {
    let mut function = function.clone();
    let mut set = |site: &mut Option<Site>| {
        let op = Op::SetSite(Atom::I64(site.take()?.bits()));
        Some(Statement::Let(Function::add_variable(&mut function.variables, Repr::Word), op))
    };
    function.body.walk_mut(&mut |block| {
        for mut statement in mem::take(&mut block.statements) {
            if let Statement::Let(_, op) = &mut statement
                && let Op::Primitive(_, _, site)
                | Op::Evaluate(_, site)
                | Op::Call(Call { site, .. }) = op
            {
                block.statements.extend(set(site));
            }
            block.statements.push(statement);
        }
        if let Tail::Call(Call { site, .. }) | Tail::Raise(_, site) = &mut block.tail {
            block.statements.extend(set(site));
        }
    });
    function
}

/// What stands for any constant of the same representation.
fn blank(constant: Atom) -> Atom {
    match constant.repr(&[]) {
        Repr::Word => Atom::Int(0),
        Repr::F64 => Atom::F64(0),
        Repr::I64 => Atom::I64(0),
    }
}

fn replace_constants(body: &mut Block, mut replace: impl FnMut(Atom) -> Atom) {
    let mut replace =
        |atom| if matches!(atom, Atom::Var(_) | Atom::Hole) { atom } else { replace(atom) };
    body.walk_mut(&mut |block| {
        for statement in &mut block.statements {
            if let Statement::Let(_, op) = statement {
                op.map_atoms(&mut replace);
            }
        }
        block.tail.map_atoms(&mut replace);
    });
}

/// The code of a thunk that has `count` captures, with one more for each constant that varies.
fn generalised(model: &Function, count: usize, varies: &[bool]) -> Function {
    let Function { name, closure, variables, mut body, .. } = with_plain_sites(model);
    let mut draft = Draft::default();
    draft.variables = variables;
    let closure = closure.unwrap_or_else(|| draft.variable(Repr::Word));
    let (mut varies, mut slots, mut loads) = (varies.iter(), count as u32.., Vec::new());
    replace_constants(&mut body, |constant| {
        if varies.next() != Some(&true) {
            return constant;
        }
        let (word, slot) = (draft.variable(Repr::Word), slots.next().expect("it has no end"));
        loads.push(Statement::Let(word, Op::Load(Atom::Var(closure), Slot::Capture(slot))));
        match constant.repr(&[]) {
            Repr::Word => Atom::Var(word),
            raw => draft.bind(Op::Unbox(raw, Atom::Var(word))),
        }
    });
    let is_load = |it: &&Statement| matches!(it, Statement::Let(_, Op::Load(_, Slot::Capture(_))));
    let after = body.statements.iter().take_while(is_load).count();
    body.statements.splice(after..after, loads.into_iter().chain(draft.statements));
    Function {
        name,
        closure: Some(closure),
        variables: draft.variables,
        body,
        ..Function::placeholder()
    }
}
