//! Building and running a program that has no errors.

use frontdoor_core::typed::ModuleId;
use frontdoor_core::{Host, Outcome, ir};
use frontdoor_wasm::Options;

use crate::{Checked, Error, Timings};

/// One program of a checked batch, which is known to be free of errors.
#[derive(Clone, Copy)]
pub struct Program<'a> {
    pub(crate) checked: &'a Checked<'a>,
    pub(crate) entry: ModuleId,
}

/// What runs a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// Optimised Wasm, in the embedded engine.
    Wasm(Collection),
    /// The reference interpreter. It runs unoptimised IR, so it is a check on the optimiser too.
    Interpreter,
}

/// When a Wasm program collects its garbage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collection {
    /// When the nursery is full.
    WhenFull,
    /// At every allocation, which is slow and exposes a missed root at once.
    Always,
}

impl Program<'_> {
    /// Its linked, pruned and optimised IR.
    pub fn ir(self, timings: &mut Timings) -> ir::Program {
        let (core, sources) = (self.checked.core(), self.checked.batch.sources());
        timings.time("optimise", || frontdoor_core::compile(core, self.entry, sources))
    }

    /// A standalone WASI command module.
    pub fn wasm(self, collection: Collection, timings: &mut Timings) -> Vec<u8> {
        let ir = self.ir(timings);
        let options = Options { collect_always: collection == Collection::Always };
        timings.time("emit", || frontdoor_wasm::emit(&ir, &options))
    }

    /// That module as text.
    pub fn wat(self, timings: &mut Timings) -> String {
        frontdoor_wasm::print(&self.wasm(Collection::WhenFull, timings))
    }

    /// Runs it to its end.
    pub fn run(
        self,
        engine: Engine,
        host: &mut dyn Host,
        timings: &mut Timings,
    ) -> Result<Outcome, Error> {
        match engine {
            Engine::Wasm(collection) => {
                let wasm = self.wasm(collection, timings);
                Ok(timings.time("run", || frontdoor_wasm::run(&wasm, host))?)
            }
            Engine::Interpreter => {
                let (core, sources) = (self.checked.core(), self.checked.batch.sources());
                let ir = timings.time("link", || frontdoor_core::link(core, self.entry, sources));
                Ok(timings.time("run", || frontdoor_core::interpret(&ir, host)))
            }
        }
    }
}
