//! A program that is ready to be interpreted, whose functions can be called one at a time.

use std::cell::RefCell;

use super::flatten::{Code, flatten};
use super::heap::{Header, Heap, Value};
use super::{Machine, Stop};
use crate::Outcome;
use crate::ir::{Atom, FunctionId, Program, Static};

/// A program, with its static objects and its globals in some [`Heap`].
pub struct Unit<Handle> {
    pub(super) program: Program,
    pub(super) code: Vec<Code>,
    pub(super) statics: Vec<Value<Handle>>,
    pub(super) globals: RefCell<Vec<Value<Handle>>>,
}

/// How a call came back.
pub enum Reply<Handle> {
    /// With a result.
    Return(Value<Handle>),
    /// With an exception.
    Raise(Value<Handle>),
    /// With a tail call, of a function that is [foreign](Header::Foreign), for its caller to make.
    Apply(Value<Handle>, Vec<Value<Handle>>),
}

impl<Handle: Clone> Unit<Handle> {
    /// Makes the program's static objects.
    pub fn new(program: Program, heap: &mut impl Heap<Handle = Handle>) -> Result<Self, Outcome> {
        let mut statics: Vec<Value<Handle>> = Vec::new();
        for object in &program.statics {
            let constant = |atom: &Atom| match *atom {
                Atom::Static(id) => statics[id.index()].clone(),
                Atom::Int(value) => Value::Int(value),
                _ => unreachable!("a static object holds only constant words"),
            };
            let object = match object {
                Static::String(bytes) => heap.allocate_string(bytes.clone()),
                Static::Float(bits) => heap.allocate(Header::Float(*bits), Vec::new()),
                Static::I64(value) => heap.allocate(Header::I64(*value), Vec::new()),
                Static::Object(shape, slots) => {
                    heap.allocate(Header::Made(*shape), slots.iter().map(constant).collect())
                }
            };
            statics.push(Value::Object(object?));
        }
        let code = program.functions.iter().map(flatten).collect();
        let globals = RefCell::new(vec![Value::Int(0); program.globals.len()]);
        Ok(Self { program, code, statics, globals })
    }

    /// Runs the program's `main`.
    pub fn main(&self, heap: &mut impl Heap<Handle = Handle>) -> Result<Reply<Handle>, Outcome> {
        Machine::new(self, heap).run(|machine| machine.enter(self.program.main))
    }

    /// Applies one of its closures or partial applications.
    pub fn apply(
        &self,
        heap: &mut impl Heap<Handle = Handle>,
        function: Handle,
        arguments: Vec<Value<Handle>>,
    ) -> Result<Reply<Handle>, Outcome> {
        Machine::new(self, heap).run(|machine| machine.apply(Value::Object(function), arguments))
    }

    /// Runs the code of one of its thunks or lazy values, whose state is the heap's affair.
    pub fn evaluate(
        &self,
        heap: &mut impl Heap<Handle = Handle>,
        thunk: Handle,
        code: FunctionId,
    ) -> Result<Reply<Handle>, Outcome> {
        Machine::new(self, heap).run(|machine| -> Result<(), Stop> {
            machine.stack.extend(self.program[code].closure.map(|_| Value::Object(thunk)));
            machine.enter(code)
        })
    }
}
