//! Where the time went, and which side did the checking.

use std::fmt;
use std::time::{Duration, Instant};

use frontdoor_par::Report;
use serde::{Serialize, Serializer};

/// What `--timings` reports. It prints as a table, and serialises as one object.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Timings {
    /// Wall time by phase, in the order in which each first ran.
    #[serde(rename = "phases_ms", serialize_with = "milliseconds")]
    pub phases: Vec<(&'static str, Duration)>,
    /// The time to create each kernel's pipeline.
    #[serde(rename = "pipelines_ms", serialize_with = "milliseconds")]
    pub pipelines: Vec<(&'static str, Duration)>,
    /// The adapter that was used, if any.
    pub adapter: Option<String>,
    /// The nodes whose types the GPU solved.
    pub nodes_gpu: usize,
    /// The nodes whose types the CPU solved.
    pub nodes_cpu: usize,
    /// The name searches and coverage checks that a GPU lane gave up to the CPU.
    pub handoffs: usize,
    /// The parallel operations that ran on the GPU.
    pub par_gpu: usize,
    /// The parallel operations that ran on the CPU.
    pub par_cpu: usize,
    /// Why those did, and what the kernels did, if the program has any such operations.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub par: Option<Report>,
}

impl Timings {
    /// Runs `work`, and adds its time to a phase.
    pub fn time<T>(&mut self, phase: &'static str, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        match self.phases.iter_mut().find(|(name, _)| *name == phase) {
            Some((_, total)) => *total += start.elapsed(),
            None => self.phases.push((phase, start.elapsed())),
        }
        result
    }

    pub(crate) fn record_par(&mut self, report: Report) {
        self.adapter = self.adapter.take().or(report.adapter.clone());
        self.par_gpu += report.on_gpu;
        self.par_cpu += report.on_cpu();
        self.par = Some(report);
    }

    /// One line of JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("timings are plain data")
    }
}

fn in_milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

fn milliseconds<S: Serializer>(times: &[(&str, Duration)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(times.iter().map(|&(name, time)| (name, in_milliseconds(time))))
}

impl fmt::Display for Timings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for &(phase, time) in &self.phases {
            writeln!(f, "{phase:<18}{:>10.1} ms", in_milliseconds(time))?;
        }
        for &(kernel, time) in &self.pipelines {
            writeln!(f, "kernel {kernel:<11}{:>10.1} ms", in_milliseconds(time))?;
        }
        writeln!(f, "{:<18}{:>10}", "nodes on the GPU", self.nodes_gpu)?;
        writeln!(f, "{:<18}{:>10}", "nodes on the CPU", self.nodes_cpu)?;
        writeln!(f, "{:<18}{:>10}", "hand-offs", self.handoffs)?;
        self.par.iter().try_for_each(|report| write!(f, "{report}"))?;
        write!(f, "{:<18}{:>10}", "adapter", self.adapter.as_deref().unwrap_or("none"))
    }
}
