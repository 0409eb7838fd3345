//! Runs a module in embedded wasmtime.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, panic, thread};

use frontdoor_core::offload::Accelerator;
use frontdoor_core::{Host, Outcome, Stream};
use wasmtime::{Config, Engine, Module, Store, Trap, Val};

use crate::backtrace::Trail;
use crate::layout::{MAX_PAGES, PAGE_BITS};
use crate::offload::{self, Accelerated, Map};
use crate::wasi::{self, Process, Stop};

/// The part of the stack budget, in bytes, that one call of the host's depth budget is worth.
pub(crate) const BYTES_PER_CALL: u32 = 160;
const MAX_STACK_BUDGET: u32 = 1 << 30;
/// Room on the thread for the engine itself and for the host.
const HOST_STACK_BYTES: usize = 8 << 20;
/// How many writes the program may be ahead of the host.
const QUEUED_WRITES: usize = 64;
/// How often the host's alarm is looked at.
const LISTENING: Duration = Duration::from_millis(10);

/// Why a module could not be run. How a run ended is an [`Outcome`], not an error.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The bytes are not a module that [`emit`](crate::emit) makes.
    #[error("the module is not valid: {0}")]
    Invalid(String),
    /// The machine refused what the engine needs, such as its address space.
    #[error("cannot start the WebAssembly engine: {0}")]
    Engine(String),
    /// The machine refused a thread with a stack as large as the depth budget needs.
    #[error("cannot start a thread for the program: {0}")]
    Thread(#[source] io::Error),
    /// A part of an embedded program has a call with more than this many arguments.
    #[error("a function or a call has more than {0} arguments")]
    TooWide(u32),
}

/// What the program's thread asks of the host's.
enum Request {
    Write(Stream, Vec<u8>),
    /// At most this many bytes.
    Read(usize, SyncSender<Vec<u8>>),
}

/// The host, as the program's thread has it.
struct Remote {
    arguments: Vec<Vec<u8>>,
    requests: SyncSender<Request>,
}

impl Host for Remote {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        let request = Request::Write(stream, bytes.to_vec());
        self.requests.send(request).or(Err(io::ErrorKind::BrokenPipe.into()))
    }

    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (reply, answer) = mpsc::sync_channel(1);
        self.requests
            .send(Request::Read(buffer.len(), reply))
            .or(Err(io::ErrorKind::BrokenPipe))?;
        let bytes = answer.recv().or(Err(io::ErrorKind::BrokenPipe))?;
        buffer[..bytes.len()].copy_from_slice(&bytes);
        Ok(bytes.len())
    }

    fn arguments(&self) -> Vec<Vec<u8>> {
        self.arguments.clone()
    }
}

/// Runs a module that [`emit`](crate::emit) has made, to its end.
///
/// The program runs on a thread of its own, whose stack suits the host's depth budget, while this
/// thread serves its streams.
pub fn run(module: &[u8], host: &mut dyn Host) -> Result<Outcome, Error> {
    run_with(module, host, None)
}

/// The same, with an accelerator, which is called on the program's thread.
pub fn run_accelerated(
    module: &Accelerated,
    host: &mut dyn Host,
    accelerator: Arc<Mutex<dyn Accelerator>>,
) -> Result<Outcome, Error> {
    run_with(&module.bytes, host, Some((module.map.clone(), accelerator)))
}

type Attachment = Option<(Arc<Map>, Arc<Mutex<dyn Accelerator>>)>;

fn run_with(bytes: &[u8], host: &mut dyn Host, attachment: Attachment) -> Result<Outcome, Error> {
    let budget = host.depth_budget().saturating_mul(BYTES_PER_CALL).min(MAX_STACK_BUDGET);
    // The budget is spent by guesses at the sizes of frames, so the real stack leaves a margin.
    let stack = 2 * budget as usize + HOST_STACK_BYTES;
    let engine = engine(stack, host.alarm().is_some())?;
    let module =
        Module::new(&engine, bytes).map_err(|error| Error::Invalid(format!("{error:#}")))?;

    let (requests, queue) = mpsc::sync_channel(QUEUED_WRITES);
    let remote = Remote { arguments: host.arguments(), requests };
    let pages = host.memory_budget().unwrap_or(u64::MAX) >> PAGE_BITS;
    let budgets = [("stack_budget", budget), ("heap_budget", pages.min(MAX_PAGES.into()) as u32)];
    host.starting();
    let program = thread::Builder::new()
        .name("program".into())
        .stack_size(stack + HOST_STACK_BYTES)
        .spawn(move || execute(&module, budgets, remote, attachment))
        .map_err(Error::Thread)?;
    match serve(queue, host, &engine) {
        Ok(()) => {
            let ended = program.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
            let (outcome, trail) = ended?;
            trail.into_iter().for_each(|trail| host.failed(trail.resolve(bytes)));
            Ok(outcome)
        }
        // The program stops at its next request, which nobody need wait for.
        Err(error) => Ok(Outcome::OutputFailed(error.kind())),
    }
}

