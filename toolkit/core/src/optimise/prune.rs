//! Drops what nothing refers to, and numbers the rest afresh.
//!
//! Functions come out after those that they mention, cycles aside, and otherwise in the order of
//! first mention. So a walk by number meets callees first, and initialisers in their order.

use std::sync::Arc;

use crate::ir::{
    Atom, Call, Callee, Function, FunctionId, GlobalId, Op, Program, Shape, Statement,
};
use crate::ir::{Static, StaticId, Tail, Var};

pub(super) fn prune(program: &mut Program) {
    let mut reach = Reach {
        program,
        functions: Numbering::new(program.functions.len()),
        statics: Numbering::new(program.statics.len()),
        globals: Numbering::new(program.globals.len()),
        entered: vec![false; program.functions.len()],
        entered_statics: vec![false; program.statics.len()],
    };
    reach.function(program.main);
    reach.function(program.fault);
    let Reach { functions, statics, globals, .. } = reach;
    let numbers = Numbers { functions, statics, globals };

    program.functions = numbers.functions.select(&mut program.functions, Function::placeholder);
    program.statics = numbers.statics.select(&mut program.statics, || Static::I64(0));
    program.globals = numbers.globals.select(&mut program.globals, Arc::default);
    numbers.function(&mut program.main);
    numbers.function(&mut program.fault);
    program.functions.iter_mut().for_each(|function| numbers.rewrite(function));
    for object in &mut program.statics {
        if let Static::Object(shape, slots) = object {
            numbers.shape(shape);
            slots.iter_mut().for_each(|slot| *slot = numbers.constant(*slot));
        }
    }
}

/// New numbers for some rows of a table.
struct Numbering {
    new: Vec<Option<usize>>,
    old: Vec<usize>,
}

impl Numbering {
    fn new(rows: usize) -> Self {
        Self { new: vec![None; rows], old: Vec::new() }
    }

    fn keep(&mut self, row: usize) -> usize {
        *self.new[row].get_or_insert_with(|| {
            self.old.push(row);
            self.old.len() - 1
        })
    }

    fn of(&self, row: usize) -> usize {
        self.new[row].expect("whatever is mentioned is kept")
    }

    fn select<T>(&self, table: &mut [T], filler: impl Fn() -> T) -> Vec<T> {
        self.old.iter().map(|&row| std::mem::replace(&mut table[row], filler())).collect()
    }
}

struct Reach<'a> {
    program: &'a Program,
    functions: Numbering,
    statics: Numbering,
    globals: Numbering,
    entered: Vec<bool>,
    entered_statics: Vec<bool>,
}

impl Reach<'_> {
    fn function(&mut self, id: FunctionId) {
        if std::mem::replace(&mut self.entered[id.index()], true) {
            return;
        }
        self.program[id].body.walk(&mut |block| {
            for call in block.calls() {
                if let Callee::Direct(callee) = call.callee {
                    self.function(callee);
                }
            }
            for (_, op) in block.ops() {
                match *op {
                    Op::New(shape, _) => {
                        shape.function().into_iter().for_each(|id| self.function(id))
                    }
                    Op::GetGlobal(global) | Op::SetGlobal(global, _) => {
                        self.globals.keep(global.index());
                    }
                    _ => {}
                }
            }
            block.atoms().for_each(|atom| self.constant(atom));
        });
        self.functions.keep(id.index());
    }

    fn constant(&mut self, atom: Atom) {
        let Atom::Static(id) = atom else { return };
        self.number_static(id);
        if !std::mem::replace(&mut self.entered_statics[id.index()], true)
            && let Static::Object(shape, slots) = &self.program[id]
        {
            slots.iter().for_each(|&slot| self.constant(slot));
            shape.function().into_iter().for_each(|id| self.function(id));
        }
    }

    /// Numbers an object after its parts, before any code can mention another that contains it.
    fn number_static(&mut self, id: StaticId) {
        if self.statics.new[id.index()].is_none() {
            if let Static::Object(_, slots) = &self.program[id] {
                for slot in slots {
                    if let Atom::Static(part) = slot {
                        self.number_static(*part);
                    }
                }
            }
            self.statics.keep(id.index());
        }
    }
}

struct Numbers {
    functions: Numbering,
    statics: Numbering,
    globals: Numbering,
}

impl Numbers {
    fn function(&self, id: &mut FunctionId) {
        *id = FunctionId::new(self.functions.of(id.index()));
    }

    fn shape(&self, shape: &mut Shape) {
        if let Shape::Closure(id) | Shape::Thunk(id) | Shape::Lazy(id) = shape {
            self.function(id);
        }
    }

    fn call(&self, call: &mut Call) {
        if let Callee::Direct(id) = &mut call.callee {
            self.function(id);
        }
    }

    fn constant(&self, atom: Atom) -> Atom {
        match atom {
            Atom::Static(id) => Atom::Static(StaticId::new(self.statics.of(id.index()))),
            _ => atom,
        }
    }

    fn rewrite(&self, function: &mut Function) {
        let mut variables = Numbering::new(function.variables.len());
        let mut rename = |atom| match atom {
            Atom::Var(var) => Atom::Var(Var::new(variables.keep(var.index()))),
            constant => self.constant(constant),
        };
        fn binder(var: &mut Var, rename: &mut impl FnMut(Atom) -> Atom) {
            if let Atom::Var(new) = rename(Atom::Var(*var)) {
                *var = new;
            }
        }
        let inputs = function.closure.iter_mut().chain(&mut function.parameters);
        inputs.for_each(|var| binder(var, &mut rename));
        function.body.walk_mut(&mut |block| {
            for statement in &mut block.statements {
                match statement {
                    Statement::Let(var, op) => {
                        binder(var, &mut rename);
                        op.map_atoms(&mut rename);
                        match op {
                            Op::Call(call) => self.call(call),
                            Op::New(shape, _) => self.shape(shape),
                            Op::Get(var) | Op::Set(var, _) => binder(var, &mut rename),
                            Op::GetGlobal(global) | Op::SetGlobal(global, _) => {
                                *global = GlobalId::new(self.globals.of(global.index()));
                            }
                            _ => {}
                        }
                    }
                    Statement::Mutable(var, atom) => {
                        binder(var, &mut rename);
                        *atom = rename(*atom);
                    }
                    Statement::Join(_, vars, _) => {
                        vars.iter_mut().for_each(|var| binder(var, &mut rename));
                    }
                    Statement::Catch(var, _) => binder(var, &mut rename),
                }
            }
            block.tail.map_atoms(&mut rename);
            match &mut block.tail {
                Tail::Call(call) => self.call(call),
                Tail::Loop(_, vars, _) => {
                    vars.iter_mut().for_each(|it| binder(&mut it.0, &mut rename))
                }
                _ => {}
            }
        });
        function.variables = variables.old.iter().map(|&row| function.variables[row]).collect();
    }
}
