//! What every engine needs from the world outside, and what it reports back.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use crate::Backtrace;
use crate::ir::DEPTH_BUDGET;

/// The standard streams and arguments of a running program. Engines do the buffering.
pub trait Host {
    /// Writes all of `bytes` at once. An error ends the program with [`Outcome::OutputFailed`].
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()>;

    /// Reads from standard input, and gives the count. Zero, or an error, means its end.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize>;

    /// The program's name, then its arguments.
    fn arguments(&self) -> Vec<Vec<u8>>;

    /// The time since the start of 1970.
    #[expect(clippy::disallowed_methods, reason = "a running program may ask")]
    fn now(&self) -> Duration {
        SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
    }

    /// How deeply calls may nest.
    fn depth_budget(&self) -> u32 {
        DEPTH_BUDGET
    }

    /// How many bytes the program's objects may take, if fewer than the engine can hold.
    fn memory_budget(&self) -> Option<u64> {
        None
    }

    /// What will stop the program. Listening for it makes compiled code slower.
    fn alarm(&self) -> Option<Alarm> {
        None
    }

    /// Learns that compiling is over, and the program is about to start.
    fn starting(&mut self) {}

    /// Whether a person reads stream 2, and would like a backtrace there if the program fails.
    fn wants_backtrace(&self) -> bool {
        false
    }

    /// Learns where a program that [keeps backtraces](crate::ir::Program::inlined) has failed.
    fn failed(&mut self, _backtrace: Backtrace) {}
}

/// Ends a run with [`Outcome::Interrupted`], from any thread. Its clones ring with it.
#[derive(Clone, Debug, Default)]
pub struct Alarm(Arc<AtomicBool>);

impl Alarm {
    /// Asks the program to stop.
    pub fn ring(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether it has been asked to.
    pub fn has_rung(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// An output stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// Stream 1.
    Output,
    /// Stream 2.
    Error,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The program ended itself with this status, having reported any fault or uncaught exception.
    Exited(u8),
    /// The host could not write, as when a pipe is closed.
    OutputFailed(io::ErrorKind),
    /// There was no more memory, or no more stack even to report a stack overflow.
    Exhausted,
    /// The program used a value as one of another kind, which only a wrong `cast` can cause.
    Trapped,
    /// The host asked it to stop.
    Interrupted,
}

/// A host that keeps its streams in memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MemoryHost {
    /// The program's name, then its arguments.
    pub arguments: Vec<Vec<u8>>,
    /// What is still to be read.
    pub input: std::collections::VecDeque<u8>,
    /// What has been written to stream 1.
    pub output: Vec<u8>,
    /// What has been written to stream 2.
    pub error: Vec<u8>,
}

impl Host for MemoryHost {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        match stream {
            Stream::Output => self.output.extend_from_slice(bytes),
            Stream::Error => self.error.extend_from_slice(bytes),
        }
        Ok(())
    }

    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        io::Read::read(&mut self.input, buffer)
    }

    fn arguments(&self) -> Vec<Vec<u8>> {
        self.arguments.clone()
    }
}
