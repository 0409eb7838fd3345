//! Places in source files, as a running program knows them.

use std::num::NonZeroU64;
use std::sync::Arc;

use frontdoor_surface::Span;

/// Turns spans into places that people can find.
pub trait Locate {
    /// Where `span` starts.
    fn locate(&self, span: Span) -> Location;
}

/// A place in a source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// The file's name, as reports should print it.
    pub file: Arc<str>,
    /// The line, from 1.
    pub line: u32,
    /// The column in characters, from 1.
    pub column: u32,
    /// Whether the file belongs to a library, whose faults are blamed on its callers.
    pub library: bool,
}

/// A file, line and column, packed so that recording one is a single store of a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site(NonZeroU64);

impl Site {
    /// The line is lowest and the file highest, which keeps the usual site a short constant.
    pub(crate) const LINE_BITS: u32 = 24;
    pub(crate) const COLUMN_BITS: u32 = 20;

    /// The site in the file with this index. A line or column that does not fit is clamped.
    pub fn new(file: usize, line: u32, column: u32) -> Self {
        let line = u64::from(line).clamp(1, (1 << Self::LINE_BITS) - 1);
        let column = u64::from(column).min((1 << Self::COLUMN_BITS) - 1);
        let bits = ((file as u64) << Self::COLUMN_BITS | column) << Self::LINE_BITS | line;
        Self(NonZeroU64::new(bits).expect("the line is at least 1"))
    }

    /// The site that the current-site register holds, if any.
    pub fn from_bits(bits: i64) -> Option<Self> {
        NonZeroU64::new(bits.cast_unsigned()).map(Self)
    }

    /// What the current-site register holds for it.
    pub fn bits(self) -> i64 {
        self.0.get().cast_signed()
    }

    /// Its file's index in [`Program::files`](super::Program::files).
    pub fn file(self) -> usize {
        (self.0.get() >> (Self::LINE_BITS + Self::COLUMN_BITS)) as usize
    }

    /// Its line.
    pub fn line(self) -> u32 {
        self.0.get() as u32 & ((1 << Self::LINE_BITS) - 1)
    }

    /// Its column.
    pub fn column(self) -> u32 {
        (self.0.get() >> Self::LINE_BITS) as u32 & ((1 << Self::COLUMN_BITS) - 1)
    }
}
