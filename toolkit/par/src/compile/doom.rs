//! Finds code that can only raise or end the program.
//!
//! Such code is never compiled, so it is free to allocate its exception and to print its message.

use frontdoor_core::ir::{Call, Callee, FunctionId, Label, Op, Program, Statement, Tail};
use frontdoor_surface::Primitive;
use rustc_hash::FxHashMap;

/// Remembers which functions can return.
#[derive(Debug, Default)]
pub(crate) struct Doom(FxHashMap<FunctionId, bool>);

impl Doom {
    pub(super) fn is_doomed(&mut self, program: &Program, code: &[Statement], tail: &Tail) -> bool {
        !self.escapes(program, code, tail, &mut Vec::new())
    }

    /// Whether code may return, or jump to any label but those `inside` it.
    fn escapes(
        &mut self,
        program: &Program,
        code: &[Statement],
        tail: &Tail,
        inside: &mut Vec<Label>,
    ) -> bool {
        for statement in code {
            match statement {
                Statement::Let(_, Op::Call(call)) if !self.returns(program, call) => return false,
                Statement::Let(_, Op::Primitive(Primitive::Exit, ..)) => return false,
                Statement::Join(_, _, body) | Statement::Catch(_, body) => {
                    if let Statement::Join(label, ..) = statement {
                        inside.push(*label);
                    }
                    if self.escapes(program, &body.statements, &body.tail, inside) {
                        return true;
                    }
                }
                Statement::Let(..) | Statement::Mutable(..) => {}
            }
        }
        match tail {
            Tail::Return(_) => return true,
            Tail::Call(call) => return self.returns(program, call),
            Tail::Jump(label, _) => return !inside.contains(label),
            Tail::Loop(label, ..) => inside.push(*label),
            _ => {}
        }
        tail.blocks().any(|block| self.escapes(program, &block.statements, &block.tail, inside))
    }

    fn returns(&mut self, program: &Program, call: &Call) -> bool {
        let Callee::Direct(id) = call.callee else { return true };
        if let Some(&known) = self.0.get(&id) {
            return known;
        }
        // A recursive call is assumed to return, which is the safe guess.
        self.0.insert(id, true);
        let body = &program[id].body;
        let returns = !self.is_doomed(program, &body.statements, &body.tail);
        self.0.insert(id, returns);
        returns
    }
}
