//! The interpreter: the reference for what the IR means.
//!
//! It keeps its own stacks, so no program can overflow the host's.

mod backtrace;
mod counting;
mod flatten;
mod heap;
mod offload;
mod primitive;
mod streams;
mod unit;

use frontdoor_surface::{Fault, Primitive};

use crate::ir::{Atom, Call, Callee, DEPTH_RESERVE, FunctionId, Op, Program, Repr, Shape, Site};
use crate::ir::{Slot, Tail, Var};
use crate::offload::Accelerator;
use crate::{Backtrace, Host, Outcome};

use counting::CountingHeap;
use flatten::{Action, Code, Landing};

pub use heap::{Header, Heap, Paused, Value};
pub use unit::{Reply, Unit};

/// Runs a program to its end.
pub fn interpret(program: &Program, host: &mut dyn Host) -> Outcome {
    run(program, &mut CountingHeap::new(host, None))
}

/// The same, with something to answer `par.ask`.
pub fn interpret_accelerated(
    program: &Program,
    host: &mut dyn Host,
    accelerator: &mut dyn Accelerator,
) -> Outcome {
    run(program, &mut CountingHeap::new(host, Some(accelerator)))
}

fn run(program: &Program, heap: &mut CountingHeap) -> Outcome {
    heap.host.starting();
    match Unit::new(program.clone(), heap).and_then(|unit| unit.main(heap)) {
        Ok(Reply::Return(_)) => Outcome::Exited(0),
        Ok(Reply::Raise(_) | Reply::Apply(..)) => Outcome::Trapped,
        Err(outcome) => outcome,
    }
}

type Word<H> = Value<<H as Heap>::Handle>;

/// Why a step did not simply lead to the next.
enum Stop {
    Fault(Fault),
    End(Outcome),
    /// The outermost call is over, and has left its reply.
    Replied,
}

impl From<Outcome> for Stop {
    fn from(outcome: Outcome) -> Self {
        Self::End(outcome)
    }
}

const TRAP: Stop = Stop::End(Outcome::Trapped);

/// A place in a running function.
#[derive(Clone, Copy)]
struct Place<'p> {
    code: &'p Code,
    /// The next step.
    step: usize,
    /// Where the function's variables start on the stack.
    base: usize,
}

/// What is to be done with a result.
enum Continuation<'p, H: Heap> {
    Resume(Place<'p>),
    /// Keep it in a thunk of this shape.
    Update(H::Handle, Shape),
    /// Apply it to surplus arguments.
    Apply(Vec<Word<H>>),
}

struct Machine<'p, H: Heap> {
    unit: &'p Unit<H::Handle>,
    heap: &'p mut H,
    /// What waits to be written to stream 1.
    output: Vec<u8>,
    reply: Option<Reply<H::Handle>>,
    here: Place<'p>,
    stack: Vec<Word<H>>,
    continuations: Vec<Continuation<'p, H>>,
    /// The number of suspended functions.
    depth: u32,
    budget: u32,
    /// Whether a stack overflow is being reported, on the reserve.
    overflowing: bool,
    /// The frames that the latest exception has left.
    unwound: Backtrace,
    /// Those of the exception that is being reported, which may raise others.
    kept: Option<Backtrace>,
}

impl<'p, H: Heap> Machine<'p, H> {
    fn new(unit: &'p Unit<H::Handle>, heap: &'p mut H) -> Self {
        Self {
            unit,
            budget: heap.host().depth_budget(),
            heap,
            output: Vec::new(),
            reply: None,
            here: Place { code: &unit.code[unit.program.main.index()], step: 0, base: 0 },
            stack: Vec::new(),
            continuations: Vec::new(),
            depth: 0,
            overflowing: false,
            unwound: Backtrace::default(),
            kept: None,
        }
    }

