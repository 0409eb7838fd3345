//! Stands between a running program and its host, and remembers what passed.
//!
//! Arrays on a GPU are lost with it. The program is then run again on the CPU: it is given the same
//! input, and the output that it has already written is compared instead of written.

use std::io::{self, Cursor, Read};
use std::time::Duration;

use frontdoor_core::{Alarm, Backtrace, Host, Stream};

pub(crate) struct Witness<'a> {
    pub(crate) host: &'a mut dyn Host,
    pub(crate) backtrace: Option<Backtrace>,
    /// What has been read, if the program may have to be repeated.
    input: Option<Cursor<Vec<u8>>>,
    /// By stream, in this run and in the one before.
    written: [Digest; 2],
    earlier: [Digest; 2],
}

#[derive(Clone, Default)]
struct Digest {
    length: usize,
    checksum: crc32fast::Hasher,
}

impl Digest {
    fn add(&mut self, bytes: &[u8]) {
        self.length += bytes.len();
        self.checksum.update(bytes);
    }

    fn matches(&self, other: &Self) -> bool {
        self.length == other.length
            && self.checksum.clone().finalize() == other.checksum.clone().finalize()
    }
}

impl<'a> Witness<'a> {
    pub(crate) fn new(host: &'a mut dyn Host) -> Self {
        let (backtrace, input, written, earlier) = Default::default();
        Self { host, backtrace, input, written, earlier }
    }

    /// Starts to keep what [`rewind`](Self::rewind) needs.
    pub(crate) fn record(&mut self) {
        self.input = Some(Cursor::default());
    }

    /// Prepares for the program to start again.
    pub(crate) fn rewind(&mut self) {
        self.input.iter_mut().for_each(|input| input.set_position(0));
        self.earlier = std::mem::take(&mut self.written);
        self.backtrace = None;
    }

    /// Whether the program has written again all that it had before. One that reads the clock may not.
    pub(crate) fn has_caught_up(&self) -> bool {
        self.earlier.iter().all(|earlier| earlier.length == 0)
    }
}

impl Host for Witness<'_> {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        let (written, earlier) =
            (&mut self.written[stream as usize], &mut self.earlier[stream as usize]);
        let owed = earlier.length.saturating_sub(written.length);
        let (repeated, new) = bytes.split_at(owed.min(bytes.len()));
        written.add(repeated);
        if written.matches(earlier) {
            *earlier = Digest::default();
        }
        if new.is_empty() {
            return Ok(());
        }
        if earlier.length > 0 {
            return Err(io::ErrorKind::InvalidData.into());
        }
        written.add(new);
        self.host.write(stream, new)
    }

    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(input) = &mut self.input else { return self.host.read(buffer) };
        if input.position() == input.get_ref().len() as u64 {
            let count = self.host.read(buffer)?;
            input.get_mut().extend_from_slice(&buffer[..count]);
        }
        input.read(buffer)
    }

    fn arguments(&self) -> Vec<Vec<u8>> {
        self.host.arguments()
    }

    fn now(&self) -> Duration {
        self.host.now()
    }

    fn depth_budget(&self) -> u32 {
        self.host.depth_budget()
    }

    fn memory_budget(&self) -> Option<u64> {
        self.host.memory_budget()
    }

    fn alarm(&self) -> Option<Alarm> {
        self.host.alarm()
    }

    fn starting(&mut self) {
        self.host.starting();
    }

    fn failed(&mut self, backtrace: Backtrace) {
        self.backtrace = Some(backtrace);
    }
}

#[cfg(test)]
mod tests {
    use frontdoor_core::MemoryHost;

    use super::*;

    #[test]
    fn a_second_run_that_writes_something_else_is_stopped() {
        let mut host = MemoryHost::default();
        let mut witness = Witness::new(&mut host);
        witness.write(Stream::Output, b"1 ms").unwrap();
        witness.rewind();
        assert!(witness.write(Stream::Output, b"9 ms, done").is_err() && !witness.has_caught_up());
        assert_eq!(host.output, b"1 ms");
    }
}
