//! What a run's parallel operations did.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use crate::status;

/// Where a run's parallel operations went, and why.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    /// The adapter, if one was used.
    #[serde(skip)]
    pub adapter: Option<String>,
    /// The operations that ran on the GPU.
    #[serde(skip)]
    pub on_gpu: usize,
    /// Those that did not.
    pub sequential: Vec<Sequential>,
    /// The work of each kind of kernel.
    pub kernels: Vec<KernelUse>,
    /// What the kernels counted.
    pub counters: Counters,
}

/// Operations that ran on the CPU for the same reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Sequential {
    /// `init`, `map`, `reduce`, `scan` or `hist`.
    pub operation: &'static str,
    /// The file of the code that is the cause, or else of the operation's call.
    pub file: Option<Arc<str>>,
    /// The line there.
    pub line: Option<u32>,
    /// Why, as the end of a sentence.
    pub reason: String,
    /// How many operations.
    pub count: usize,
}

/// The pipelines and submissions of one kind of kernel.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct KernelUse {
    /// What kind.
    pub name: &'static str,
    /// How many pipelines were created.
    pub pipelines: usize,
    /// How long that took.
    pub compile_ms: f64,
    /// One for each operation that it began, and for each further slice.
    pub submissions: usize,
    /// Their time by the device's clock, if they were timed.
    pub run_ms: f64,
}

/// The steps of the kernels' protocols, as the device counted them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counters {
    /// The tiles that scans began.
    pub tiles_started: u64,
    /// Those that published a prefix or a failure, as all must.
    pub tiles_published: u64,
    /// The totals that a tile computed for another, rather than wait.
    pub tiles_helped: u64,
    /// How often a histogram took a lock.
    pub locks_taken: u64,
    /// How often it released one that was held, as it always must.
    pub locks_released: u64,
}

impl Report {
    /// The operations that ran on the CPU.
    pub fn on_cpu(&self) -> usize {
        self.sequential.iter().map(|it| it.count).sum()
    }

    pub(crate) fn kernel(&mut self, name: &'static str) -> &mut KernelUse {
        let position = self.kernels.iter().position(|it| it.name == name).unwrap_or_else(|| {
            self.kernels.push(KernelUse { name, ..KernelUse::default() });
            self.kernels.len() - 1
        });
        &mut self.kernels[position]
    }
}

/// Rows of the table that `--timings` prints.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:<18}{:>10}", "Par on the GPU", self.on_gpu)?;
        for KernelUse { name, pipelines, compile_ms, submissions, run_ms } in &self.kernels {
            let compiled = format!("{pipelines} compiled in {compile_ms:.1} ms");
            writeln!(f, "  {name:<16}{run_ms:>10.1} ms   {submissions} submitted, {compiled}")?;
        }
        writeln!(f, "{:<18}{:>10}", "Par on the CPU", self.on_cpu())?;
        for Sequential { operation, file, line, reason, count } in &self.sequential {
            let place = file.as_ref().zip(*line).map(|(file, line)| format!("{file}:{line}: "));
            writeln!(f, "  {operation:<16}{count:>10}   {}{reason}", place.unwrap_or_default())?;
        }
        Ok(())
    }
}

impl KernelUse {
    pub(crate) fn compiled(&mut self, time: Duration) {
        self.pipelines += 1;
        self.compile_ms += time.as_secs_f64() * 1e3;
    }

    pub(crate) fn ran(&mut self, time: Duration) {
        self.run_ms += time.as_secs_f64() * 1e3;
    }
}

impl Counters {
    pub(crate) fn add(&mut self, status: &[u32]) {
        self.tiles_started += u64::from(status[status::TILES_STARTED]);
        self.tiles_published += u64::from(status[status::TILES_PUBLISHED]);
        self.tiles_helped += u64::from(status[status::TILES_HELPED]);
        self.locks_taken += u64::from(status[status::LOCKS_TAKEN]);
        self.locks_released += u64::from(status[status::LOCKS_RELEASED]);
    }
}
