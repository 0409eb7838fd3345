//! Data-parallel operations on the GPU, which fail as they would on the CPU.
//!
//! The library `runtime.par` can do every operation sequentially, but first offers it to a [`Par`].
//! That compiles the operator from the program's IR and its paused heap, keeps arrays on the device,
//! and queues kernels. It never makes an exception: it finds the arguments on which an operator
//! fails, and the library calls the operator on those. `docs/par.md` has the design.
//!
//! This crate knows no source language and no engine.

// Only the other crates of the same release may depend on this one.
#![doc(hidden)]

mod arrays;
mod compile;
mod element;
mod geometry;
mod kernel;
#[cfg(test)]
mod model;
mod operator;
mod plan;
mod policy;
mod queue;
mod reason;
mod report;
mod request;
mod schedule;
mod start;
mod status;
mod storage;
mod unroll;

use std::sync::Arc;

use frontdoor_core::ir::{Program, Site};
use frontdoor_core::offload::{Accelerator, Datum, MAX_REPLY_WORDS, Memory, Reply, Word};
use frontdoor_core::{Alarm, Outcome};
use frontdoor_gpu::{Device, Error};

pub use report::{Counters, KernelUse, Report, Sequential};

use arrays::{ArrayId, Arrays, Work};
use compile::Doom;
use operator::{Trap, TrapId};
use policy::Policy;
use reason::{Reason, Refusal};
use request::{Answer, Job, Record, Verb};
use schedule::{Scheduler, Stop};

/// Which operations go to a GPU. A program's results are the same with each.
#[derive(Clone, Debug, Default)]
pub enum Offload {
    /// None.
    #[default]
    Never,
    /// Those that pay, if there is a hardware GPU.
    Auto,
    /// All that can, to this device.
    Always(Device),
}

/// How parallel operations are run.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Where.
    pub offload: Offload,
    /// Whether the device's clock times each submission, which slows the host.
    pub timed: bool,
    /// Makes the rare cases common, to test them: arrays span several buffers, operators are paused
    /// after a few steps, and no tile waits for another.
    pub strain: bool,
    /// Whether a device that is lost or full is no error, so that the program must be run without it.
    pub falls_back: bool,
    /// The most bytes of arrays on the device.
    pub memory_budget: Option<u64>,
    /// What stops an operator that is taking too long.
    pub alarm: Option<Alarm>,
}

/// Serves the parallel operations of one run of a program.
pub struct Par {
    program: Arc<Program>,
    options: Options,
    doom: Doom,
    policy: Policy,
    arrays: Arrays,
    /// `None` until a device is needed.
    scheduler: Option<Result<Scheduler, Reason>>,
    /// The trap of the job that was last answered with [`Answer::Wanting`].
    wanted: Option<TrapId>,
    /// The operation that has failed, until the library asks about it.
    culprit: Option<Stop>,
    on_gpu: usize,
    refusals: Vec<(&'static str, Refusal, usize)>,
    /// What has gone wrong with an operation that it was too late to decline.
    error: Option<Error>,
}

/// Why a request has no answer.
enum Fatal {
    /// The library would never have sent it.
    Malformed,
    Device(Reason),
}

impl From<Reason> for Fatal {
    fn from(reason: Reason) -> Self {
        Self::Device(reason)
    }
}

impl Par {
    /// The program must be the engine's, from before it was [guarded](frontdoor_core::offload::guard).
    pub fn new(program: Arc<Program>, options: Options) -> Self {
        let (doom, policy, arrays, scheduler, wanted, culprit, refusals, error) =
            Default::default();
        Self {
            program,
            options,
            doom,
            policy,
            arrays,
            scheduler,
            wanted,
            culprit,
            on_gpu: 0,
            refusals,
            error,
        }
    }

    /// Says what happened, or what went wrong with the device, once the program has ended.
    pub fn finish(&mut self) -> Result<Report, Error> {
        self.error.take().map_or(Ok(()), Err)?;
        let mut report = Report::default();
        if let Some(Ok(scheduler)) = &mut self.scheduler {
            report = std::mem::take(&mut scheduler.queue.report);
        }
        let describe =
            |&(operation, Refusal { ref reason, site }, count): &(_, Refusal, _)| Sequential {
                operation,
                file: site.map(|site| self.program.files[site.file()].clone()),
                line: site.map(Site::line),
                reason: reason.to_string(),
                count,
            };
        let sequential = self.refusals.iter().map(describe).collect();
        Ok(Report { on_gpu: self.on_gpu, sequential, ..report })
    }

    fn device(&mut self) -> Result<(&mut Scheduler, &mut Arrays), Reason> {
        match &mut self.scheduler {
            Some(Ok(scheduler)) => Ok((scheduler, &mut self.arrays)),
            Some(Err(reason)) => Err(reason.clone()),
            None => Err(Error::NoAdapter.into()),
        }
    }

