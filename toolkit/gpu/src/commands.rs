//! One submission: writes and dispatches, in order, and then a read.

use std::ops::Range;
use std::sync::mpsc;

use wgpu::BufferUsages as Usage;

use crate::{Buffer, Device, Error, Kernel, Stopwatch, WORKGROUP_SIZE, bytes};

/// The size of the prelude's `Dispatch`, padded as uniforms are.
const DISPATCH_WORDS: usize = 4;

/// Work for the device. Each command sees the effects of those before it; nothing happens, and no
/// mistake is reported, until [`finish`](Self::finish) or [`submit`](Self::submit).
#[derive(Debug)]
pub struct Commands {
    device: Device,
    commands: Vec<Command>,
    /// The distinct ways in which kernels have been given buffers.
    calls: Vec<Call>,
    /// Every dispatch's uniform and every write's words, which travel together.
    upload: Vec<u32>,
    /// The words of the largest uniform.
    window: usize,
    stopwatch: Option<Stopwatch>,
}

#[derive(Debug)]
enum Command {
    Dispatch { call: usize, uniform: usize, workgroups: u32 },
    Clear(Buffer),
    Write { from: usize, buffer: Buffer, range: Range<usize> },
}

#[derive(Debug)]
struct Call {
    kernel: Kernel,
    buffers: Vec<wgpu::Buffer>,
}

/// A submission, and the buffers that it copies its reads into.
type Sent = (Option<wgpu::SubmissionIndex>, Vec<wgpu::Buffer>);

impl Commands {
    pub(crate) fn new(device: Device) -> Self {
        let (commands, calls, upload) = Default::default();
        Self { device, commands, calls, upload, window: DISPATCH_WORDS, stopwatch: None }
    }

    /// Runs a kernel on `lanes` lanes. It sees `lanes` and `step` in `dispatch`.
    pub fn dispatch(&mut self, kernel: &Kernel, buffers: &[&Buffer], lanes: u32, step: u32) {
        self.launch(kernel, buffers, &[lanes, step], lanes.div_ceil(WORKGROUP_SIZE));
    }

    /// Runs at least this many workgroups of a kernel, in rows, with these words as its uniform.
    pub fn launch(&mut self, kernel: &Kernel, buffers: &[&Buffer], words: &[u32], workgroups: u32) {
        if workgroups == 0 {
            return;
        }
        let buffers = buffers.iter().map(|buffer| &buffer.raw);
        let same = |call: &Call| {
            call.kernel.pipeline == kernel.pipeline && call.buffers.iter().eq(buffers.clone())
        };
        let call = self.calls.iter().rposition(same).unwrap_or_else(|| {
            self.calls.push(Call { kernel: kernel.clone(), buffers: buffers.cloned().collect() });
            self.calls.len() - 1
        });
        let alignment = self.device.0.limits.min_uniform_buffer_offset_alignment as usize / 4;
        let uniform = self.upload.len().next_multiple_of(alignment);
        self.upload.resize(uniform, 0);
        self.upload.extend_from_slice(words);
        self.window = self.window.max(words.len().next_multiple_of(DISPATCH_WORDS));
        self.commands.push(Command::Dispatch { call, uniform, workgroups });
    }

    /// Sets a whole buffer to zero.
    pub fn clear(&mut self, buffer: &Buffer) {
        self.commands.push(Command::Clear(buffer.clone()));
    }

    /// Has the device measure how long all of this work takes.
    pub fn time(&mut self, stopwatch: &Stopwatch) {
        self.stopwatch = Some(stopwatch.clone());
    }

    /// Starts one workgroup of a kernel, but tells it that it has no lanes.
    pub(crate) fn rehearse(&mut self, kernel: &Kernel, buffers: &[&Buffer]) {
        self.dispatch(kernel, buffers, 1, 0);
        if let Some(&Command::Dispatch { uniform, .. }) = self.commands.last() {
            self.upload[uniform] = 0;
        }
    }

    /// Overwrites part of a buffer, from the word `offset`.
    pub fn write(&mut self, buffer: &Buffer, offset: usize, words: &[u32]) {
        let (from, range) = (self.upload.len(), offset..offset + words.len());
        self.upload.extend_from_slice(words);
        self.commands.push(Command::Write { from, buffer: buffer.clone(), range });
    }

    /// Submits the work, and does not wait. Later submissions see its effects.
    pub fn submit(mut self) -> Result<(), Error> {
        self.send(&[]).map(drop)
    }

    /// Submits the work, waits for it, and reads these ranges of words.
    pub fn finish(mut self, reads: &[(&Buffer, Range<usize>)]) -> Result<Vec<Vec<u32>>, Error> {
        let (submission, copies) = self.send(reads)?;
        self.device.guarded(|| read_back(&self.device, submission, &copies))?
    }

