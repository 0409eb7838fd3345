//! Device memory: buffers that are used again, and arrays that span several of them.

use std::ops::Range;
use std::sync::Arc;

use frontdoor_gpu::{Buffer, Device, Error};

/// Idle buffers are given back to the driver once they have this many 32-bit words between them.
const MAX_IDLE_WORDS: usize = 1 << 26;

/// A buffer that the pool will not lend again while this lasts. Its contents start as anything.
pub(crate) type Lease = Arc<Buffer>;

/// A new buffer must be cleared, which costs as much as a kernel.
#[derive(Debug)]
pub(crate) struct Pool {
    device: Device,
    buffers: Vec<Lease>,
    /// The most words that they may have between them.
    budget: usize,
    /// Whether that has been too few.
    pub(crate) has_refused: bool,
}

impl Pool {
    pub(crate) fn new(device: Device, bytes: Option<u64>) -> Self {
        let budget = bytes.and_then(|bytes| usize::try_from(bytes / 4).ok()).unwrap_or(usize::MAX);
        Self { device, buffers: Vec::new(), budget, has_refused: false }
    }

    /// Whether so much is lent that dead arrays should be looked for.
    pub(crate) fn is_pressed(&self) -> bool {
        self.words(|buffer| !is_idle(buffer)) > self.budget / 4
    }

    fn words(&self, counts: impl Fn(&Lease) -> bool) -> usize {
        self.buffers.iter().filter(|it| counts(it)).map(|buffer| buffer.words()).sum()
    }

    /// A buffer of at least this many 32-bit words.
    pub(crate) fn lease(&mut self, words: usize) -> Result<Lease, Error> {
        let step = (words.next_power_of_two() / 16).max(256);
        let words =
            words.max(1).next_multiple_of(step).min(self.device.largest_binding()).max(words);

        if let Some(buffer) = self.buffers.iter().find(|it| is_idle(it) && it.words() == words) {
            return Ok(buffer.clone());
        }
        let is_over_budget = |pool: &Self| pool.words(|_| true) + words > pool.budget;
        if self.words(is_idle) > MAX_IDLE_WORDS || is_over_budget(self) {
            self.buffers.retain(|buffer| !is_idle(buffer));
        }
        if is_over_budget(self) {
            self.has_refused = true;
            return Err(Error::OutOfMemory);
        }
        let buffer = Arc::new(self.device.buffer(words, &[])?);
        self.buffers.push(buffer.clone());
        Ok(buffer)
    }

    /// Room for elements of `words` 64-bit words, in buffers of at most `segment_words` 32-bit ones.
    pub(crate) fn storage(
        &mut self,
        length: usize,
        words: usize,
        segment_words: usize,
    ) -> Result<Storage, Error> {
        let span = span(length, words, segment_words);
        let segment = |first: usize| self.lease(2 * words * span.min(length - first));
        let segments = (0..length).step_by(span).map(segment).collect::<Result<_, _>>()?;
        Ok(Storage { segments, span, words })
    }
}

fn is_idle(buffer: &Lease) -> bool {
    Arc::strong_count(buffer) == 1
}

/// The elements in each of an array's buffers but the last: all of them, or a power of two.
pub(crate) fn span(length: usize, words: usize, segment_words: usize) -> usize {
    match segment_words / (2 * words) {
        most if length <= most => length,
        most => 1 << most.ilog2(),
    }
}

/// An array's elements, in as many buffers as the device's limit on one makes necessary.
#[derive(Clone, Debug)]
pub(crate) struct Storage {
    pub(crate) segments: Vec<Lease>,
    pub(crate) span: usize,
    /// The 64-bit words in an element.
    pub(crate) words: usize,
}

impl Storage {
    /// The buffer that holds some elements, and their 32-bit words in it.
    pub(crate) fn locate(&self, elements: Range<usize>) -> (&Buffer, Range<usize>) {
        let (segment, first) = (elements.start / self.span, elements.start % self.span);
        (&self.segments[segment], 2 * self.words * first..2 * self.words * (first + elements.len()))
    }
}
