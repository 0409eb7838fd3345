//! What `runtime.par` asks and is answered. The data types there must list their constructors in
//! the same order as these.

use frontdoor_core::ir::Shape;
use frontdoor_core::offload::{Address, Datum, Header, Memory, Word};

use crate::arrays::ArrayId;
use crate::element::{Content, Sharing, content};

/// The tag of the block that stands for an array on the device. No data type has that many
/// constructors, so the live arrays can be found by looking through the heap.
pub(crate) const HANDLE_TAG: u32 = (1 << 23) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verb {
    /// Start a job.
    Start,
    /// Give the thunk that a job was wanting.
    Wanted,
    /// Give the arguments on which an array's operator has failed, or none.
    Culprit,
    /// Give an element.
    Get,
    /// Give some elements from an index on.
    Read,
}

impl Verb {
    pub(crate) fn of(tag: u32) -> Option<Self> {
        [Self::Start, Self::Wanted, Self::Culprit, Self::Get, Self::Read].get(tag as usize).copied()
    }
}

/// The answer to [`Verb::Start`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum Answer {
    Declined,
    /// Settle, and ask again.
    Unsettled,
    /// Evaluate a thunk, and ask again.
    Wanting,
    /// The job cannot fail.
    Sure(ArrayId),
    /// The job may fail, which must be asked before the next effect.
    Pending(ArrayId),
    /// The job has failed.
    Failed(ArrayId),
}

impl Answer {
    /// What an engine says when it has no accelerator.
    pub(crate) const DECLINED: i64 = 0;

    pub(crate) fn encode(self) -> Datum {
        let handle = |ArrayId(id)| vec![Datum::Block(HANDLE_TAG, vec![Datum::Int(id)])];
        match self {
            Self::Declined => Datum::Int(Self::DECLINED),
            Self::Unsettled => Datum::Int(1),
            Self::Wanting => Datum::Int(2),
            Self::Sure(array) => Datum::Block(0, handle(array)),
            Self::Pending(array) => Datum::Block(1, handle(array)),
            Self::Failed(array) => Datum::Block(2, handle(array)),
        }
    }
}

/// Where a parallel array's elements are.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Source {
    Host(Address),
    Device(ArrayId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Operation {
    Init { length: usize },
    Map { input: Source },
    Reduce { neutral: Word, input: Source },
    Scan { neutral: Word, input: Source },
    Hist { neutral: Word, input: Source, keys: Source, bins: usize },
}

impl Operation {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Init { .. } => "init",
            Self::Map { .. } => "map",
            Self::Reduce { .. } => "reduce",
            Self::Scan { .. } => "scan",
            Self::Hist { .. } => "hist",
        }
    }

    pub(crate) fn sources(self) -> Vec<Source> {
        match self {
            Self::Init { .. } => Vec::new(),
            Self::Map { input } | Self::Reduce { input, .. } | Self::Scan { input, .. } => {
                vec![input]
            }
            Self::Hist { input, keys, .. } => vec![input, keys],
        }
    }
}

/// An operation on at least one element.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Job {
    pub(crate) sharing: Sharing,
    pub(crate) operator: Word,
    pub(crate) operation: Operation,
}

/// A constructor with fields. Each reader gives `None` for what the library would never send.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    memory: &'a dyn Memory,
    address: Address,
    pub(crate) tag: u32,
}

impl<'a> Record<'a> {
    pub(crate) fn new(memory: &'a dyn Memory, word: Word) -> Option<Self> {
        let Content::Object(address) = content(memory, word) else { return None };
        let Header::Made(Shape::Block { tag, .. }) = memory.header(address) else { return None };
        Some(Self { memory, address, tag })
    }

    fn word(self, slot: usize) -> Option<Word> {
        (slot < self.memory.length(self.address)).then(|| self.memory.slot(self.address, slot))
    }

    pub(crate) fn count(self, slot: usize) -> Option<usize> {
        let Word::Int(count) = self.word(slot)? else { return None };
        count.try_into().ok()
    }

    fn record(self, slot: usize) -> Option<Self> {
        Self::new(self.memory, self.word(slot)?)
    }

    pub(crate) fn array(self, slot: usize) -> Option<ArrayId> {
        let handle = self.record(slot).filter(|handle| handle.tag == HANDLE_TAG)?;
        Some(array_of(self.memory, handle.address))
    }

    fn source(self, slot: usize) -> Option<Source> {
        let array = self.record(slot)?;
        match (array.tag, array.word(0)?) {
            (0, Word::Object(elements)) => Some(Source::Host(elements)),
            _ => array.array(0).map(Source::Device),
        }
    }

    /// Reads a field that holds a job.
    pub(crate) fn job(self, slot: usize) -> Option<Job> {
        let job = self.record(slot)?;
        let sharing = if job.count(0) == Some(1) { Sharing::Copied } else { Sharing::Shared };
        let operation = match job.tag {
            0 => Operation::Init { length: job.count(2)? },
            1 => Operation::Map { input: job.source(2)? },
            2 => Operation::Reduce { neutral: job.word(2)?, input: job.source(3)? },
            3 => Operation::Scan { neutral: job.word(2)?, input: job.source(3)? },
            _ => Operation::Hist {
                neutral: job.word(2)?,
                input: job.source(3)?,
                keys: job.source(4)?,
                bins: job.count(5)?,
            },
        };
        Some(Job { sharing, operator: job.word(1)?, operation })
    }
}

pub(crate) fn array_of(memory: &dyn Memory, handle: Address) -> ArrayId {
    match memory.slot(handle, 0) {
        Word::Int(id) => ArrayId(id),
        Word::Object(_) => unreachable!("a handle holds a number"),
    }
}
