//! Replaces a mutable block that never leaves its function by a mutable variable for each field that
//! is stored to. The other fields stay in an immutable block, which the simplifier sees through.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Atom, Function, Op, Repr, Shape, Slot, Statement, Var};

/// Gives whether anything changed.
pub(super) fn promote_cells(function: &mut Function) -> bool {
    let (mut blocks, mut stored) = (Vec::new(), FxHashSet::default());
    // The uses of each variable as anything but the object of a load or a store.
    let mut escapes = vec![0_isize; function.variables.len()];
    let mut fields_needed = vec![0; function.variables.len()];
    function.body.walk(&mut |block| {
        for atom in block.atoms() {
            if let Atom::Var(var) = atom {
                escapes[var.index()] += 1;
            }
        }
        for (var, op) in block.ops() {
            match *op {
                Op::New(Shape::Block { mutable: true, .. }, ref fields) => {
                    blocks.push((var, fields.len()));
                }
                Op::Load(Atom::Var(object), Slot::Field(index))
                | Op::Store(Atom::Var(object), Slot::Field(index), _) => {
                    escapes[object.index()] -= 1;
                    let needed = &mut fields_needed[object.index()];
                    *needed = (*needed).max(index as usize + 1);
                    stored.extend(matches!(op, Op::Store(..)).then_some((object, index)));
                }
                _ => {}
            }
        }
    });
    // Code that can never run may load a field that the block does not have.
    blocks.retain(|&(var, size)| escapes[var.index()] == 0 && fields_needed[var.index()] <= size);
    if blocks.is_empty() {
        return false;
    }
    let mut variable = || Function::add_variable(&mut function.variables, Repr::Word);
    let mut fields = FxHashMap::<Var, Vec<Option<Var>>>::default();
    for (var, size) in blocks {
        let all = (0..size as u32).map(|index| stored.contains(&(var, index)).then(&mut variable));
        fields.insert(var, all.collect());
    }

    let field = |object: Var, index: u32| fields.get(&object)?[index as usize];
    function.body.walk_mut(&mut |block| {
        for mut statement in std::mem::take(&mut block.statements) {
            if let Statement::Let(var, op) = &mut statement {
                match *op {
                    Op::New(ref mut shape, ref atoms) if let Some(variables) = fields.get(var) => {
                        let pairs = variables.iter().zip(atoms);
                        let declare =
                            |(&var, &atom): (&Option<_>, _)| Some(Statement::Mutable(var?, atom));
                        block.statements.extend(pairs.filter_map(declare));
                        *shape = Shape::TUPLE;
                    }
                    Op::Load(Atom::Var(object), Slot::Field(index))
                        if let Some(var) = field(object, index) =>
                    {
                        *op = Op::Get(var);
                    }
                    Op::Store(Atom::Var(object), Slot::Field(index), atom)
                        if let Some(var) = field(object, index) =>
                    {
                        *op = Op::Set(var, atom);
                    }
                    _ => {}
                }
            }
            block.statements.push(statement);
        }
    });
    true
}
