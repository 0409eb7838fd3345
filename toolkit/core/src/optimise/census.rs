//! How often the functions and globals of a pruned program are used.

use rustc_hash::FxHashMap;

use crate::ir::{Atom, Callee, Function, FunctionId, GlobalId, Op, Program, Shape, Static, Var};

pub(super) struct Census {
    /// The direct calls of each function.
    calls: Vec<usize>,
    /// Whether there is any other way of reaching it.
    escapes: Vec<bool>,
    reads: Vec<usize>,
    writes: Vec<usize>,
    /// The last atom written to each global.
    written: Vec<Atom>,
}

impl Census {
    pub(super) fn new(program: &Program) -> Self {
        let mut census = Self {
            calls: vec![0; program.functions.len()],
            escapes: vec![false; program.functions.len()],
            reads: vec![0; program.globals.len()],
            writes: vec![0; program.globals.len()],
            written: vec![Atom::Hole; program.globals.len()],
        };
        let closures = program.statics.iter().filter_map(|object| match object {
            Static::Object(shape, _) => shape.function(),
            _ => None,
        });
        for id in closures.chain([program.main, program.fault]) {
            census.escapes[id.index()] = true;
        }
        for (index, function) in program.functions.iter().enumerate() {
            census.count(FunctionId::new(index), function);
        }
        census
    }

    fn count(&mut self, id: FunctionId, function: &Function) {
        let mut closures: Vec<(Var, FunctionId)> = Vec::from_iter(function.closure.zip(Some(id)));
        let mut mentions = vec![0_isize; function.variables.len()];
        let mut called_with = FxHashMap::<(Var, FunctionId), isize>::default();
        function.body.walk(&mut |block| {
            for atom in block.atoms() {
                if let Atom::Var(var) = atom {
                    mentions[var.index()] += 1;
                }
            }
            for call in block.calls() {
                if let Callee::Direct(callee) = call.callee {
                    self.calls[callee.index()] += 1;
                    if let Some(&Atom::Var(first)) = call.arguments.first() {
                        *called_with.entry((first, callee)).or_default() += 1;
                    }
                }
            }
            for (var, op) in block.ops() {
                match *op {
                    Op::New(Shape::Closure(code), _) => closures.push((var, code)),
                    Op::Load(Atom::Var(object), _) => mentions[object.index()] -= 1,
                    Op::GetGlobal(global) => self.reads[global.index()] += 1,
                    Op::SetGlobal(global, atom) => {
                        self.writes[global.index()] += 1;
                        self.written[global.index()] = atom;
                    }
                    _ => {}
                }
            }
        });
        for (var, code) in closures {
            if mentions[var.index()] > called_with.get(&(var, code)).copied().unwrap_or(0) {
                self.escapes[code.index()] = true;
            }
        }
    }

    /// Whether inlining a function's one direct call would leave no use of it.
    pub(super) fn is_used_once(&self, function: FunctionId) -> bool {
        self.calls[function.index()] == 1 && !self.escapes(function)
    }

    /// Whether a function can be entered other than by a direct call.
    pub(super) fn escapes(&self, function: FunctionId) -> bool {
        self.escapes[function.index()]
    }

    /// For each global, the constant that is all that can be read from it.
    pub(super) fn constants(&self) -> Vec<Option<Atom>> {
        let constant = |(&atom, &writes): (&Atom, &usize)| {
            (writes == 1 && atom.is_constant_word()).then_some(atom)
        };
        self.written.iter().zip(&self.writes).map(constant).collect()
    }

    pub(super) fn is_read(&self, global: GlobalId) -> bool {
        self.reads[global.index()] > 0
    }

    pub(super) fn is_written_once(&self, global: GlobalId) -> bool {
        self.writes[global.index()] == 1
    }
}
