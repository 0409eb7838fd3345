//! Removes the evaluation of words that no thunk can reach, following them through direct calls.
//!
//! The simplifier knows this only of a variable's own definition. A strict parameter or a loop's
//! variable needs the whole program.

use rustc_hash::FxHashMap;

use super::census::Census;
use crate::ir::{Atom, Callee, Function, FunctionId, Op, Program, Shape, Statement, Tail, Var};

/// A variable of any function.
type Place = (usize, Var);

pub(super) fn remove_evaluations(program: &mut Program, census: &Census) {
    let evaluates = |function: &Function| {
        let mut found = false;
        function.body.walk(&mut |block| {
            found |= block.ops().any(|(_, op)| matches!(op, Op::Evaluate(..)));
        });
        found
    };
    if !program.functions.iter().any(evaluates) {
        return;
    }
    let reached = reached_by_thunks(program, census);
    for (function, reached) in program.functions.iter_mut().zip(reached) {
        let mut values = FxHashMap::default();
        function.body.walk_mut(&mut |block| {
            block.statements.retain_mut(|statement| {
                let value = |atom| values.get(&atom).copied().unwrap_or(atom);
                match statement {
                    Statement::Let(var, Op::Evaluate(Atom::Var(word), _))
                        if !reached[word.index()] =>
                    {
                        values.insert(Atom::Var(*var), value(Atom::Var(*word)));
                        return false;
                    }
                    Statement::Let(_, op) => op.map_atoms(value),
                    Statement::Mutable(_, atom) => *atom = value(*atom),
                    Statement::Join(..) | Statement::Catch(..) => {}
                }
                true
            });
            block.tail.map_atoms(|atom| values.get(&atom).copied().unwrap_or(atom));
        });
    }
}

/// For each function, whether each of its variables may hold a thunk.
fn reached_by_thunks(program: &Program, census: &Census) -> Vec<Vec<bool>> {
    let mut arriving: Vec<Place> = Vec::new();
    let mut onward = FxHashMap::<Place, Vec<Place>>::default();
    for (here, function) in program.functions.iter().enumerate() {
        // Thunks are entered by the engine, and the census does not count them.
        let is_open = census.escapes(FunctionId::new(here));
        arriving.extend(function.closure.map(|var| (here, var)));
        arriving.extend(function.parameters.iter().filter(|_| is_open).map(|&var| (here, var)));
        let mut flow = |atom: Atom, to: Place| {
            if let Atom::Var(var) = atom {
                onward.entry((here, var)).or_default().push(to);
            }
        };
        let mut labels = FxHashMap::default();
        function.body.walk(&mut |block| {
            for statement in &block.statements {
                match statement {
                    Statement::Let(var, Op::Get(cell)) => flow(Atom::Var(*cell), (here, *var)),
                    Statement::Let(_, Op::Set(cell, atom)) | Statement::Mutable(cell, atom) => {
                        flow(*atom, (here, *cell));
                    }
                    Statement::Let(_, op) if !may_give_thunk(op) => {}
                    Statement::Let(var, _) | Statement::Catch(var, _) => {
                        arriving.push((here, *var))
                    }
                    Statement::Join(label, variables, _) => {
                        labels.insert(*label, variables.clone());
                    }
                }
            }
            for call in block.calls() {
                if let Callee::Direct(id) = call.callee {
                    let inputs = call.arguments.iter().zip(program[id].inputs());
                    inputs.for_each(|(&atom, input)| flow(atom, (id.index(), input)));
                }
            }
            if let Tail::Loop(label, variables, _) = &block.tail {
                labels.insert(*label, variables.iter().map(|it| it.0).collect());
            }
            if let Tail::Loop(label, ..) | Tail::Jump(label, _) = &block.tail {
                let passed = block.tail.atoms().zip(&labels[label]);
                passed.for_each(|(atom, &var)| flow(atom, (here, var)));
            }
        });
    }
    let mut reached =
        Vec::from_iter(program.functions.iter().map(|it| vec![false; it.variables.len()]));
    while let Some(place @ (function, var)) = arriving.pop() {
        reached[function][var.index()] = true;
        arriving.extend(onward.remove(&place).into_iter().flatten());
    }
    reached
}

fn may_give_thunk(op: &Op) -> bool {
    match op {
        Op::Primitive(primitive, ..) => primitive.may_give_thunk(),
        Op::New(shape, _) => matches!(shape, Shape::Thunk(_)),
        Op::Call(_) | Op::Evaluate(..) | Op::Box(..) => false,
        _ => true,
    }
}
