//! Adapters, buffers of words and compute kernels: as much of wgpu as the toolkit needs, with every
//! failure as an [`Error`].
//!
//! This crate does not know what the kernels compute, and no wgpu type appears in its interface.

// Only the other crates of the same release may depend on this one.
#![doc(hidden)]

mod adapter;
mod commands;
mod device;
mod stopwatch;

use std::ops::Range;

pub use adapter::{AdapterInfo, AdapterKind, Want, adapters};
pub use commands::Commands;
pub use device::{Abilities, Access, Buffer, Device, Kernel};
pub use stopwatch::Stopwatch;

/// The lanes in every kernel's workgroup. WGSL sees it under the same name.
pub const WORKGROUP_SIZE: u32 = 64;

/// Why the GPU could not do something.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The machine has no adapter of the kind wanted.
    #[error("no GPU adapter was found")]
    NoAdapter,
    /// There is an adapter, but its driver refused to open it.
    #[error("cannot open the GPU adapter {adapter}: {reason}")]
    Open {
        /// Its name.
        adapter: String,
        /// What the driver said.
        reason: String,
    },
    /// A buffer would pass [`Device::largest_binding`].
    #[error("a buffer of {words} words is over this GPU's limit of {limit}")]
    TooLarge {
        /// The size asked for.
        words: usize,
        /// The largest size.
        limit: usize,
    },
    /// The device has no room.
    #[error("the GPU is out of memory")]
    OutOfMemory,
    /// The device stopped working, and must be opened again.
    #[error("the GPU was lost: {0}")]
    Lost(String),
    /// A read or a write does not fit its buffer.
    #[error("words {range:?} are outside a buffer of {words}")]
    OutOfRange {
        /// The words asked for.
        range: Range<usize>,
        /// The buffer's size.
        words: usize,
    },
    /// A kernel or a dispatch is invalid.
    #[error("the GPU rejected its work: {0}")]
    Rejected(String),
}

impl Error {
    /// Whether the caller is at fault, rather than the machine.
    pub fn is_bug(&self) -> bool {
        matches!(self, Self::OutOfRange { .. } | Self::Rejected(_))
    }

    /// Whether a device that was working has let its user down.
    pub fn is_breakdown(&self) -> bool {
        matches!(self, Self::Lost(_) | Self::OutOfMemory)
    }
}

fn bytes(words: usize) -> u64 {
    words as u64 * 4
}
