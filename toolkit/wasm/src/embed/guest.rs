//! Calls between the host and the program, in both directions.

use std::io;
use std::ops::Range;
use std::rc::Rc;

use frontdoor_core::ir::Program;
use frontdoor_core::ir::Shape;
use frontdoor_core::{Header, Heap, Host, Outcome, Reply, Stream, Unit, Value};
use wasmtime::{AsContextMut, Caller, StoreContextMut, TypedFunc, Val, WasmParams, WasmResults};

use super::{Handle, Main, Shared, State, read, stack_address, write};
use crate::layout::{FRAME_BYTES, RAISED, immediate};
use crate::wasi::Stop;

/// What the engine and the host may need beyond the program's budget, as when it overflows.
const STACK_MARGIN: usize = 96 << 20;

pub(super) type Word = Value<Handle>;

type Native = dyn Fn(&mut Guest, Word) -> Result<Word, Outcome>;

/// A running program's [`Heap`], between two of its steps.
pub struct Guest<'a> {
    pub(super) store: StoreContextMut<'a, State>,
    pub(super) shared: &'a Shared,
    pub(super) stack: i64,
    pub(super) site: i64,
    /// The codes of the unit that is being interpreted. The first is for its partial applications.
    pub(super) own: Range<u32>,
}

/// What the host's closures and thunks run. Each has a number, beside its table index.
#[derive(Default)]
pub(super) struct Codes(Vec<(Range<u32>, Code)>);

#[derive(Clone)]
enum Code {
    Interpreted(Rc<Unit<Handle>>),
    Native(Rc<Native>),
}

impl Codes {
    /// The number of a thunk that was cut short after it had lost its captures.
    pub(super) const ABANDONED: u32 = 0;

    fn next(&self, count: usize) -> Range<u32> {
        let first = self.0.last().map_or(Self::ABANDONED + 1, |(numbers, _)| numbers.end);
        first..first + count as u32
    }

    fn find(&self, number: u32) -> Option<(Range<u32>, Code)> {
        let index = self.0.partition_point(|(numbers, _)| numbers.start <= number);
        self.0.get(index.checked_sub(1)?).cloned()
    }
}

impl<'a> Guest<'a> {
    pub(super) fn new(
        store: StoreContextMut<'a, State>,
        shared: &'a Shared,
        stack: i64,
        site: i64,
    ) -> Self {
        Self { store, shared, stack, site, own: 0..0 }
    }

    /// Runs the `main` of a compiled part.
    pub fn start(&mut self, main: Main) -> Result<Reply<Handle>, Outcome> {
        self.run(&self.shared.routines.call_main, (self.stack, main.0))
    }

    /// Adds a part that is interpreted, and runs its `main`.
    pub fn interpret(&mut self, program: Program) -> Result<Reply<Handle>, Outcome> {
        let numbers = self.shared.codes.borrow().next(1 + program.functions.len());
        let outer = std::mem::replace(&mut self.own, numbers.clone());
        let reply = Unit::new(program, self).map(Rc::new).and_then(|unit| {
            self.shared.codes.borrow_mut().0.push((numbers, Code::Interpreted(unit.clone())));
            unit.main(self)
        });
        self.own = outer;
        reply
    }

    /// Makes a function of one argument, which may be a thunk, out of the host's own code.
    pub fn function(
        &mut self,
        code: impl Fn(&mut Guest, Word) -> Result<Word, Outcome> + 'static,
    ) -> Result<Handle, Outcome> {
        let numbers = self.shared.codes.borrow().next(1);
        self.shared.codes.borrow_mut().0.push((numbers.clone(), Code::Native(Rc::new(code))));
        self.closure(numbers.start, &[])
    }

    /// Makes an array of immediates.
    pub fn array(&mut self, length: u32) -> Result<Handle, Outcome> {
        let arguments = (self.stack, immediate(length.into()), 0);
        let array = self.collecting(&self.shared.routines.array_make, arguments)?;
        self.hold(array)
    }

    pub(super) fn memory(&self) -> &[u8] {
        self.shared.memory.data(&self.store)
    }

    pub(super) fn memory_mut(&mut self) -> &mut [u8] {
        self.shared.memory.data_mut(&mut self.store)
    }

    /// What a handle holds now. It is good until the next collection.
    pub(super) fn held(&self, handle: &Handle) -> i64 {
        i64::from_le_bytes(read(self.memory(), handle.address()))
    }

    pub(super) fn bits(&self, value: &Word) -> i64 {
        match value {
            Value::Int(number) => immediate(*number),
            Value::Object(handle) => self.held(handle),
            Value::F64(_) | Value::I64(_) => unreachable!("a raw number is not a word"),
        }
    }

    /// Never collects.
    pub(super) fn hold(&mut self, word: i64) -> Result<Handle, Outcome> {
        let shared = self.shared;
        loop {
            if let Some(handle) = shared.roots.borrow_mut().hold(self.memory_mut(), word) {
                return Ok(handle);
            }
            let page = self.call(&shared.routines.new_root_run, 1)?;
            shared.roots.borrow_mut().add_page(self.memory_mut(), page);
        }
    }

