//! Runs the statements of a function's IR.

use frontdoor_core::ir::{Atom, Block, Call, Callee, Function, Label, Op, Repr, Shape, Site};
use frontdoor_core::ir::{Slot, Statement, Tail, Var};
use frontdoor_core::offload::Header;
use rustc_hash::FxHashMap;

use super::control::Target;
use super::object::Origin;
use super::value::Value;
use super::{Compiler, Flow};
use crate::element::Number;
use crate::operator::{Exit, Operand, Trap};
use crate::reason::Reason;

/// What holds a mutable variable.
const VARIABLE: Header = Header::Made(Shape::Block { tag: 0, mutable: true });

/// One inlined call.
struct Frame {
    values: FxHashMap<Var, Value>,
    labels: FxHashMap<Label, Target>,
    result: Target,
}

impl Compiler<'_> {
    pub(super) fn body(&mut self, code: &Function, inputs: Vec<Value>, result: Target) -> Flow<()> {
        let values = code.inputs().zip(inputs).collect();
        self.block(&mut Frame { values, labels: FxHashMap::default(), result }, &code.body)
    }

    fn block(&mut self, frame: &mut Frame, Block { statements, tail }: &Block) -> Flow<()> {
        self.stop_if_doomed(statements, tail)?;
        for (index, statement) in statements.iter().enumerate() {
            self.spend()?;
            let rest = &statements[index + 1..];
            match statement {
                Statement::Let(var, op) => {
                    let value = self.op(frame, op)?;
                    frame.values.insert(*var, value);
                }
                Statement::Mutable(var, atom) => {
                    let first = self.atom(frame, *atom);
                    frame.values.insert(*var, self.new_cell(VARIABLE, vec![first]));
                }
                Statement::Join(label, variables, body) => {
                    let values = self.values_of(|this, target| {
                        frame.labels.insert(*label, target);
                        this.block(frame, body)
                    })?;
                    frame.values.extend(variables.iter().copied().zip(values));
                    self.stop_if_doomed(rest, tail)?;
                }
                // No exception is ever raised in a kernel, so the handler is not needed.
                Statement::Catch(_, body) => {
                    let outer = self.catching;
                    self.catching |= !self.context.doom.is_doomed(self.context.program, rest, tail);
                    let left = self.block(frame, body);
                    self.catching = outer;
                    return left;
                }
            }
        }
        self.spend()?;
        self.tail(frame, tail)
    }

    fn stop_if_doomed(&mut self, code: &[Statement], tail: &Tail) -> Flow<()> {
        if code.is_empty() && *tail == Tail::Unreachable {
            return Err(self.end(Exit::Dead));
        }
        if self.context.doom.is_doomed(self.context.program, code, tail) {
            return Err(self.trap(Trap::Fails));
        }
        Ok(())
    }

    fn tail(&mut self, frame: &mut Frame, tail: &Tail) -> Flow<()> {
        match tail {
            Tail::Return(atom) => {
                let value = self.atom(frame, *atom);
                self.jump(frame.result, vec![value])
            }
            Tail::Call(call) => self.call(frame, call, frame.result),
            Tail::Jump(label, atoms) => {
                let values = self.atoms(frame, atoms);
                self.jump(frame.labels[label], values)
            }
            Tail::If(test, then, otherwise) => {
                let test = self.int(frame, *test)?;
                self.branch(test, &mut |this, holds| {
                    this.block(frame, if holds { then } else { otherwise })
                })
            }
            Tail::Switch(key, cases, default) => {
                let keys: Vec<_> = cases.iter().map(|case| case.0).collect();
                let key = self.int(frame, *key)?;
                self.switch(key, &keys, &mut |this, position| {
                    this.block(frame, cases.get(position).map_or(default, |case| &case.1))
                })
            }
            Tail::Loop(label, variables, body) => {
                let first = variables.iter().map(|it| self.atom(frame, it.1)).collect();
                self.repeat(first, &mut |this, again, values| {
                    frame.labels.insert(*label, again);
                    frame.values.extend(variables.iter().map(|it| it.0).zip(values));
                    this.block(frame, body)
                })
            }
            Tail::Raise(..) | Tail::Reraise(_) | Tail::Unreachable => Err(self.trap(Trap::Fails)),
        }
    }

    fn call(&mut self, frame: &Frame, call: &Call, result: Target) -> Flow<()> {
        self.blame(call.site);
        let arguments = self.atoms(frame, &call.arguments);
        match call.callee {
            Callee::Direct(code) => self.enter(code, arguments, result),
            Callee::Value(function) => {
                let function = self.atom(frame, function);
                self.apply(function, arguments, result)
            }
        }
    }

    fn op(&mut self, frame: &Frame, op: &Op) -> Flow<Value> {
        let mut operands: Vec<_> = op.atoms().map(|atom| self.atom(frame, atom)).collect();
        let position = |(Slot::Field(it) | Slot::Capture(it))| Operand::Constant(it.into());
        match *op {
            Op::Call(ref call) => self.value_of(|this, result| this.call(frame, call, result)),
            Op::Primitive(primitive, _, site) => {
                self.blame(site);
                self.primitive(primitive, operands)
            }
            Op::Evaluate(_, site) => {
                self.blame(site);
                self.evaluate(operands.remove(0))
            }
            Op::New(shape, ref slots) => {
                let is_fixed = matches!(
                    shape,
                    Shape::Block { mutable: false, .. } | Shape::Closure(_) | Shape::Exception
                );
                Ok(match is_fixed && !slots.contains(&Atom::Hole) {
                    true => Value::Object(Header::Made(shape), operands.into()),
                    false => self.new_cell(Header::Made(shape), operands),
                })
            }
            Op::Load(_, slot) => self.load(&operands[0], position(slot)),
            Op::Store(_, slot, _) => self.store(&operands[0], position(slot), &operands[1]),
            Op::LoadAt([_, position]) => {
                let position = self.int(frame, position)?;
                self.load(&operands[0], self.pinned(position))
            }
            Op::StoreAt([_, position, _]) => {
                let position = self.int(frame, position)?;
                self.store(&operands[0], position, &operands[2])
            }
            Op::Box(..) => Ok(operands.remove(0)),
            Op::Unbox(repr, _) => {
                let number = self.number_for(repr);
                Ok(Value::Number(number, self.operand(&operands[0], number)?))
            }
            Op::Get(var) => Ok(self.slot(&frame.values[&var], 0)),
            Op::Set(var, _) => self.store(&frame.values[&var], Operand::Constant(0), &operands[0]),
            Op::GetGlobal(id) => {
                Ok(self.import(self.context.memory.global(id), Origin::Global(id)))
            }
            Op::SetGlobal(..) => Err(self.refuse(Reason::Writes)),
            // Only a failure looks at the site, and a failure is run again on the CPU.
            Op::GetSite => Ok(Value::Number(self.number_for(Repr::I64), Operand::Constant(0))),
            Op::SetSite(_) => Ok(Value::UNIT),
        }
    }

    pub(super) fn blame(&mut self, site: Option<Site>) {
        self.site = site.or(self.site);
    }

    pub(super) fn number_for(&self, repr: Repr) -> Number {
        match repr {
            Repr::Word => Number::Int,
            Repr::F64 => Number::Float,
            Repr::I64 => Number::wide(self.context.memory),
        }
    }

    fn int(&mut self, frame: &Frame, atom: Atom) -> Flow<Operand> {
        let value = self.atom(frame, atom);
        self.operand(&value, Number::Int)
    }

    fn atoms(&mut self, frame: &Frame, atoms: &[Atom]) -> Vec<Value> {
        atoms.iter().map(|&atom| self.atom(frame, atom)).collect()
    }

    fn atom(&mut self, frame: &Frame, atom: Atom) -> Value {
        match atom {
            Atom::Var(var) => frame.values[&var].clone(),
            _ => self.constant(atom),
        }
    }
}