    fn serve(&mut self, memory: &dyn Memory, word: Word) -> Result<Reply, Fatal> {
        let request = Record::new(memory, word).ok_or(Fatal::Malformed)?;
        let job = || request.job(0).ok_or(Fatal::Malformed);
        let array = || request.array(0).ok_or(Fatal::Malformed);
        match Verb::of(request.tag).ok_or(Fatal::Malformed)? {
            Verb::Start => {
                if let Some(Ok(scheduler)) = &self.scheduler
                    && (self.arrays.is_sweep_due() || scheduler.pool.is_pressed())
                {
                    self.arrays.sweep(memory, word, scheduler.held());
                }
                Ok(Reply::New(self.offer(memory, job()?)?.encode()))
            }
            // The thunk may have moved since, but the same operator has the same traps.
            Verb::Wanted => match (self.compile(memory, job()?), self.wanted.take()) {
                (Ok((operator, _)), Some(trap))
                    if let Some(&Trap::Wants(thunk)) = operator.traps.get(trap.index()) =>
                {
                    Ok(Reply::Existing(thunk))
                }
                _ => Err(Fatal::Malformed),
            },
            Verb::Culprit => self.culprit(array()?),
            verb @ (Verb::Get | Verb::Read) => {
                let (id, index) = (array()?, request.count(1).ok_or(Fatal::Malformed)?);
                Ok(Reply::New(match verb {
                    Verb::Get => self.elements(id, index, 1)?.remove(0),
                    _ => Datum::Array(self.elements(id, index, usize::MAX)?),
                }))
            }
        }
    }

    fn offer(&mut self, memory: &dyn Memory, job: Job) -> Result<Answer, Reason> {
        let Refusal { reason, site } = match self.start(memory, job) {
            Ok(answer @ (Answer::Declined | Answer::Unsettled | Answer::Wanting)) => {
                return Ok(answer);
            }
            Ok(answer) => {
                self.on_gpu += 1;
                return Ok(answer);
            }
            Err(refusal) => refusal,
        };
        if matches!(&reason, Reason::Device(error) if error.is_bug() || error.is_breakdown()) {
            return Err(reason);
        }
        let refusal = Refusal { reason, site: site.or(Site::from_bits(memory.site())) };
        let name = job.operation.name();
        match self.refusals.iter_mut().find(|known| (known.0, &known.1) == (name, &refusal)) {
            Some(known) => known.2 += 1,
            None => self.refusals.push((name, refusal, 1)),
        }
        Ok(Answer::Declined)
    }

    /// The arguments on which an array's operator fails, if it is the first that does.
    fn culprit(&mut self, id: ArrayId) -> Result<Reply, Fatal> {
        let (scheduler, arrays) = self.device()?;
        if !scheduler.unsettled.is_empty() {
            self.culprit = scheduler.settle(arrays)?;
        }
        let Some(Stop { failure, .. }) = self.culprit.take_if(|stop| stop.array == id) else {
            return Ok(Reply::New(Datum::Array(Vec::new())));
        };
        let recipe = self.arrays[id].recipe.clone().expect("a failed array is delayed again");
        let arguments = match recipe.work {
            Work::Map(None) => vec![Datum::Int(failure.index as i64)],
            Work::Map(Some(input)) => self.elements(input, failure.index, 1)?,
            Work::Reduce(_) | Work::Scan(_) | Work::Hist { .. } => {
                let (layout, words) = (&self.arrays[id].layout, &mut failure.operands.into_iter());
                vec![layout.decode(words), layout.decode(words)]
            }
        };
        Ok(Reply::Blaming(recipe.site, Datum::Array(arguments)))
    }

    /// At least one element, from an index that the library has checked.
    fn elements(&mut self, id: ArrayId, index: usize, most: usize) -> Result<Vec<Datum>, Fatal> {
        let (scheduler, arrays) = self.device()?;
        if !arrays.contains(id) || index >= arrays[id].length {
            return Err(Fatal::Malformed);
        }
        let layout = arrays[id].layout.clone();
        let elements = scheduler.read(arrays, id, index)?.chunks(layout.words());
        let most = most.min((MAX_REPLY_WORDS - 1) / layout.heap_words());
        Ok(elements.take(most).map(|words| layout.decode(&mut words.iter().copied())).collect())
    }
}

impl Accelerator for Par {
    fn ask(&mut self, memory: &dyn Memory, request: Word) -> Result<Reply, Outcome> {
        let fatal = match self.serve(memory, request) {
            Ok(reply) => return Ok(reply),
            Err(fatal) => fatal,
        };
        let is_over_budget = matches!(&self.scheduler, Some(Ok(it)) if it.pool.has_refused);
        self.error = Some(match fatal {
            _ if self.options.alarm.as_ref().is_some_and(Alarm::has_rung) => {
                return Err(Outcome::Interrupted);
            }
            _ if is_over_budget => return Err(Outcome::Exhausted),
            Fatal::Malformed => return Err(Outcome::Trapped),
            Fatal::Device(Reason::Device(error)) => error,
            Fatal::Device(reason) => Error::Rejected(reason.to_string()),
        });
        Err(Outcome::Exhausted)
    }
}
