//! The five WASI calls that modules make.

use std::io::ErrorKind;
use std::sync::mpsc::{self, SyncSender};

use frontdoor_core::{Outcome, Stream};
use wasmtime::{Caller, Engine, Extern, Linker, Memory, Result, Trap};

const WASI: &str = "wasi_snapshot_preview1";
const SUCCESS: u32 = 0;

/// What a running program has of the world.
pub(crate) struct Process {
    pub(crate) arguments: Vec<Vec<u8>>,
    pub(crate) requests: SyncSender<Request>,
}

/// What the program's thread asks of the host's.
pub(crate) enum Request {
    Write(Stream, Vec<u8>),
    /// At most this many bytes.
    Read(usize, SyncSender<Vec<u8>>),
}

/// Unwinds the program.
#[derive(Debug, thiserror::Error)]
#[error("the program has stopped")]
pub(crate) struct Stop(pub(crate) Outcome);

const HOST_IS_GONE: Stop = Stop(Outcome::OutputFailed(ErrorKind::BrokenPipe));

type Context<'a> = Caller<'a, Process>;

pub(crate) fn linker(engine: &Engine) -> Result<Linker<Process>> {
    let mut linker = Linker::new(engine);
    linker
        .func_wrap(WASI, "fd_write", write)?
        .func_wrap(WASI, "fd_read", read)?
        .func_wrap(WASI, "args_sizes_get", argument_sizes)?
        .func_wrap(WASI, "args_get", arguments)?
        .func_wrap(WASI, "proc_exit", exit)?;
    Ok(linker)
}

fn memory(context: &mut Context) -> Result<Memory> {
    let memory = context.get_export("memory").and_then(Extern::into_memory);
    Ok(memory.ok_or(Trap::MemoryOutOfBounds)?)
}

fn load(context: &mut Context, address: u32, count: usize) -> Result<Vec<u8>> {
    let memory = memory(context)?.data(&context);
    let bytes = memory.get(address as usize..).and_then(|rest| rest.get(..count));
    Ok(bytes.ok_or(Trap::MemoryOutOfBounds)?.to_vec())
}

fn store(context: &mut Context, address: u32, bytes: &[u8]) -> Result<()> {
    Ok(memory(context)?.write(context, address as usize, bytes)?)
}

fn store_count(context: &mut Context, address: u32, count: usize) -> Result<()> {
    store(context, address, &(count as u32).to_le_bytes())
}

/// The address and length of the first buffer of a list. WASI lets a call use only that one.
fn first_buffer(context: &mut Context, list: u32) -> Result<(u32, usize)> {
    let mut bytes = [0; 8];
    memory(context)?.read(context, list as usize, &mut bytes)?;
    let pair = u64::from_le_bytes(bytes);
    Ok((pair as u32, (pair >> 32) as usize))
}

fn write(mut context: Context, stream: u32, list: u32, _: u32, written: u32) -> Result<u32> {
    // What an exhausted program writes is its report, which is the host's to make from the outcome.
    let exhausted = context.get_export("exhausted").and_then(Extern::into_global);
    if exhausted.is_some_and(|flag| flag.get(&mut context).i32() == Some(1)) {
        return Err(Stop(Outcome::Exhausted).into());
    }
    let (address, count) = first_buffer(&mut context, list)?;
    let bytes = load(&mut context, address, count)?;
    let stream = if stream == 1 { Stream::Output } else { Stream::Error };
    context.data().requests.send(Request::Write(stream, bytes)).or(Err(HOST_IS_GONE))?;
    store_count(&mut context, written, count)?;
    Ok(SUCCESS)
}

fn read(mut context: Context, _stream: u32, list: u32, _: u32, count: u32) -> Result<u32> {
    let (address, most) = first_buffer(&mut context, list)?;
    let (reply, answer) = mpsc::sync_channel(1);
    context.data().requests.send(Request::Read(most, reply)).or(Err(HOST_IS_GONE))?;
    let bytes = answer.recv().or(Err(HOST_IS_GONE))?;
    store(&mut context, address, &bytes)?;
    store_count(&mut context, count, bytes.len())?;
    Ok(SUCCESS)
}

fn argument_sizes(mut context: Context, count: u32, bytes: u32) -> Result<u32> {
    let arguments = &context.data().arguments;
    let sizes = (arguments.len(), arguments.iter().map(|argument| argument.len() + 1).sum());
    store_count(&mut context, count, sizes.0)?;
    store_count(&mut context, bytes, sizes.1)?;
    Ok(SUCCESS)
}

fn arguments(mut context: Context, pointers: u32, mut text: u32) -> Result<u32> {
    for (index, mut argument) in (0..).zip(context.data().arguments.clone()) {
        argument.push(0);
        store(&mut context, pointers + 4 * index, &text.to_le_bytes())?;
        store(&mut context, text, &argument)?;
        text += argument.len() as u32;
    }
    Ok(SUCCESS)
}

fn exit(status: u32) -> Result<()> {
    Err(Stop(Outcome::Exited(status as u8)).into())
}
