//! The small functions that turn one way of passing arguments into another.

use wasm_encoder::ValType;

use super::code::{Body, Code, STACK, at};
use super::{Context, compile, signature};
use crate::image::Entry;
use crate::layout::CODE;
use crate::link::{Signature, Symbol};

/// The type and the code of a table entry.
pub(crate) fn code_of(context: &mut Context, entry: Entry) -> (Signature, Body) {
    let program = context.program;
    let ty = match entry {
        Entry::Direct(id) => signature(program[id].inputs().count()),
        Entry::DropClosure(id) => signature(1 + program[id].parameters.len()),
        Entry::Mismatch(count) => signature(1 + count),
        Entry::Enter(_) => (vec![ValType::I64, ValType::I32], vec![ValType::I64]),
    };
    let mut code = Code::new(ty.0.clone());
    let spare = code.new_local(ValType::I64);
    match entry {
        Entry::Direct(id) => return (ty, compile(context, id)),
        Entry::DropClosure(id) => {
            code.emit().local_get(STACK);
            for input in 0..program[id].parameters.len() {
                code.receive(context.image, input + 1);
                code.pass(context.image, input, spare);
            }
            code.emit().return_call(context.indices.function(Symbol::Code(Entry::Direct(id))));
        }
        Entry::Mismatch(count) => {
            for argument in 0..count {
                code.frame_base();
                code.receive(context.image, argument + 1);
                code.emit().i64_store(at(stacked(argument, count)));
            }
            code.emit().local_get(STACK).local_get(CLOSURE).i32_wrap_i64().i32_const(count as i32);
            code.emit().return_call(context.routine("apply"));
        }
        Entry::Enter(arity) => {
            code.emit().local_get(STACK).local_get(CLOSURE).i64_extend_i32_u();
            for argument in 0..arity {
                code.frame_base();
                code.emit().i64_load(at(stacked(argument, arity)));
                code.pass(context.image, argument + 1, spare);
            }
            let callee = context.indices.ty(signature(1 + arity));
            code.emit().local_get(CLOSURE).i32_load(at(CODE)).return_call_indirect(0, callee);
        }
    }
    (ty, code.finish())
}

/// The parameter after the stack.
const CLOSURE: u32 = 1;

/// The offset of an argument on the shadow stack, where the first is on top.
fn stacked(argument: usize, count: usize) -> u32 {
    8 * (count - 1 - argument) as u32
}