    fn run(
        mut self,
        start: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Result<Reply<H::Handle>, Outcome> {
        let mut result = start(&mut self);
        let ending = loop {
            result = match result {
                Ok(()) => self.step(),
                Err(Stop::End(outcome)) => {
                    // A hook may end the program itself when the stack overflows.
                    if self.overflowing && matches!(outcome, Outcome::Exited(_)) {
                        self.fail_here();
                    }
                    break Err(outcome);
                }
                Err(Stop::Replied) => break self.reply.take().ok_or(Outcome::Trapped),
                Err(Stop::Fault(fault)) => {
                    self.suspend();
                    self.stack.push(Value::Int(fault as i64));
                    self.enter(self.unit.program.fault)
                }
            };
        };
        self.flush().and(ending)
    }

    fn finish(&mut self, reply: Reply<H::Handle>) -> Result<(), Stop> {
        self.reply = Some(reply);
        Err(Stop::Replied)
    }

    fn poll(&self) -> Result<(), Stop> {
        if self.heap.is_interrupted() { Err(Outcome::Interrupted.into()) } else { Ok(()) }
    }

    fn value(&self, atom: Atom) -> Word<H> {
        match atom {
            Atom::Var(var) => self.stack[self.position(var)].clone(),
            Atom::Int(value) => Value::Int(value),
            Atom::Static(id) => self.unit.statics[id.index()].clone(),
            Atom::F64(bits) => Value::F64(bits),
            Atom::I64(value) => Value::I64(value),
            Atom::Hole => Value::Int(0),
        }
    }

    fn position(&self, var: Var) -> usize {
        self.here.base + self.here.code.positions[var.index()]
    }

    fn values(&self, atoms: &[Atom]) -> Vec<Word<H>> {
        atoms.iter().map(|&atom| self.value(atom)).collect()
    }

    fn int(&self, atom: Atom) -> Result<i64, Stop> {
        if let Value::Int(value) = self.value(atom) { Ok(value) } else { Err(TRAP) }
    }

    fn object(&self, atom: Atom) -> Result<H::Handle, Stop> {
        if let Value::Object(object) = self.value(atom) { Ok(object) } else { Err(TRAP) }
    }

    fn allocate(&mut self, header: Header, slots: Vec<Word<H>>) -> Result<Word<H>, Stop> {
        Ok(Value::Object(self.heap.allocate(header, slots)?))
    }

    fn blame(&mut self, site: Option<Site>) {
        if let Some(site) = site {
            *self.heap.site() = site.bits();
        }
    }

    /// Puts the values of atoms on the stack in place of everything above `height`.
    fn replace(&mut self, height: usize, atoms: &[Atom]) {
        let top = self.stack.len();
        for &atom in atoms {
            self.stack.push(self.value(atom));
        }
        self.stack.drain(height..top);
    }

    fn step(&mut self) -> Result<(), Stop> {
        let Place { code, step, base } = self.here;
        self.here.step += 1;
        match &code.steps[step].action {
            Action::Push(atom) => self.stack.push(self.value(*atom)),
            Action::Compute(op) => return self.compute(op),
            Action::Jump(landing, atoms) => {
                let Landing { step, height } = code.landings[*landing];
                self.replace(base + height, atoms);
                self.here.step = step;
                return self.poll();
            }
            Action::Switch(key, cases) => {
                if let Ok(case) = cases.binary_search_by_key(&self.int(*key)?, |case| case.0) {
                    self.here.step = cases[case].1;
                }
            }
            Action::Leave(Tail::Return(atom)) => return self.return_(self.value(*atom)),
            Action::Leave(Tail::Call(call)) => return self.call(call, true),
            Action::Leave(Tail::Raise(exception, site)) => {
                self.blame(*site);
                self.unwound = Backtrace::default();
                return self.raise(self.value(*exception));
            }
            Action::Leave(Tail::Reraise(exception)) => return self.raise(self.value(*exception)),
            Action::Leave(_) => return Err(TRAP),
        }
        Ok(())
    }

    /// Pushes an operation's result, or starts code that will.
    fn compute(&mut self, op: &Op) -> Result<(), Stop> {
        let index = |(Slot::Field(index) | Slot::Capture(index))| index as usize;
        let unit = Value::Int(0);
        let result = match *op {
            Op::Call(ref call) => return self.call(call, false),
            Op::Primitive(Primitive::Force, ref operands, site) => {
                return self.force(self.object(operands[0])?, site);
            }
            Op::Primitive(Primitive::ParAsk, ref operands, site) => {
                self.blame(site);
                self.ask(operands[0])?
            }
            Op::Primitive(Primitive::ParDefer | Primitive::ParSettle, ..) => unit,
            Op::Evaluate(atom, site) => match self.value(atom) {
                Value::Object(object) if self.is_thunk(&object) => return self.force(object, site),
                value => value,
            },
            Op::Primitive(primitive, ref operands, site) => {
                self.primitive(primitive, operands).inspect_err(|_| self.blame(site))?
            }
            Op::New(shape, ref slots) => self.allocate(Header::Made(shape), self.values(slots))?,
            Op::Load(object, slot) => {
                self.heap.load(&self.object(object)?, index(slot)).ok_or(TRAP)?
            }
            Op::Store(object, slot, value) => {
                self.heap
                    .store(&self.object(object)?, index(slot), self.value(value))
                    .ok_or(TRAP)?;
                unit
            }
            Op::LoadAt([object, index]) => {
                self.heap.load(&self.object(object)?, self.int(index)? as usize).ok_or(TRAP)?
            }
            Op::StoreAt([object, index, value]) => {
                let (object, index) = (self.object(object)?, self.int(index)? as usize);
                self.heap.store(&object, index, self.value(value)).ok_or(TRAP)?;
                unit
            }
            Op::Box(_, atom) => match self.value(atom) {
                Value::F64(bits) => self.allocate(Header::Float(bits), Vec::new())?,
                Value::I64(value) => self.allocate(Header::I64(value), Vec::new())?,
                Value::Int(_) | Value::Object(_) => return Err(TRAP),
            },
            // A heap that is shared with compiled code has its small integers.
            Op::Unbox(Repr::I64, atom) if let Value::Int(value) = self.value(atom) => {
                Value::I64(value)
            }
            Op::Unbox(repr, atom) => match (repr, self.heap.header(&self.object(atom)?)) {
                (Repr::F64, Header::Float(bits)) => Value::F64(bits),
                (Repr::I64, Header::I64(value)) => Value::I64(value),
                _ => return Err(TRAP),
            },
            Op::Get(var) => self.value(Atom::Var(var)),
            Op::Set(var, atom) => {
                let position = self.position(var);
                self.stack[position] = self.value(atom);
                unit
            }
            Op::GetGlobal(global) => self.unit.globals.borrow()[global.index()].clone(),
            Op::SetGlobal(global, atom) => {
                self.unit.globals.borrow_mut()[global.index()] = self.value(atom);
                unit
            }
            Op::GetSite => Value::I64(*self.heap.site()),
            Op::SetSite(atom) => {
                let Value::I64(site) = self.value(atom) else { return Err(TRAP) };
                match site {
                    Site::FAULTED => self.fail_here(),
                    Site::UNCAUGHT => self.keep_backtrace(),
                    Site::REPORTED => self.fail(),
                    _ => {}
                }
                *self.heap.site() = site.max(0);
                unit
            }
        };
        self.stack.push(result);
        Ok(())
    }

    fn ask(&mut self, request: Atom) -> Result<Word<H>, Stop> {
        let (request, stack, continuations) =
            (self.value(request), &self.stack, &self.continuations);
        let frames = || {
            let waiting = continuations.iter().flat_map(|continuation| match continuation {
                Continuation::Resume(_) => Vec::new(),
                Continuation::Update(thunk, _) => vec![Value::Object(thunk.clone())],
                Continuation::Apply(arguments) => arguments.clone(),
            });
            stack.iter().cloned().chain(waiting).collect()
        };
        let (statics, globals) = (&self.unit.statics, &self.unit.globals.borrow());
        Ok(self.heap.ask(&request, Paused { statics, globals, frames: &frames })?)
    }

    fn is_thunk(&self, object: &H::Handle) -> bool {
        matches!(
            self.heap.header(object),
            Header::Made(Shape::Thunk(_))
                | Header::Running(Shape::Thunk(_))
                | Header::Finished(Shape::Thunk(_))
                | Header::Failed
                | Header::Suspended { is_implicit: true }
        )
    }

    fn force(&mut self, thunk: H::Handle, site: Option<Site>) -> Result<(), Stop> {
        match self.heap.header(&thunk) {
            Header::Finished(_) => {
                self.stack.push(self.heap.load(&thunk, 0).ok_or(TRAP)?);
                Ok(())
            }
            Header::Failed => {
                self.blame(site);
                let exception = self.heap.load(&thunk, 0).ok_or(TRAP)?;
                self.unwound = Backtrace::default();
                self.unwound.extend_to(site);
                self.raise(exception)
            }
            Header::Suspended { .. } => {
                self.blame(site);
                self.flush()?;
                match self.heap.force(&thunk)? {
                    Reply::Return(result) => self.stack.push(result),
                    Reply::Raise(exception) => return self.raise(exception),
                    Reply::Apply(..) => return Err(TRAP),
                }
                Ok(())
            }
            Header::Running(_) => {
                self.blame(site);
                Err(Stop::Fault(Fault::Loop))
            }
            Header::Made(shape @ (Shape::Thunk(code) | Shape::Lazy(code))) => {
                self.blame(site);
                self.heap.advance(&thunk, Header::Running(shape), None);
                self.suspend();
                self.continuations.push(Continuation::Update(thunk.clone(), shape));
                self.stack.extend(self.unit.program[code].closure.map(|_| Value::Object(thunk)));
                self.enter(code)
            }
            _ => Err(TRAP),
        }
    }

    /// Arranges to come back here, and starts an empty frame.
    fn suspend(&mut self) {
        self.continuations.push(Continuation::Resume(self.here));
        self.depth += 1;
        self.here.base = self.stack.len();
    }

    fn call(&mut self, call: &Call, is_tail: bool) -> Result<(), Stop> {
        self.blame(call.site);
        match call.callee {
            Callee::Direct(function) => {
                let base = if is_tail { self.here.base } else { self.stack.len() };
                self.replace(base, &call.arguments);
                if !is_tail {
                    self.suspend();
                }
                self.here.base = base;
                self.enter(function)
            }
            Callee::Value(function) => {
                let (function, arguments) = (self.value(function), self.values(&call.arguments));
                if !is_tail {
                    self.suspend();
                }
                self.apply(function, arguments)
            }
        }
    }

    /// Starts a function whose inputs make up the current frame.
    fn enter(&mut self, function: FunctionId) -> Result<(), Stop> {
        self.here =
            Place { code: &self.unit.code[function.index()], step: 0, base: self.here.base };
        if self.depth <= self.budget {
            self.overflowing = false;
        } else if !self.overflowing {
            self.overflowing = true;
            self.blame(self.unit.program[function].site);
            return Err(Stop::Fault(Fault::StackOverflow));
        } else if self.depth - self.budget > DEPTH_RESERVE {
            return Err(Stop::End(Outcome::Exhausted));
        }
        self.poll()
    }

    /// Applies a function value, in place of the current frame.
    fn apply(&mut self, function: Word<H>, mut arguments: Vec<Word<H>>) -> Result<(), Stop> {
        let Value::Object(mut closure) = function else { return Err(TRAP) };
        let header = self.heap.header(&closure);
        if header == Header::Foreign {
            return self.apply_foreign(closure, arguments);
        }
        if header == Header::Partial {
            let mut slots = (0..).map_while(|slot| self.heap.load(&closure, slot));
            let Some(Value::Object(inner)) = slots.next() else { return Err(TRAP) };
            arguments.splice(0..0, slots);
            closure = inner;
        }
        let Header::Made(Shape::Closure(code)) = self.heap.header(&closure) else {
            return Err(TRAP);
        };
        let function = &self.unit.program[code];
        if arguments.len() < function.parameters.len() {
            arguments.insert(0, Value::Object(closure));
            let partial = self.allocate(Header::Partial, arguments)?;
            return self.return_(partial);
        }
        if arguments.len() > function.parameters.len() {
            let surplus = arguments.split_off(function.parameters.len());
            self.continuations.push(Continuation::Apply(surplus));
        }
        self.stack.truncate(self.here.base);
        self.stack.extend(function.closure.map(|_| Value::Object(closure)));
        self.stack.append(&mut arguments);
        self.enter(code)
    }

    /// A tail call goes back to whoever started the machine, so that it too takes no stack.
    fn apply_foreign(&mut self, function: H::Handle, arguments: Vec<Word<H>>) -> Result<(), Stop> {
        if self.continuations.is_empty() {
            return self.finish(Reply::Apply(Value::Object(function), arguments));
        }
        self.stack.truncate(self.here.base);
        self.flush()?;
        match self.heap.apply(&function, &arguments)? {
            Reply::Return(result) => self.return_(result),
            Reply::Raise(exception) => {
                // It comes from the callee's frame, which has no handlers here.
                self.here.step = 0;
                self.raise(exception)
            }
            Reply::Apply(..) => Err(TRAP),
        }
    }

    fn return_(&mut self, result: Word<H>) -> Result<(), Stop> {
        self.stack.truncate(self.here.base);
        loop {
            match self.continuations.pop() {
                None => return self.finish(Reply::Return(result)),
                Some(Continuation::Apply(arguments)) => return self.apply(result, arguments),
                Some(Continuation::Update(thunk, shape)) => {
                    self.heap.advance(&thunk, Header::Finished(shape), Some(result.clone()));
                }
                Some(Continuation::Resume(place)) => {
                    self.here = place;
                    self.depth -= 1;
                    self.stack.push(result);
                    return Ok(());
                }
            }
        }
    }

    fn raise(&mut self, exception: Word<H>) -> Result<(), Stop> {
        loop {
            // A function that overflowed as it was entered has taken no step.
            let Place { code, step, base } = self.here;
            if let Some(handler) = step.checked_sub(1).and_then(|step| code.steps[step].handler) {
                let Landing { step, height } = code.landings[handler];
                self.stack.truncate(base + height);
                self.stack.push(exception);
                self.here.step = step;
                self.overflowing &= self.depth > self.budget;
                return Ok(());
            }
            self.here = loop {
                let Some(continuation) = self.continuations.pop() else {
                    return self.finish(Reply::Raise(exception));
                };
                match continuation {
                    Continuation::Resume(place) => {
                        if self.unit.program.inlined.is_some() {
                            self.unwound.extend_to(place.site());
                        }
                        break place;
                    }
                    Continuation::Apply(_) => {}
                    Continuation::Update(thunk, Shape::Thunk(_)) => {
                        self.heap.advance(&thunk, Header::Failed, Some(exception.clone()));
                    }
                    Continuation::Update(thunk, shape) => {
                        self.heap.advance(&thunk, Header::Made(shape), None);
                    }
                }
            };
            self.depth -= 1;
        }
    }
}