pub(crate) fn engine(stack: usize, has_alarm: bool) -> Result<Engine, Error> {
    let mut config = Config::new();
    config
        .max_wasm_stack(stack)
        .async_stack_size(stack + HOST_STACK_BYTES)
        .wasm_branch_hinting(true)
        .epoch_interruption(has_alarm)
        // Another thread writes to an embedded program's memory to interrupt it.
        .memory_may_move(false)
        // A lazy table costs every call of a closure a test.
        .table_lazy_init(false)
        // The way out of a program is a trap, whose backtrace could be millions of frames long.
        .wasm_backtrace_max_frames(None)
        .generate_address_map(false)
        .native_unwind_info(cfg!(windows));
    Engine::new(&config).map_err(|error| Error::Engine(format!("{error:#}")))
}

fn serve(queue: Receiver<Request>, host: &mut dyn Host, engine: &Engine) -> io::Result<()> {
    let mut alarm = host.alarm();
    loop {
        if alarm.take_if(|alarm| alarm.has_rung()).is_some() {
            engine.increment_epoch();
        }
        match queue.recv_timeout(if alarm.is_some() { LISTENING } else { Duration::MAX }) {
            Ok(Request::Write(stream, bytes)) => host.write(stream, &bytes)?,
            Ok(Request::Read(most, reply)) => {
                let mut bytes = vec![0; most];
                let count = host.read(&mut bytes).unwrap_or(0);
                bytes.truncate(count);
                reply.send(bytes).expect("the program waits for its input");
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}

fn execute(
    module: &Module,
    budgets: [(&str, u32); 2],
    remote: Remote,
    attachment: Attachment,
) -> Result<(Outcome, Option<Trail>), Error> {
    let invalid = |error: wasmtime::Error| Error::Invalid(format!("{error:#}"));
    let mut store = Store::new(module.engine(), Process::new(Box::new(remote)));
    store.set_epoch_deadline(1);
    let linked = wasi::linker(module.engine()).and_then(|linker| linker.instantiate_pre(module));
    let instance = (linked.map_err(invalid)?.instantiate(&mut store))
        .map_err(|error| Error::Engine(format!("{error:#}")))?;
    if let Some((map, accelerator)) = attachment {
        offload::attach(&mut store, instance, map, accelerator).map_err(invalid)?;
    }
    let start = instance.get_typed_func::<(), ()>(&mut store, "_start").map_err(invalid)?;
    for (name, budget) in budgets {
        if let Some(global) = instance.get_global(&mut store, name) {
            global.set(&mut store, Val::I32(budget.cast_signed())).map_err(invalid)?;
        }
    }
    let Err(error) = start.call(&mut store, ()) else { return Ok((Outcome::Exited(0), None)) };
    let outcome = outcome(&error).ok_or_else(|| invalid(error))?;
    // The alarm rings once, so a deadline after the next is never met.
    store.set_epoch_deadline(2);
    if let (Outcome::Interrupted | Outcome::Exhausted, Ok(flush)) =
        (outcome, instance.get_typed_func::<(), ()>(&mut store, "_flush"))
    {
        // The way that it ended matters more than a reader that has gone.
        drop(flush.call(&mut store, ()));
    }
    Ok((outcome, Trail::read(instance, &mut store)))
}

/// How a call ended, unless the engine itself failed.
pub(crate) fn outcome(error: &wasmtime::Error) -> Option<Outcome> {
    match (error.downcast_ref::<Stop>(), error.downcast_ref::<Trap>()) {
        (Some(&Stop(outcome)), _) => Some(outcome),
        (_, Some(Trap::Interrupt)) => Some(Outcome::Interrupted),
        (_, Some(Trap::StackOverflow)) => Some(Outcome::Exhausted),
        (_, trap) => trap.map(|_| Outcome::Trapped),
    }
}
