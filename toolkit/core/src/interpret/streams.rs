//! The standard streams, with the buffering that the primitives promise.

use crate::{Host, Outcome, Stream};

const BUFFER_SIZE: usize = 1 << 16;

pub(super) struct Streams<'h> {
    host: &'h mut dyn Host,
    buffer: Vec<u8>,
}

impl<'h> Streams<'h> {
    pub(super) fn new(host: &'h mut dyn Host) -> Self {
        Self { host, buffer: Vec::new() }
    }

    pub(super) fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Outcome> {
        if stream == Stream::Error {
            self.flush()?;
            return self.send(stream, bytes);
        }
        self.buffer.extend_from_slice(bytes);
        if self.buffer.len() >= BUFFER_SIZE { self.flush() } else { Ok(()) }
    }

    pub(super) fn flush(&mut self) -> Result<(), Outcome> {
        let buffer = std::mem::take(&mut self.buffer);
        if buffer.is_empty() { Ok(()) } else { self.send(Stream::Output, &buffer) }
    }

    pub(super) fn read(&mut self, bytes: &mut [u8]) -> Result<usize, Outcome> {
        self.flush()?;
        Ok(self.host.read(bytes).unwrap_or(0))
    }

    /// The arguments, each ended by a zero byte.
    pub(super) fn arguments(&self) -> Vec<u8> {
        self.host.arguments().into_iter().flat_map(|bytes| bytes.into_iter().chain([0])).collect()
    }

    fn send(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Outcome> {
        self.host.write(stream, bytes).map_err(|error| Outcome::OutputFailed(error.kind()))
    }
}
