//! The standard streams, with the buffering that the primitives promise.

use super::Machine;
use super::heap::Heap;
use crate::{Outcome, Stream};

const BUFFER_SIZE: usize = 1 << 16;

impl<H: Heap> Machine<'_, H> {
    pub(super) fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Outcome> {
        if stream == Stream::Error {
            self.flush()?;
            return self.send(stream, bytes);
        }
        self.output.extend_from_slice(bytes);
        if self.output.len() >= BUFFER_SIZE { self.flush() } else { Ok(()) }
    }

    pub(super) fn flush(&mut self) -> Result<(), Outcome> {
        let buffer = std::mem::take(&mut self.output);
        if buffer.is_empty() { Ok(()) } else { self.send(Stream::Output, &buffer) }
    }

    /// Reads at most this many bytes.
    pub(super) fn read(&mut self, most: usize) -> Result<Vec<u8>, Outcome> {
        self.flush()?;
        let mut bytes = vec![0; most.min(BUFFER_SIZE)];
        let count = self.heap.host().read(&mut bytes).unwrap_or(0);
        bytes.truncate(count);
        Ok(bytes)
    }

    /// The arguments, each ended by a zero byte.
    pub(super) fn arguments(&mut self) -> Vec<u8> {
        let arguments = self.heap.host().arguments();
        arguments.into_iter().flat_map(|bytes| bytes.into_iter().chain([0])).collect()
    }

    fn send(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Outcome> {
        self.heap.host().write(stream, bytes).map_err(|error| Outcome::OutputFailed(error.kind()))
    }
}
