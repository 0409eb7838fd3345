//! Calls and thunks, all of which are inlined.

use frontdoor_core::ir::{FunctionId, Shape};
use frontdoor_core::offload::{Address, Header};

use super::control::Target;
use super::value::{Contents, Value};
use super::{Compiler, Flow};
use crate::operator::{Exit, Trap};
use crate::reason::Reason;

/// How often a function may be inlined inside itself, as its arguments' structure runs out.
const MAX_NESTING: usize = 12;
/// The most statements to run in the hope that a captured thunk is plain arithmetic.
const MAX_SPECULATION: usize = 500;

/// A call that is being inlined.
pub(super) struct Activation {
    code: FunctionId,
    inputs: Vec<Value>,
    result: Target,
    /// Where a tail call of the same function goes.
    again: Target,
}

impl Compiler<'_> {
    /// Calls known code, which returns by a jump to `result`.
    pub(super) fn enter(
        &mut self,
        code: FunctionId,
        inputs: Vec<Value>,
        result: Target,
    ) -> Flow<()> {
        let outer: Vec<_> = self.activations.iter().filter(|it| it.code == code).collect();
        if let Some(activation) = outer.iter().find(|it| it.result == result) {
            return self.jump(activation.again, inputs);
        }
        let is_alike = |(a, b): (&Value, &Value)| {
            a == b || matches!((a, b), (Value::Number(..), Value::Number(..)))
        };
        if outer.len() >= MAX_NESTING
            || outer.iter().any(|it| it.inputs.iter().zip(&inputs).all(is_alike))
        {
            return Err(self.refuse(Reason::Recursion));
        }

        let (function, site) = (&self.context.program[code], self.site);
        let left = self.repeat(inputs, &mut |this, again, inputs| {
            this.activations.push(Activation { code, inputs: inputs.clone(), result, again });
            this.blame(function.site);
            let left = this.body(function, inputs, result);
            this.activations.pop();
            left
        });
        self.site = site.or(function.site);
        left
    }

    /// Calls any function value.
    pub(super) fn apply(
        &mut self,
        function: Value,
        mut arguments: Vec<Value>,
        result: Target,
    ) -> Flow<()> {
        if let Value::Choice(which, cases) = &function {
            let tested: Vec<_> = (0..cases.len() as i64 - 1).collect();
            return self.switch(*which, &tested, &mut |this, position| {
                this.apply(cases[position].clone(), arguments.clone(), result)
            });
        }
        let code = match self.outside(&function) {
            Some((Header::Made(Shape::Closure(code)), _)) => code,
            Some((Header::Partial, length)) => {
                arguments.splice(0..0, (1..length).map(|slot| self.slot(&function, slot)));
                let function = self.slot(&function, 0);
                return self.apply(function, arguments, result);
            }
            _ => return Err(self.end(Exit::Dead)),
        };
        let callee = &self.context.program[code];
        if arguments.len() < callee.parameters.len() {
            arguments.insert(0, function);
            return self.jump(result, vec![Value::Object(Header::Partial, arguments.into())]);
        }
        let surplus = arguments.split_off(callee.parameters.len());
        arguments.splice(0..0, callee.closure.map(|_| function));
        if surplus.is_empty() {
            return self.enter(code, arguments, result);
        }
        let function = self.value_of(|this, result| this.enter(code, arguments, result))?;
        self.apply(function, surplus, result)
    }

    /// Sees through an implicit thunk.
    pub(super) fn evaluate(&mut self, value: Value) -> Flow<Value> {
        match self.outside(&value) {
            Some((
                Header::Made(Shape::Thunk(_))
                | Header::Running(Shape::Thunk(_))
                | Header::Finished(Shape::Thunk(_))
                | Header::Failed,
                _,
            )) => self.force(value),
            _ => Ok(value),
        }
    }

    /// The result of a thunk or a lazy value.
    pub(super) fn force(&mut self, thunk: Value) -> Flow<Value> {
        match (self.outside(&thunk), &thunk) {
            (Some((Header::Finished(_), _)), _) => Ok(self.slot(&thunk, 0)),
            (Some((Header::Made(shape), _)), &Value::Cell(cell)) => {
                let result = self.run(shape, thunk)?;
                let slots = [result.clone()].into();
                self.path.cells.insert(cell, Contents { header: Header::Finished(shape), slots });
                Ok(result)
            }
            (Some((Header::Made(shape), _)), &Value::Heap(address)) => {
                self.speculate(shape, address).ok_or_else(|| match shape {
                    Shape::Thunk(_) => self.trap(Trap::Wants(address)),
                    // Forcing an explicit one is an effect, which the program can see.
                    _ => self.refuse(Reason::Lazy),
                })
            }
            _ => Err(self.trap(Trap::Fails)),
        }
    }

    fn run(&mut self, shape: Shape, thunk: Value) -> Flow<Value> {
        let Some(code) = shape.function() else { return Err(self.end(Exit::Dead)) };
        let inputs = self.context.program[code].closure.map(|_| thunk).into_iter().collect();
        self.value_of(|this, result| this.enter(code, inputs, result))
    }

    /// Makes a captured thunk part of the operator, if it is short and can neither loop nor fail.
    fn speculate(&mut self, shape: Shape, thunk: Address) -> Option<Value> {
        let Shape::Thunk(_) = shape else { return None };
        let (mark, path, refusal) = (self.mark(), self.path.clone(), self.refusal.take());
        let spared = self.work_left.saturating_sub(MAX_SPECULATION);
        self.work_left -= spared;
        let outer = std::mem::replace(&mut self.speculating, true);
        self.move_on();
        let result = self.run(shape, Value::Heap(thunk)).ok();
        self.speculating = outer;
        self.work_left += spared;
        let gave_up = std::mem::replace(&mut self.refusal, refusal).is_some();
        if result.is_none() || gave_up || self.traps.len() > mark.traps {
            self.roll_back(&mark);
            self.path = path;
            return None;
        }
        result
    }
}
