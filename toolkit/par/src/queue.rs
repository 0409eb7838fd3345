//! Submits launches without waiting for them, and finds out later how they went.

use std::ops::Range;

use frontdoor_core::Alarm;
use frontdoor_gpu::{Access, Buffer, Commands, Device, Error, Kernel, Stopwatch};
use rustc_hash::FxHashMap;

use crate::Options;
use crate::plan::Launch;
use crate::reason::Reason;
use crate::report::Report;
use crate::status::{self, FAILED_IN, Failure, PAUSED_IN};

struct Queued {
    launch: Launch,
    kernel: Kernel,
}

pub(crate) struct Queue {
    device: Device,
    /// By their text.
    kernels: FxHashMap<String, Kernel>,
    status: Buffer,
    /// What has been submitted since the last wait. A launch's number is its position plus one.
    queued: Vec<Queued>,
    is_timed: bool,
    alarm: Option<Alarm>,
    stopwatches: Vec<(&'static str, Stopwatch)>,
    pub(crate) report: Report,
}

/// What a wait finds.
pub(crate) enum Verdict {
    /// Everything ran. These are the words that were asked for.
    Passed(Vec<u32>),
    /// The launch at this position failed, and those after it did nothing.
    Failed(usize, Failure),
}

impl Queue {
    pub(crate) fn new(device: Device, options: &Options) -> Result<Self, Error> {
        let status = device.buffer(status::WORDS, &[])?;
        let report = Report { adapter: Some(device.name().into()), ..Report::default() };
        let (kernels, queued, stopwatches) = Default::default();
        let (is_timed, alarm) = (options.timed, options.alarm.clone());
        Ok(Self { device, kernels, status, queued, is_timed, alarm, stopwatches, report })
    }

    pub(crate) fn len(&self) -> usize {
        self.queued.len()
    }

    /// Queues all of an operation's launches, or none.
    pub(crate) fn push(&mut self, launches: Vec<Launch>) -> Result<(), Reason> {
        let prepare = |launch| Ok(Queued { kernel: self.kernel(&launch)?, launch });
        let launches = launches.into_iter().map(prepare).collect::<Result<Vec<_>, Reason>>()?;
        let first = self.queued.len();
        self.queued.extend(launches);
        Ok(self.submit(first..self.queued.len(), false)?)
    }

    fn kernel(&mut self, launch: &Launch) -> Result<Kernel, Reason> {
        let text = launch.draft.text();
        if let Some(kernel) = self.kernels.get(&text) {
            return Ok(kernel.clone());
        }
        let own = launch.draft.buffers.iter().map(|&(access, _)| access);
        let bindings: Vec<_> = [Access::Write].into_iter().chain(own).collect();
        if bindings.len() > self.device.abilities().buffers {
            return Err(Reason::Buffers);
        }
        // SAFETY: generated code has no loops. Those in the fixed text count to a constant, spend
        // fuel, or are the look-back, whose comment says why it ends. Only a table is indexed by a
        // number of the program's; the fixed text tests its own against the settings.
        let clamps = launch.draft.has_tables;
        let kernel = unsafe { self.device.bare_kernel(launch.name, &text, &bindings, clamps) }?;
        self.report.kernel(launch.name).compiled(kernel.compile_time());
        self.kernels.insert(text, kernel.clone());
        Ok(kernel)
    }

    fn submit(&mut self, positions: Range<usize>, resuming: bool) -> Result<(), Error> {
        let mut commands = self.device.commands();
        if positions.is_empty() {
            return Ok(());
        }
        let name = self.queued[positions.start].launch.name;
        self.report.kernel(name).submissions += 1;
        if self.is_timed
            && let Some(stopwatch) = self.device.stopwatch()?
        {
            commands.time(&stopwatch);
            self.stopwatches.push((name, stopwatch));
        }
        positions.for_each(|position| self.record(&mut commands, position, resuming));
        commands.submit()
    }

    fn record(&self, commands: &mut Commands, position: usize, resuming: bool) {
        let Queued { launch, kernel } = &self.queued[position];
        match &launch.cleared {
            _ if resuming => commands.write(&self.status, PAUSED_IN, &[0]),
            Some(buffer) => commands.clear(buffer),
            None => {}
        }
        let own = launch.draft.buffers.iter().map(|(_, buffer)| &**buffer);
        let buffers: Vec<_> = [&self.status].into_iter().chain(own).collect();
        let settings = launch.settings.words(position as u32 + 1, resuming, &launch.draft.captured);
        commands.launch(kernel, &buffers, &settings, launch.workgroups as u32);
    }

    /// Waits until the queue has run or failed, resuming any launch that pauses, and empties it.
    pub(crate) fn wait(&mut self, read: Option<(&Buffer, Range<usize>)>) -> Result<Verdict, Error> {
        let status = self.status.clone();
        let reads: Vec<_> = [(&status, 0..status::WORDS)].into_iter().chain(read).collect();
        // The launch that is being resumed. Those after it have been skipped.
        let mut resumed = None;
        let mut words = loop {
            let words = self.device.commands().finish(&reads)?;
            self.read_stopwatches()?;
            match (words[0][PAUSED_IN] as usize, resumed.take()) {
                (0, Some(number)) if words[0][FAILED_IN] == 0 => {
                    self.submit(number..self.queued.len(), false)?;
                }
                (0, _) => break words,
                _ if self.alarm.as_ref().is_some_and(Alarm::has_rung) => {
                    return Err(Error::Lost("its kernel was interrupted".into()));
                }
                (number, _) => {
                    self.submit(number - 1..number, true)?;
                    resumed = Some(number);
                }
            }
        };
        self.queued.clear();
        if words[0].iter().any(|&word| word != 0) {
            let mut commands = self.device.commands();
            commands.clear(&self.status);
            commands.submit()?;
            self.report.counters.add(&words[0]);
        }
        Ok(match words[0][FAILED_IN] as usize {
            0 => Verdict::Passed(words.pop().expect("the status has been read")),
            number => Verdict::Failed(number - 1, Failure::read(&words[0])),
        })
    }

    fn read_stopwatches(&mut self) -> Result<(), Error> {
        let stopwatches = std::mem::take(&mut self.stopwatches);
        if !stopwatches.is_empty() {
            let times = self.device.elapsed(&Vec::from_iter(stopwatches.iter().map(|it| &it.1)))?;
            for ((name, _), time) in stopwatches.iter().zip(times) {
                self.report.kernel(name).ran(time);
            }
        }
        Ok(())
    }
}
