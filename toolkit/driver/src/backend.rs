//! Choosing where the checker runs.

use frontdoor_check::{self as check, Kernels};
use frontdoor_core::typed;
use frontdoor_gpu::{Device, Want};

use crate::threads::in_pool;
use crate::{Batch, Error, Timings};

/// Where a batch is checked. The result is the same everywhere.
#[derive(Clone, Copy)]
pub enum Backend<'a> {
    /// Wherever is faster. That is the CPU at every size in `docs/performance.md`: a GPU saves less
    /// than it costs to start.
    Auto,
    /// On the CPU.
    Cpu,
    /// On this GPU, or not at all.
    Gpu(&'a Gpu),
}

/// A device with the checker's kernels on it. It is slow to make, and serves any number of batches.
pub struct Gpu {
    device: Device,
    kernels: Kernels,
}

impl Gpu {
    /// Opens the best adapter that will do, and creates the pipelines.
    pub fn open(want: Want, timings: &mut Timings) -> Result<Self, Error> {
        let device = timings.time("open GPU", || Device::open(want))?;
        let kernels = timings.time("pipelines", || Kernels::new(&device))?;
        timings.pipelines = kernels.compile_times();
        Ok(Self { device, kernels })
    }

    /// The device, which parallel operations can share.
    pub fn device(&self) -> &Device {
        &self.device
    }
}

impl Backend<'_> {
    /// The outer error is the driver's, and the inner the checker's.
    pub(crate) fn check(
        self,
        batch: &Batch,
        known: Vec<Option<typed::Module>>,
        timings: &mut Timings,
    ) -> Result<Result<check::Checked, check::Error>, Error> {
        let (backend, adapter) = match self {
            Self::Auto | Self::Cpu => (check::Backend::Cpu, None),
            Self::Gpu(gpu) => (check::Backend::Gpu(&gpu.kernels), Some(gpu.device.name().into())),
        };
        let resume = || check::resume(&batch.units, known, backend);
        let result = timings.time("check", || in_pool(resume))?;
        if let Ok(checked) = &result {
            timings.adapter = adapter;
            timings.nodes_gpu += checked.nodes_gpu;
            timings.nodes_cpu += checked.nodes_cpu;
            timings.handoffs += checked.handoffs;
        }
        Ok(result)
    }
}
