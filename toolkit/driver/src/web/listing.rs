//! A program as WebAssembly text, with the source of each instruction.

use std::cell::RefCell;

use frontdoor_core::{Locate, Location};
use frontdoor_surface::Span;
use frontdoor_wasm::{Options, Target};
use rustc_hash::FxHashMap;

use crate::{Program, SourceMap};

/// A site holds only where a span starts, so this gives each span a number in place of its column.
struct Numbering<'a> {
    sources: &'a SourceMap,
    columns: RefCell<FxHashMap<Span, u32>>,
}

impl Locate for Numbering<'_> {
    fn locate(&self, span: Span) -> Location {
        let (mut location, mut columns) = (self.sources.locate(span), self.columns.borrow_mut());
        if !location.library {
            let next = columns.len() as u32;
            location.column = *columns.entry(span).or_insert(next);
        }
        location
    }
}

impl Program<'_> {
    /// Each line of its module's text, and the user's construct that it comes from. The module differs
    /// from one that runs in the constants that are stored in `$site`.
    pub fn listing(self, is_optimised: bool) -> Vec<(String, Option<Span>)> {
        let numbering =
            Numbering { sources: self.checked.batch.sources(), columns: RefCell::default() };
        let ir = frontdoor_core::link(self.checked.core(), self.entry, &numbering);
        let ir = if is_optimised { frontdoor_core::optimise(ir) } else { ir };
        let columns = numbering.columns.into_inner().into_iter();
        let spans = FxHashMap::from_iter(columns.map(|(span, column)| (column, span)));
        let lines = frontdoor_wasm::build(&ir, &Options::default(), Target::Command).lines();
        let span = |site: frontdoor_core::ir::Site| spans.get(&site.column()).copied();
        lines.into_iter().map(|line| (line.text, line.site.and_then(span))).collect()
    }
}
