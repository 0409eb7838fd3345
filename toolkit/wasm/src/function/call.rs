//! The calling convention.
//!
//! A function takes the stack and then its inputs, and gives a word or `RAISED`. The code of a
//! closure always takes the closure as its first input.

use frontdoor_core::ir::{Atom, Call, Callee, FunctionId, Site, Var};
use wasm_encoder::ValType;

use super::Compiler;
use super::code::{Code, STACK, at};
use crate::image::{Entry, Image, Placement, closure_shape};
use crate::layout::{CODE, DONE, FIELDS, HEADER, INDIRECTION, LAZY, THUNK};
use crate::link::{Signature, Symbol};

/// Engines limit parameters, so inputs beyond this many go through memory. Nothing collects
/// between their being stored and the callee's reading them.
const MAX_PARAMETERS: usize = 64;

pub(super) fn signature(inputs: usize) -> Signature {
    (vec![ValType::I64; 1 + inputs.min(MAX_PARAMETERS)], vec![ValType::I64])
}

impl Image {
    /// The address of an input that has no parameter.
    fn surplus(&self, input: usize) -> Option<u32> {
        Some(self.surplus + 8 * input.checked_sub(MAX_PARAMETERS)? as u32)
    }
}

impl Code {
    /// Pushes one of this function's inputs.
    pub(super) fn receive(&mut self, image: &Image, input: usize) {
        match image.surplus(input) {
            Some(address) => self.emit().i32_const(0).i64_load(at(address)),
            None => self.emit().local_get(input as u32 + 1),
        };
    }

    /// Makes the word on the operand stack an input of the coming call, through a spare local.
    pub(super) fn pass(&mut self, image: &Image, input: usize, spare: u32) {
        if let Some(address) = image.surplus(input) {
            self.emit().local_set(spare).i32_const(0).local_get(spare).i64_store(at(address));
        }
    }
}

/// How a call whose operands have been pushed is made.
enum Destination {
    Function(u32),
    /// Through the table, with this type.
    Table(u32),
}

impl Compiler<'_, '_> {
    /// Lets the host of an embedded program interrupt it here. Nothing can run for long without
    /// going round a loop, making a tail call, or entering a function that makes other calls.
    pub(super) fn poll(&mut self) {
        if self.context.image.placement != Placement::Alone {
            self.code.poll();
        }
    }

    pub(super) fn prologue(&mut self, id: FunctionId) {
        if self.liveness.calls() {
            self.poll();
            self.emit().local_get(STACK).i64_const(0).i64_lt_s();
            self.code.unlikely().if_();
            self.set_site(self.function.site);
            self.overflow(id);
            self.code.end();
        }
        if let slots @ 1.. = self.liveness.pinned_slots() {
            self.code.frame_base();
            self.emit().i32_const(0).i32_const(8 * slots.cast_signed()).memory_fill(0);
        }
        for (input, var) in self.function.inputs().enumerate() {
            if input < MAX_PARAMETERS && self.liveness.pinned_slot(var).is_none() {
                self.frame.put_in_local(var, input as u32 + 1);
            } else {
                self.code.receive(self.context.image, input);
                self.define(var);
            }
        }
    }

    /// Leaves a function that has found the stack spent, before it has done anything.
    fn overflow(&mut self, id: FunctionId) {
        if !self.context.table.deepens {
            let overflow = self.context.routine("overflow");
            self.emit().local_get(STACK).return_call(overflow);
            return;
        }
        let count = self.function.inputs().count().min(MAX_PARAMETERS) as u32;
        for input in 0..count {
            self.code.frame_base();
            self.emit().local_get(input + 1).i64_store(at(8 * input));
        }
        let code = self.context.table.index(Entry::Direct(id));
        let deepen = self.context.routine("deepen");
        self.emit().local_get(STACK).i32_const(code.cast_signed()).i32_const(count.cast_signed());
        self.emit().return_call(deepen);
    }

    pub(super) fn call(&mut self, result: Var, call: &Call) {
        let pending = self.code.callee_stack(call.arguments.len().min(MAX_PARAMETERS));
        let destination = self.operands(call);
        // What only the callee needs is not a root here.
        self.release_dying(result);
        let slots = self.expose();
        self.code.keep_slots(pending, slots);
        match destination {
            Destination::Function(function) => self.emit().call(function),
            Destination::Table(ty) => self.emit().call_indirect(0, ty),
        };
        self.check_result(call.site);
    }

    pub(super) fn tail_call(&mut self, call: &Call) {
        self.poll();
        self.emit().local_get(STACK);
        match self.operands(call) {
            Destination::Function(function) => self.emit().return_call(function),
            Destination::Table(ty) => self.emit().return_call_indirect(0, ty),
        };
    }

    fn inputs(&mut self, inputs: impl Iterator<Item = Atom>) {
        for (input, atom) in inputs.enumerate() {
            self.push(atom);
            self.code.pass(self.context.image, input, self.word);
        }
    }

    fn operands(&mut self, call: &Call) -> Destination {
        let arguments = call.arguments.iter().copied();
        match call.callee {
            Callee::Direct(id) => {
                if self.context.program[id].site.is_none() {
                    self.set_site(call.site);
                }
                self.inputs(arguments);
                Destination::Function(
                    self.context.indices.function(Symbol::Code(Entry::Direct(id))),
                )
            }
            Callee::Value(callee) => {
                let count = call.arguments.len();
                self.set_site(call.site);
                self.inputs([callee].into_iter().chain(arguments));
                // The closure's own code if its arity matches, and else the general routine.
                let mismatch = self.context.table.index(Entry::Mismatch(count));
                self.push_pointer(callee);
                self.emit().i32_load(at(CODE)).i32_const(mismatch.cast_signed());
                self.push_pointer(callee);
                self.emit().i32_load(at(HEADER)).i32_const(closure_shape(count).cast_signed());
                self.emit().i32_eq().select();
                Destination::Table(self.context.indices.ty(signature(1 + count)))
            }
        }
    }

    pub(super) fn evaluate(&mut self, value: Atom, site: Option<Site>) {
        if !self.movable.contains(value) {
            return self.push(value);
        }
        self.prepare_slow_path();
        self.push_pointer(value);
        self.emit().i32_const(1).i32_and();
        self.code.if_word();
        self.push_pointer(value);
        self.emit().i32_load8_u(at(HEADER)).i32_const(THUNK.cast_signed()).i32_eq();
        self.code.if_word();
        self.result_of(value, INDIRECTION, site);
        for _ in 0..2 {
            self.emit().else_();
            self.push(value);
            self.code.end();
        }
    }

    pub(super) fn force(&mut self, lazy: Atom, site: Option<Site>) {
        self.prepare_slow_path();
        self.result_of(lazy, LAZY | DONE, site);
    }

    /// Pushes whether an object has a shape, as an `i32`.
    pub(super) fn has_shape(&mut self, object: Atom, shape: u32) {
        self.push_pointer(object);
        self.emit().i32_load(at(HEADER)).i32_const(shape.cast_signed()).i32_eq();
    }

    /// Pushes the result of a thunk or a lazy value, which has the shape `done` if it is known.
    fn result_of(&mut self, delayed: Atom, done: u32, site: Option<Site>) {
        self.has_shape(delayed, done);
        self.code.if_word();
        self.push_pointer(delayed);
        self.emit().i64_load(at(FIELDS)).else_();
        self.set_site(site);
        self.preserving("evaluate", |this| this.push_pointer(delayed));
        self.check_result(site);
        self.code.end();
    }
}
