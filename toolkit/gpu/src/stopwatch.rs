//! Measuring work by the device's own clock.

use std::time::Duration;

use wgpu::BufferUsages as Usage;

use crate::{Buffer, Device, Error};

/// Two 64-bit readings of the clock.
const WORDS: usize = 4;

/// Holds the time of the last submission that was [given](crate::Commands::time) it.
#[derive(Clone, Debug)]
pub struct Stopwatch {
    readings: wgpu::QuerySet,
    resolved: Buffer,
}

impl Device {
    /// Makes a stopwatch, unless the device has no clock.
    pub fn stopwatch(&self) -> Result<Option<Stopwatch>, Error> {
        let device = &self.0.device;
        let readings =
            wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 2 };
        self.guarded(|| {
            device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| {
                let raw = self.allocate(WORDS, Usage::QUERY_RESOLVE | Usage::COPY_SRC, &[]);
                let resolved = Buffer { raw, words: WORDS };
                Stopwatch { readings: device.create_query_set(&readings), resolved }
            })
        })
    }

    /// Waits for all submitted work, and reads each stopwatch.
    pub fn elapsed(&self, stopwatches: &[&Stopwatch]) -> Result<Vec<Duration>, Error> {
        let reads: Vec<_> = stopwatches.iter().map(|it| (&it.resolved, 0..WORDS)).collect();
        let nanoseconds = f64::from(self.0.queue.get_timestamp_period());
        let between = |words: Vec<u32>| {
            let [start, stop]: [u64; 2] =
                bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words));
            Duration::from_nanos((stop.saturating_sub(start) as f64 * nanoseconds) as u64)
        };
        Ok(self.commands().finish(&reads)?.into_iter().map(between).collect())
    }
}

impl Stopwatch {
    pub(crate) fn start(&self, encoder: &mut wgpu::CommandEncoder) {
        self.note(encoder, 0);
    }

    pub(crate) fn stop(&self, encoder: &mut wgpu::CommandEncoder) {
        self.note(encoder, 1);
        encoder.resolve_query_set(&self.readings, 0..2, &self.resolved.raw, 0);
    }

    /// The end of an empty pass comes after all the work before it.
    fn note(&self, encoder: &mut wgpu::CommandEncoder, reading: u32) {
        let timestamp_writes = Some(wgpu::ComputePassTimestampWrites {
            query_set: &self.readings,
            beginning_of_pass_write_index: None,
            end_of_pass_write_index: Some(reading),
        });
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes });
    }
}