    fn send(&mut self, reads: &[(&Buffer, Range<usize>)]) -> Result<Sent, Error> {
        // The window on the last uniform must not pass the end.
        self.upload.resize(self.upload.len() + self.window, 0);
        let writes = self.commands.iter().filter_map(|command| match command {
            Command::Write { buffer, range, .. } => Some((buffer, range.clone())),
            Command::Dispatch { .. } | Command::Clear(_) => None,
        });
        for (buffer, range) in writes.chain(reads.iter().cloned()) {
            if range.start > range.end || range.end > buffer.words() {
                return Err(Error::OutOfRange { range, words: buffer.words() });
            }
        }

        let device = &self.device;
        device.guarded(|| {
            let mut encoder = device.0.device.create_command_encoder(&Default::default());
            self.stopwatch.iter().for_each(|it| it.start(&mut encoder));
            self.encode(&mut encoder);
            self.stopwatch.iter().for_each(|it| it.stop(&mut encoder));
            let copy_out = |(buffer, range): &(&Buffer, Range<usize>)| {
                let copy = device.allocate(range.len(), Usage::MAP_READ | Usage::COPY_DST, &[]);
                let (from, size) = (bytes(range.start), bytes(range.len()));
                encoder.copy_buffer_to_buffer(&buffer.raw, from, &copy, 0, size);
                copy
            };
            let copies: Vec<_> = reads.iter().map(copy_out).collect();
            (device.0.queue.submit([encoder.finish()]), copies)
        })
    }

    fn encode(&self, encoder: &mut wgpu::CommandEncoder) {
        if self.commands.is_empty() {
            return;
        }
        let shared = &self.device.0;
        let usage = Usage::UNIFORM | Usage::COPY_SRC | Usage::COPY_DST;
        let upload = self.device.allocate(self.upload.len(), usage, &self.upload);
        let size = wgpu::BufferSize::new(bytes(self.window));
        let window = wgpu::BufferBinding { buffer: &upload, offset: 0, size };
        let uniforms = self.bind(&shared.dispatch_layout, [wgpu::BindingResource::Buffer(window)]);
        let bind_call = |call: &Call| {
            self.bind(&call.kernel.layout, call.buffers.iter().map(wgpu::Buffer::as_entire_binding))
        };
        let groups: Vec<_> = self.calls.iter().map(bind_call).collect();

        // Neighbouring dispatches share a pass; a copy cannot happen inside one.
        let mut open = None;
        for command in &self.commands {
            match *command {
                Command::Write { from, ref buffer, ref range } => {
                    open = None;
                    let (to, size) = (bytes(range.start), bytes(range.len()));
                    encoder.copy_buffer_to_buffer(&upload, bytes(from), &buffer.raw, to, size);
                }
                Command::Clear(ref buffer) => {
                    open = None;
                    encoder.clear_buffer(&buffer.raw, 0, None);
                }
                Command::Dispatch { call, uniform, workgroups } => {
                    let pass = open.get_or_insert_with(|| {
                        encoder.begin_compute_pass(&Default::default()).forget_lifetime()
                    });
                    pass.set_pipeline(&self.calls[call].kernel.pipeline);
                    pass.set_bind_group(0, &groups[call], &[]);
                    pass.set_bind_group(1, &uniforms, &[bytes(uniform) as u32]);
                    let rows =
                        workgroups.div_ceil(shared.limits.max_compute_workgroups_per_dimension);
                    pass.dispatch_workgroups(workgroups.div_ceil(rows), rows, 1);
                }
            }
        }
    }

    fn bind<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources).map(entry).collect();
        let group = wgpu::BindGroupDescriptor { label: None, layout, entries: &entries };
        self.device.0.device.create_bind_group(&group)
    }
}

fn read_back(
    device: &Device,
    submission: Option<wgpu::SubmissionIndex>,
    copies: &[wgpu::Buffer],
) -> Result<Vec<Vec<u32>>, Error> {
    let lost = |error: &dyn std::error::Error| Error::Lost(error.to_string());
    let (sender, mapped) = mpsc::channel();
    for copy in copies.iter().filter(|copy| copy.size() > 0) {
        let sender = sender.clone();
        copy.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
    }
    drop(sender);

    device.poll(wgpu::PollType::Wait { submission_index: submission, timeout: None })?;
    // Another thread's poll may be the one that runs the callbacks, so wait for them too.
    mapped.iter().collect::<Result<(), _>>().map_err(|error| lost(&error))?;

    let words = |copy: &wgpu::Buffer| match copy.size() {
        0 => Ok(Vec::new()),
        _ => match copy.get_mapped_range(..) {
            Ok(view) => Ok(bytemuck::cast_slice(&view).to_vec()),
            Err(error) => Err(lost(&error)),
        },
    };
    copies.iter().map(words).collect()
}
