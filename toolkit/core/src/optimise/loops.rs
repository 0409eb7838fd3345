//! Turns a function's tail calls of itself into a loop.

use crate::ir::{Atom, Callee, Function, FunctionId, Label, Repr, Statement, Tail};

pub(super) fn close_loop(id: FunctionId, function: &mut Function) {
    // An input that every call passes on unchanged stays out of the loop, so that what is known of
    // it after inlining holds inside.
    let mut changes = vec![false; function.inputs().count()];
    let (mut loops, mut labels) = (false, 0);
    function.body.walk(&mut |block| {
        for statement in &block.statements {
            if let Statement::Join(label, ..) = statement {
                labels = labels.max(label.index() + 1);
            }
        }
        match &block.tail {
            Tail::Loop(label, ..) => labels = labels.max(label.index() + 1),
            Tail::Call(call) if call.callee == Callee::Direct(id) => {
                loops = true;
                for (index, input) in function.inputs().enumerate() {
                    changes[index] |= call.arguments[index] != Atom::Var(input);
                }
            }
            _ => {}
        }
    });
    if !loops {
        return;
    }

    let label = Label::new(labels);
    let mut body = std::mem::take(&mut function.body);
    body.walk_mut(&mut |block| match &block.tail {
        Tail::Call(call) if call.callee == Callee::Direct(id) => {
            let changing = call.arguments.iter().zip(&changes).filter(|it| *it.1);
            block.tail = Tail::Jump(label, changing.map(|it| *it.0).collect());
        }
        _ => {}
    });
    let inputs = function.closure.iter_mut().chain(&mut function.parameters);
    let variables = inputs.zip(&changes).filter(|it| *it.1).map(|(input, _)| {
        let first = Function::add_variable(&mut function.variables, Repr::Word);
        (std::mem::replace(input, first), Atom::Var(first))
    });
    function.body = Tail::Loop(label, variables.collect(), Box::new(body)).into();
}
