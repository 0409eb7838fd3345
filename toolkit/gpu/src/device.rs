//! An open device, and the kernels and buffers made on it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use crate::{AdapterInfo, Commands, Error, WORKGROUP_SIZE, Want, adapter, bytes};

/// A binding may not be empty, and must hold one element of whatever array a kernel sees in it.
const STAND_IN_WORDS: usize = 64;

/// An open adapter. It is cheap to clone, and threads may share it.
#[derive(Clone, Debug)]
pub struct Device(pub(crate) Arc<Shared>);

#[derive(Debug)]
pub(crate) struct Shared {
    name: String,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) limits: wgpu::Limits,
    abilities: Abilities,
    /// The layout of the prelude's `dispatch`.
    pub(crate) dispatch_layout: wgpu::BindGroupLayout,
    /// Why the device can no longer be used.
    lost: Arc<OnceLock<String>>,
}

/// What a device can do, where devices differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    /// Whether it is a real GPU.
    pub hardware: bool,
    /// Whether kernels may use `i64` and `u64`.
    pub int64: bool,
    /// Whether kernels may use `f64`.
    pub float64: bool,
    /// Whether kernels may use `atomic<u64>`.
    pub atomic64: bool,
    /// The most buffers that one kernel may have.
    pub buffers: usize,
    /// The most lanes in a workgroup.
    pub workgroup_lanes: u32,
    /// The most bytes of `var<workgroup>`.
    pub workgroup_bytes: u32,
}

/// What a kernel does with one of its buffers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// `var<storage, read>`.
    Read,
    /// `var<storage, read_write>`.
    Write,
}

/// A compiled compute shader.
#[derive(Clone, Debug)]
pub struct Kernel {
    pub(crate) pipeline: wgpu::ComputePipeline,
    pub(crate) layout: wgpu::BindGroupLayout,
    compile_time: Duration,
}

impl Kernel {
    /// How long its pipeline took to create and, unless it is bare, to start once.
    pub fn compile_time(&self) -> Duration {
        self.compile_time
    }
}

/// An array of words on the device.
#[derive(Clone, Debug)]
pub struct Buffer {
    pub(crate) raw: wgpu::Buffer,
    pub(crate) words: usize,
}

impl Buffer {
    /// How many words it holds.
    pub fn words(&self) -> usize {
        self.words
    }
}

impl Device {
    /// Opens the best adapter that will do, with that adapter's own limits.
    pub fn open(want: Want) -> Result<Self, Error> {
        let mut failure = None;
        for (info, adapter) in adapter::ranked() {
            if want == Want::Any || info.kind.is_hardware() {
                match Self::on(&adapter, info) {
                    Ok(device) => return Ok(device),
                    Err(error) => failure = failure.or(Some(error)),
                }
            }
        }
        Err(failure.unwrap_or(Error::NoAdapter))
    }

    fn on(adapter: &wgpu::Adapter, info: AdapterInfo) -> Result<Self, Error> {
        use wgpu::Features as F;
        let (name, limits) = (info.name, adapter.limits());
        let numbers = F::SHADER_INT64 | F::SHADER_F64 | F::SHADER_INT64_ATOMIC_ALL_OPS;
        let features = adapter.features() & (numbers | F::TIMESTAMP_QUERY);
        let abilities = Abilities {
            hardware: info.kind.is_hardware(),
            int64: features.contains(F::SHADER_INT64),
            float64: features.contains(F::SHADER_F64),
            atomic64: features.contains(F::SHADER_INT64_ATOMIC_ALL_OPS),
            buffers: limits.max_storage_buffers_per_shader_stage as usize,
            workgroup_lanes: (limits.max_compute_invocations_per_workgroup)
                .min(limits.max_compute_workgroup_size_x),
            workgroup_bytes: limits.max_compute_workgroup_storage_size,
        };
        let wanted = wgpu::DeviceDescriptor {
            required_features: features,
            required_limits: limits.clone(),
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted))
            .map_err(|error| Error::Open { adapter: name.clone(), reason: error.to_string() })?;

