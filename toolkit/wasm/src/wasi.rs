//! The WASI calls that modules make.

use frontdoor_core::{Host, Outcome, Stream};
use wasmtime::{Caller, Engine, Extern, Linker, Memory, Result, Trap};

const WASI: &str = "wasi_snapshot_preview1";
const SUCCESS: u32 = 0;

/// What a running program has of the world.
pub(crate) struct Process {
    pub(crate) host: Box<dyn Host>,
}

impl Process {
    pub(crate) fn new(host: Box<dyn Host>) -> Self {
        Self { host }
    }
}

impl AsMut<Self> for Process {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

/// Unwinds the program.
#[derive(Debug, thiserror::Error)]
#[error("the program has stopped")]
pub(crate) struct Stop(pub(crate) Outcome);

pub(crate) fn linker<T: AsMut<Process> + 'static>(engine: &Engine) -> Result<Linker<T>> {
    let mut linker = Linker::new(engine);
    linker
        .func_wrap(WASI, "fd_write", write)?
        .func_wrap(WASI, "fd_read", read)?
        .func_wrap(WASI, "args_sizes_get", argument_sizes)?
        .func_wrap(WASI, "args_get", arguments)?
        .func_wrap(WASI, "clock_time_get", clock)?
        .func_wrap(WASI, "proc_exit", exit)?;
    Ok(linker)
}

fn memory<T>(context: &mut Caller<T>) -> Result<Memory> {
    let memory = context.get_export("memory").and_then(Extern::into_memory);
    Ok(memory.ok_or(Trap::MemoryOutOfBounds)?)
}

fn load<T>(context: &mut Caller<T>, address: u32, count: usize) -> Result<Vec<u8>> {
    let memory = memory(context)?.data(&context);
    let bytes = memory.get(address as usize..).and_then(|rest| rest.get(..count));
    Ok(bytes.ok_or(Trap::MemoryOutOfBounds)?.to_vec())
}

fn store<T>(context: &mut Caller<T>, address: u32, bytes: &[u8]) -> Result<()> {
    Ok(memory(context)?.write(context, address as usize, bytes)?)
}

fn store_count<T>(context: &mut Caller<T>, address: u32, count: usize) -> Result<()> {
    store(context, address, &(count as u32).to_le_bytes())
}

/// The address and length of the first buffer of a list. WASI lets a call use only that one.
fn first_buffer<T>(context: &mut Caller<T>, list: u32) -> Result<(u32, usize)> {
    let mut bytes = [0; 8];
    memory(context)?.read(context, list as usize, &mut bytes)?;
    let pair = u64::from_le_bytes(bytes);
    Ok((pair as u32, (pair >> 32) as usize))
}

fn write<T: AsMut<Process>>(
    mut context: Caller<T>,
    stream: u32,
    list: u32,
    _: u32,
    written: u32,
) -> Result<u32> {
    // What an exhausted program writes is its report, which is the host's to make from the outcome.
    let exhausted = context.get_export("exhausted").and_then(Extern::into_global);
    if exhausted.is_some_and(|flag| flag.get(&mut context).i32() == Some(1)) {
        return Err(Stop(Outcome::Exhausted).into());
    }
    let (address, count) = first_buffer(&mut context, list)?;
    let bytes = load(&mut context, address, count)?;
    let stream = if stream == 1 { Stream::Output } else { Stream::Error };
    let written_all = context.data_mut().as_mut().host.write(stream, &bytes);
    written_all.map_err(|error| Stop(Outcome::OutputFailed(error.kind())))?;
    store_count(&mut context, written, count)?;
    Ok(SUCCESS)
}

fn read<T: AsMut<Process>>(
    mut context: Caller<T>,
    _stream: u32,
    list: u32,
    _: u32,
    count: u32,
) -> Result<u32> {
    let (address, most) = first_buffer(&mut context, list)?;
    let mut bytes = vec![0; most];
    let length = context.data_mut().as_mut().host.read(&mut bytes).unwrap_or(0);
    bytes.truncate(length);
    store(&mut context, address, &bytes)?;
    store_count(&mut context, count, bytes.len())?;
    Ok(SUCCESS)
}

fn argument_sizes<T: AsMut<Process>>(
    mut context: Caller<T>,
    count: u32,
    bytes: u32,
) -> Result<u32> {
    let arguments = context.data_mut().as_mut().host.arguments();
    let sizes = (arguments.len(), arguments.iter().map(|argument| argument.len() + 1).sum());
    store_count(&mut context, count, sizes.0)?;
    store_count(&mut context, bytes, sizes.1)?;
    Ok(SUCCESS)
}

fn arguments<T: AsMut<Process>>(
    mut context: Caller<T>,
    pointers: u32,
    mut text: u32,
) -> Result<u32> {
    for (index, mut argument) in (0..).zip(context.data_mut().as_mut().host.arguments()) {
        argument.push(0);
        store(&mut context, pointers + 4 * index, &text.to_le_bytes())?;
        store(&mut context, text, &argument)?;
        text += argument.len() as u32;
    }
    Ok(SUCCESS)
}

fn clock<T: AsMut<Process>>(mut context: Caller<T>, _: u32, _: u64, address: u32) -> Result<u32> {
    let now = context.data_mut().as_mut().host.now();
    store(&mut context, address, &(now.as_nanos() as u64).to_le_bytes())?;
    Ok(SUCCESS)
}

fn exit(status: u32) -> Result<()> {
    Err(Stop(Outcome::Exited(status as u8)).into())
}
