//! Building and running a program that has no errors.

use std::sync::{Arc, Mutex, PoisonError};

use frontdoor_core::typed::ModuleId;
use frontdoor_core::{Host, Outcome, Stream, ir, offload};
use frontdoor_par::{self as par, Offload, Par};
use frontdoor_wasm::Options;

use crate::witness::Witness;
use crate::{Checked, Error, Timings, backtrace};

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
        timings.time("emit", || frontdoor_wasm::emit(&ir, &collection.options()))
    }

    /// That module as text.
    pub fn wat(self, timings: &mut Timings) -> String {
        frontdoor_wasm::print(&self.wasm(Collection::WhenFull, timings))
    }

    /// Runs it to its end, with its parallel operations on the CPU.
    pub fn run(
        self,
        engine: Engine,
        host: &mut dyn Host,
        timings: &mut Timings,
    ) -> Result<Outcome, Error> {
        self.run_offloading(engine, par::Options::default(), host, timings)
    }

    /// Runs it to its end. If it fails, a host that [wants one](Host::wants_backtrace) is then sent a
    /// source excerpt and a backtrace. If the GPU breaks down and the options allow it, the host is sent a
    /// warning, and the program goes on with the CPU.
    pub fn run_offloading(
        self,
        engine: Engine,
        options: par::Options,
        host: &mut dyn Host,
        timings: &mut Timings,
    ) -> Result<Outcome, Error> {
        let (core, sources) = (self.checked.core(), self.checked.batch.sources());
        let link = || ir::Program {
            inlined: host.wants_backtrace().then(ir::Inlined::default),
            ..frontdoor_core::link(core, self.entry, sources)
        };
        let ir = match engine {
            Engine::Wasm(_) => timings.time("optimise", || frontdoor_core::optimise(link())),
            Engine::Interpreter => timings.time("link", link),
        };
        let (files, mut witness) = (ir.files.clone(), Witness::new(host));
        let outcome = match options.falls_back && offload::is_wanted(&ir) {
            true => Self::execute_or_repeat(ir.into(), engine, options, &mut witness, timings)?,
            false => Self::execute(ir.into(), engine, options, &mut witness, timings)?,
        };
        if let Some(backtrace) = witness.backtrace {
            let report = backtrace::render(&backtrace, &files, self.checked);
            // The program's own status matters more than a report that nobody is reading.
            drop(witness.host.write(Stream::Error, report.as_bytes()));
        }
        Ok(outcome)
    }

    fn execute_or_repeat(
        ir: Arc<ir::Program>,
        engine: Engine,
        options: par::Options,
        witness: &mut Witness,
        timings: &mut Timings,
    ) -> Result<Outcome, Error> {
        witness.record();
        let breakdown = match Self::execute(ir.clone(), engine, options, witness, timings) {
            Err(Error::Gpu(error)) if error.is_breakdown() => error,
            result => return result,
        };
        let warning = format!("warning: {breakdown}; going on with the CPU\n");
        drop(witness.host.write(Stream::Error, warning.as_bytes()));
        witness.rewind();
        match Self::execute(ir, engine, par::Options::default(), witness, timings)? {
            Outcome::Exited(_) | Outcome::OutputFailed(_) if !witness.has_caught_up() => {
                Err(Error::Gpu(breakdown))
            }
            outcome => Ok(outcome),
        }
    }

    fn execute(
        ir: Arc<ir::Program>,
        engine: Engine,
        options: par::Options,
        host: &mut dyn Host,
        timings: &mut Timings,
    ) -> Result<Outcome, Error> {
        if !offload::is_wanted(&ir) {
            let Engine::Wasm(collection) = engine else {
                return Ok(timings.time("run", || frontdoor_core::interpret(&ir, host)));
            };
            let wasm = timings.time("emit", || frontdoor_wasm::emit(&ir, &collection.options()));
            drop(ir);
            return Ok(timings.time("run", || frontdoor_wasm::run(&wasm, host))?);
        }

        let guarded = match options.offload {
            Offload::Never => ir.clone(),
            Offload::Auto | Offload::Always(_) => {
                timings.time("guard", || offload::guard(&ir)).into()
            }
        };
        let par = Arc::new(Mutex::new(Par::new(ir, options)));
        let lock = || par.lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = match engine {
            Engine::Wasm(collection) => {
                let emit = || frontdoor_wasm::emit_accelerated(&guarded, &collection.options());
                let wasm = timings.time("emit", emit);
                timings.time("run", || frontdoor_wasm::run_accelerated(&wasm, host, par.clone()))?
            }
            Engine::Interpreter => timings.time("run", || {
                frontdoor_core::interpret_accelerated(&guarded, host, &mut *lock())
            }),
        };
        timings.record_par(lock().finish()?);
        Ok(outcome)
    }
}

impl Collection {
    pub(crate) fn options(self) -> Options {
        Options { collect_always: self == Self::Always }
    }
}