        let lost = Arc::new(OnceLock::new());
        let (on_loss, on_error) = (lost.clone(), lost.clone());
        device.set_device_lost_callback(move |_, reason| drop(on_loss.set(reason)));
        // The default handler panics.
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            drop(on_error.set(error.to_string()));
        }));

        let dispatch_layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("dispatch"),
            entries: &[layout_entry(0, wgpu::BufferBindingType::Uniform)],
        });
        Ok(Self(Arc::new(Shared { name, device, queue, limits, abilities, dispatch_layout, lost })))
    }

    /// What the driver calls the adapter.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Gives it up, for all of its clones. Whatever is asked of it afterwards fails as [`Error::Lost`].
    pub fn abandon(&self) {
        self.0.device.destroy();
    }

    /// What it can do.
    pub fn abilities(&self) -> Abilities {
        self.0.abilities
    }

    /// The most words that one buffer can hold.
    pub fn largest_binding(&self) -> usize {
        let limits = &self.0.limits;
        let words = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size) / bytes(1);
        usize::try_from(words).unwrap_or(usize::MAX)
    }

    /// Compiles a kernel whose entry point is `main`, with `@workgroup_size(WORKGROUP_SIZE)`, and
    /// whose buffers are group 0's bindings, in order. It may use what `prelude.wgsl` declares.
    pub fn kernel(&self, label: &str, wgsl: &str, bindings: &[Access]) -> Result<Kernel, Error> {
        let start = Instant::now();
        // Order does not matter in WGSL; the prelude goes last to keep errors' line numbers right.
        let prelude = include_str!("prelude.wgsl");
        let source = format!("{wgsl}\n{prelude}\nconst WORKGROUP_SIZE = {WORKGROUP_SIZE}u;\n");
        let kernel = self.compile(label, &source, bindings, true, true)?;
        // Some drivers put off compiling until the first dispatch, where the time would be hidden.
        let buffers =
            bindings.iter().map(|_| self.buffer(0, &[])).collect::<Result<Vec<_>, _>>()?;
        let mut commands = self.commands();
        commands.rehearse(&kernel, &Vec::from_iter(&buffers));
        commands.finish(&[])?;
        Ok(Kernel { compile_time: start.elapsed(), ..kernel })
    }

    /// Compiles a kernel for [`Commands::launch`]. It has no prelude: it chooses its workgroup's
    /// size, and declares a uniform of its own as group 1's only binding. Workgroup memory is not
    /// cleared, loops are not counted, and indices are clamped only if it `clamps`.
    ///
    /// # Safety
    ///
    /// Every loop in the kernel must end, for a driver may assume that it does. Unless it
    /// `clamps`, every index must be in range.
    pub unsafe fn bare_kernel(
        &self,
        label: &str,
        wgsl: &str,
        bindings: &[Access],
        clamps: bool,
    ) -> Result<Kernel, Error> {
        self.compile(label, wgsl, bindings, false, clamps)
    }

    fn compile(
        &self,
        label: &str,
        source: &str,
        bindings: &[Access],
        cautious: bool,
        clamps: bool,
    ) -> Result<Kernel, Error> {
        let start = Instant::now();
        let (device, label) = (&self.0.device, Some(label));
        let storage = |(binding, access): (u32, &Access)| {
            let read_only = *access == Access::Read;
            layout_entry(binding, wgpu::BufferBindingType::Storage { read_only })
        };
        let entries: Vec<_> = (0..).zip(bindings).map(storage).collect();

        let source = wgpu::ShaderSource::Wgsl(source.into());
        let checks = wgpu::ShaderRuntimeChecks {
            force_loop_bounding: cautious,
            bounds_checks: clamps,
            ..wgpu::ShaderRuntimeChecks::checked()
        };
        let module = wgpu::ShaderModuleDescriptor { label, source };
        // SAFETY: a check is left out only for the callers of `bare_kernel`.
        let (module, refusal) =
            self.watched(|| unsafe { device.create_shader_module_trusted(module, checks) });
        if let Some(Error::Rejected(summary)) = refusal {
            let details = pollster::block_on(module.get_compilation_info()).messages;
            let explain = |text: String, it: wgpu::CompilationMessage| text + &it.message;
            return Err(Error::Rejected(details.into_iter().fold(summary, explain)));
        }
        refusal.map_or(Ok(()), Err)?;

        self.guarded(|| {
            let layout = wgpu::BindGroupLayoutDescriptor { label, entries: &entries };
            let layout = device.create_bind_group_layout(&layout);
            let groups = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label,
                bind_group_layouts: &[Some(&layout), Some(&self.0.dispatch_layout)],
                immediate_size: 0,
            });
            let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label,
                layout: Some(&groups),
                module: &module,
                entry_point: Some("main"),
                compilation_options: wgpu::PipelineCompilationOptions {
                    zero_initialize_workgroup_memory: cautious,
                    ..Default::default()
                },
                cache: None,
            });
            Kernel { pipeline, layout, compile_time: start.elapsed() }
        })
    }

    /// Makes a buffer that starts with `initial` and is zero after it.
    pub fn buffer(&self, words: usize, initial: &[u32]) -> Result<Buffer, Error> {
        use wgpu::BufferUsages as Usage;
        if words > self.largest_binding() {
            return Err(Error::TooLarge { words, limit: self.largest_binding() });
        }
        if initial.len() > words {
            return Err(Error::OutOfRange { range: 0..initial.len(), words });
        }
        let usage = Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST;
        let size = if words == 0 { STAND_IN_WORDS } else { words };
        self.guarded(|| Buffer { raw: self.allocate(size, usage, initial), words })
    }

    /// Overwrites the start of a buffer, after all that has been submitted.
    pub fn write(&self, buffer: &Buffer, words: &[u32]) -> Result<(), Error> {
        if words.len() > buffer.words {
            return Err(Error::OutOfRange { range: 0..words.len(), words: buffer.words });
        }
        self.guarded(|| self.0.queue.write_buffer(&buffer.raw, 0, bytemuck::cast_slice(words)))
    }

    /// Starts a submission.
    pub fn commands(&self) -> Commands {
        Commands::new(self.clone())
    }

    pub(crate) fn allocate(
        &self,
        words: usize,
        usage: wgpu::BufferUsages,
        initial: &[u32],
    ) -> wgpu::Buffer {
        let buffer = self.0.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: bytes(words),
            usage,
            mapped_at_creation: false,
        });
        if !initial.is_empty() {
            self.0.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(initial));
        }
        buffer
    }

    /// A device that is lost while it is polled makes wgpu panic, whatever the error scopes.
    pub(crate) fn poll(&self, until: wgpu::PollType) -> Result<(), Error> {
        match catch_unwind(AssertUnwindSafe(|| self.0.device.poll(until))) {
            Ok(polled) => polled.map(drop).map_err(|error| Error::Lost(error.to_string())),
            Err(_) => Err(Error::Lost("the driver gave up on a submission".into())),
        }
    }

    /// Runs calls to wgpu, and fails with the first error that they report.
    pub(crate) fn guarded<T>(&self, calls: impl FnOnce() -> T) -> Result<T, Error> {
        let (value, error) = self.watched(calls);
        error.map_or(Ok(value), Err)
    }

    /// Error scopes belong to a thread, so one thread's mistake is never blamed on another.
    fn watched<T>(&self, calls: impl FnOnce() -> T) -> (T, Option<Error>) {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let scopes =
            [Validation, Internal, OutOfMemory].map(|it| self.0.device.push_error_scope(it));
        let value = calls();
        // Exhaustion is popped first, since validation errors follow from it.
        let errors: Vec<_> =
            scopes.into_iter().rev().filter_map(|it| pollster::block_on(it.pop())).collect();
        // On a lost device everything is invalid, and the true cause is told only once its work has ended.
        if !errors.is_empty()
            && let Err(loss) = self.poll(wgpu::PollType::wait_indefinitely())
        {
            return (value, Some(loss));
        }
        let error = match (self.0.lost.get(), errors.first()) {
            (Some(reason), _) => Some(Error::Lost(reason.clone())),
            (None, Some(wgpu::Error::OutOfMemory { .. })) => Some(Error::OutOfMemory),
            (None, error) => error.map(|error| Error::Rejected(error.to_string())),
        };
        (value, error)
    }
}

fn layout_entry(binding: u32, ty: wgpu::BufferBindingType) -> wgpu::BindGroupLayoutEntry {
    let has_dynamic_offset = ty == wgpu::BufferBindingType::Uniform;
    wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty: wgpu::BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None },
        count: None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_device_is_an_error() {
        let device = Device::open(Want::Any).unwrap();
        let buffer = device.buffer(1, &[7]).unwrap();
        device.abandon();
        let result = device.commands().finish(&[(&buffer, 0..1)]);
        assert!(matches!(result, Err(Error::Lost(_))), "{result:?}");
    }
}
