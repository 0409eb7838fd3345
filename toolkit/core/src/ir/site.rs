//! Places in source files, as a running program knows them.

use std::num::{NonZeroU32, NonZeroU64};
use std::sync::Arc;

use frontdoor_surface::Span;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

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
pub struct Site {
    place: NonZeroU64,
    /// The calls that have been inlined around it. The register does not hold this.
    within: Option<NonZeroU32>,
}

/// The calls that the optimiser has inlined, so that a backtrace can still show them. Each row is
/// the calls that were already around some code, and then the next one outwards.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inlined(IndexSet<(Option<NonZeroU32>, Site), FxBuildHasher>);

impl Inlined {
    /// What becomes of a site when its function is inlined at `call`.
    pub(crate) fn nest(&mut self, site: Site, call: Site) -> Site {
        let (row, _) = self.0.insert_full((site.within, call));
        Site { within: NonZeroU32::new(row as u32 + 1), ..site }
    }

    /// A site, and then each inlined call that leads to it, innermost first.
    pub fn expand(&self, site: Site) -> Vec<Site> {
        let (mut sites, mut rows) = (vec![site.place()], Vec::new());
        let mut next = site.within;
        loop {
            while let Some(row) = next {
                let (inner, call) = self.0[row.get() as usize - 1];
                rows.push(call);
                next = inner;
            }
            let Some(call) = rows.pop() else { return sites };
            sites.push(call.place());
            next = call.within;
        }
    }
}

impl Site {
    /// Setting the register to this tells the engine that a fault is about to end the program. The
    /// register is then zero.
    pub const FAULTED: i64 = -1;
    /// Likewise, that the latest exception has gone uncaught. A hook may yet take it for a way to exit.
    pub const UNCAUGHT: i64 = -2;
    /// Likewise, that it has been reported as a failure.
    pub const REPORTED: i64 = -3;

    /// The line is lowest and the file highest, which keeps the usual site a short constant.
    pub(crate) const LINE_BITS: u32 = 24;
    pub(crate) const COLUMN_BITS: u32 = 20;

    /// The site in the file with this index. A line or column that does not fit is clamped.
    pub fn new(file: usize, line: u32, column: u32) -> Self {
        let line = u64::from(line).clamp(1, (1 << Self::LINE_BITS) - 1);
        let column = u64::from(column).min((1 << Self::COLUMN_BITS) - 1);
        let bits = ((file as u64) << Self::COLUMN_BITS | column) << Self::LINE_BITS | line;
        Self { place: NonZeroU64::new(bits).expect("the line is at least 1"), within: None }
    }

    /// The site that the current-site register holds, if any.
    pub fn from_bits(bits: i64) -> Option<Self> {
        Some(Self { place: NonZeroU64::new(bits.try_into().ok()?)?, within: None })
    }

    /// The same place, without the calls that have been inlined around it.
    pub fn place(self) -> Self {
        Self { within: None, ..self }
    }

    /// What the current-site register holds for it.
    pub fn bits(self) -> i64 {
        self.place.get().cast_signed()
    }

    /// Its file's index in [`Program::files`](super::Program::files).
    pub fn file(self) -> usize {
        (self.place.get() >> (Self::LINE_BITS + Self::COLUMN_BITS)) as usize
    }

    /// Its line.
    pub fn line(self) -> u32 {
        self.place.get() as u32 & ((1 << Self::LINE_BITS) - 1)
    }

    /// Its column.
    pub fn column(self) -> u32 {
        (self.place.get() >> Self::LINE_BITS) as u32 & ((1 << Self::COLUMN_BITS) - 1)
    }
}
