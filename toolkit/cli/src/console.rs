//! The process's standard streams. `print!` would panic on a closed pipe, so nothing uses it.

use std::io::{self, ErrorKind, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use frontdoor_core::{Alarm, Host, Stream};

use crate::limits::Limits;
use crate::status::Failure;

/// Whether the last byte written to each stream left a line unfinished.
static MID_LINE: [AtomicBool; 2] = [const { AtomicBool::new(false) }; 2];

/// Writes a command's result. A reader that has gone, as `head` does, has all that it wants.
pub(crate) fn print(bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    match write(Stream::Output, bytes.as_ref()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(unwritable(error.kind())),
        _ => Ok(()),
    }
}

/// Writes a message. If that fails, there is nowhere left to say so.
pub(crate) fn eprint(text: impl AsRef<[u8]>) {
    drop(write(Stream::Error, text.as_ref()));
}

/// Writes timings on lines of their own, whatever the program has left on standard error.
pub(crate) fn report_timings(text: String) {
    let start = if MID_LINE[Stream::Error as usize].load(Ordering::Relaxed) { "\n" } else { "" };
    eprint(format!("{start}{text}\n"));
}

/// Ends any line that a program has left unfinished.
pub(crate) fn end_lines() {
    for stream in [Stream::Output, Stream::Error] {
        if MID_LINE[stream as usize].load(Ordering::Relaxed) {
            drop(write(stream, b"\n"));
        }
    }
}

pub(crate) fn unwritable(kind: ErrorKind) -> Failure {
    Failure::Usage(format!("cannot write the output: {kind}"))
}

fn write(stream: Stream, bytes: &[u8]) -> io::Result<()> {
    if let Some(&last) = bytes.last() {
        MID_LINE[stream as usize].store(last != b'\n', Ordering::Relaxed);
    }
    match stream {
        Stream::Output => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
        Stream::Error => io::stderr().write_all(bytes),
    }
}

/// Lends the streams to a running program.
pub(crate) struct Console {
    pub(crate) arguments: Vec<Vec<u8>>,
    pub(crate) limits: Limits,
}

impl Host for Console {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        write(stream, bytes)
    }

    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match io::stdin().read(buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => return result,
            }
        }
    }

    fn arguments(&self) -> Vec<Vec<u8>> {
        self.arguments.clone()
    }

    fn depth_budget(&self) -> u32 {
        self.limits.depth()
    }

    fn memory_budget(&self) -> Option<u64> {
        self.limits.memory
    }

    fn alarm(&self) -> Option<Alarm> {
        self.limits.alarm()
    }

    fn starting(&mut self) {
        // The program's heap is not the allocator's, so it cannot reuse what compiling has freed.
        // SAFETY: it may be called at any time, even if mimalloc is not the allocator.
        unsafe { mimalloc::sys::mi_collect(true) };
        self.limits.start_clock();
    }

    fn wants_backtrace(&self) -> bool {
        true
    }
}