    pub(super) fn value(&mut self, word: i64) -> Result<Word, Outcome> {
        if word & 1 == 0 { Ok(Value::Int(word >> 1)) } else { self.hold(word).map(Value::Object) }
    }

    pub(super) fn call<P: WasmParams, R: WasmResults>(
        &mut self,
        routine: &TypedFunc<P, R>,
        arguments: P,
    ) -> Result<R, Outcome> {
        routine.call(&mut self.store, arguments).map_err(|error| self.shared.outcome(&error))
    }

    /// Calls a routine that may collect.
    pub(super) fn collecting<P: WasmParams, R: WasmResults>(
        &mut self,
        routine: &TypedFunc<P, R>,
        arguments: P,
    ) -> Result<R, Outcome> {
        self.shared.roots.borrow_mut().release(self.memory_mut());
        self.call(routine, arguments)
    }

    /// Calls a routine that may run any code.
    pub(super) fn run<P: WasmParams>(
        &mut self,
        routine: &TypedFunc<P, i64>,
        arguments: P,
    ) -> Result<Reply<Handle>, Outcome> {
        let shared = self.shared;
        shared.site.set(&mut self.store, Val::I64(self.site)).or(Err(Outcome::Trapped))?;
        let result = self.collecting(routine, arguments)?;
        self.site = shared.site.get(&mut self.store).unwrap_i64();
        if result != RAISED {
            return self.value(result).map(Reply::Return);
        }
        let exception = shared.exception.get(&mut self.store).unwrap_i64();
        self.value(exception).map(Reply::Raise)
    }

    /// Puts arguments where the routine `apply` looks for them.
    pub(super) fn stack_arguments(&mut self, arguments: &[Word]) -> u32 {
        for (address, argument) in (self.stack as u32..).step_by(8).zip(arguments.iter().rev()) {
            let word = self.bits(argument);
            write(self.memory_mut(), address, word.to_le_bytes());
        }
        arguments.len() as u32
    }

    /// Runs one of the host's closures or thunks.
    fn serve(&mut self, object: i64, argument: i64) -> Result<Reply<Handle>, Outcome> {
        let (object, argument) = (self.hold(object)?, self.value(argument)?);
        let found = self.shared.codes.borrow().find(self.code_number(&object));
        match found {
            Some((_, Code::Native(code))) => code(self, argument).map(Reply::Return),
            Some((numbers, Code::Interpreted(unit))) => {
                self.own = numbers;
                match self.header(&object) {
                    Header::Made(Shape::Closure(_)) | Header::Partial => {
                        unit.apply(self, object, vec![argument])
                    }
                    _ => {
                        let code = self.function_of(&object).ok_or(Outcome::Trapped)?;
                        unit.evaluate(self, object, code)
                    }
                }
            }
            None => {
                let message =
                    "fault: this value was lost when an earlier evaluation was cut short\n";
                self.write(Stream::Error, message.as_bytes()).or(Err(Outcome::Trapped))?;
                Err(Outcome::Exited(1))
            }
        }
    }

    /// A reply, as the routine `apply_host` takes it.
    fn answer(&mut self, reply: Reply<Handle>) -> wasmtime::Result<(i64, u32)> {
        let shared = self.shared;
        let answer = match reply {
            Reply::Return(result) => (self.bits(&result), 0),
            Reply::Raise(exception) => {
                let exception = Val::I64(self.bits(&exception));
                shared.exception.set(&mut self.store, exception)?;
                (RAISED, 0)
            }
            Reply::Apply(function, arguments) => {
                (self.bits(&function), self.stack_arguments(&arguments))
            }
        };
        shared.site.set(&mut self.store, Val::I64(self.site))?;
        shared.roots.borrow_mut().release(self.memory_mut());
        Ok(answer)
    }
}

/// The host's function, which the routine `apply_host` calls.
pub(super) fn called(
    mut caller: Caller<State>,
    stack: i64,
    object: i64,
    argument: i64,
) -> wasmtime::Result<(i64, u32)> {
    let shared = &*caller.data().shared.clone().expect("the program has been instantiated");
    // The host's frames are far larger than the program's, so they are measured.
    let room = stack_address() as i64 - (shared.stack_limit + STACK_MARGIN) as i64;
    let budget = ((stack >> 32) - i64::from(FRAME_BYTES)).min(room / 2);
    let stack = budget << 32 | i64::from(stack as u32);
    let site = shared.site.get(&mut caller).unwrap_i64();
    let mut guest = Guest::new(caller.as_context_mut(), shared, stack, site);
    let reply = guest.serve(object, argument).map_err(Stop)?;
    guest.answer(reply)
}

/// The program's own buffer is emptied first, which keeps the two sides' output in order.
impl Host for Guest<'_> {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        self.call(&self.shared.routines.flush, ()).or(Err(io::ErrorKind::BrokenPipe))?;
        self.store.data_mut().process.host.write(stream, bytes)
    }

    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.call(&self.shared.routines.flush, ()).or(Err(io::ErrorKind::BrokenPipe))?;
        self.store.data_mut().process.host.read(buffer)
    }

    fn arguments(&self) -> Vec<Vec<u8>> {
        self.store.data().process.host.arguments()
    }

    fn depth_budget(&self) -> u32 {
        self.store.data().process.host.depth_budget()
    }
}
