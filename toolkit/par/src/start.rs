//! Takes on a job, or says why not.

use std::sync::Arc;

use frontdoor_core::offload::{Address, Memory};
use frontdoor_gpu::{Device, Want};

use crate::arrays::{Array, ArrayId, Bound, Recipe, Work};
use crate::compile::{Context, compile};
use crate::element::{Layout, Number, Sharing};
use crate::operator::{Operator, Table, Trap, TrapId};
use crate::policy::MIN_LENGTH;
use crate::reason::{Reason, Refusal};
use crate::request::{Answer, Job, Operation, Source};
use crate::schedule::Scheduler;
use crate::{Offload, Par};

impl Par {
    pub(crate) fn start(&mut self, memory: &dyn Memory, job: Job) -> Result<Answer, Refusal> {
        let sources = job.operation.sources();
        let length = match job.operation {
            Operation::Init { length } => length,
            _ => self.length(memory, sources[0]),
        };
        // Once an array is on the device, fetching it would cost more than any kernel.
        let is_resident = sources.iter().any(|source| matches!(source, Source::Device(_)));
        let is_optional = matches!(self.options.offload, Offload::Auto) && !is_resident;
        match (&self.options.offload, &self.scheduler) {
            (Offload::Never, _) => return Err(Reason::Asked.into()),
            _ if is_optional && length < MIN_LENGTH => return Err(Reason::Small.into()),
            (_, Some(Err(reason))) => return Err(reason.clone().into()),
            _ => {}
        }

        let (operator, neutral) = self.compile(memory, job)?;
        // A histogram may ignore every key, and so never call its operator.
        let is_called = !matches!(job.operation, Operation::Hist { .. });
        if let Some(trap) = operator.certain_trap().filter(|_| is_called) {
            return self.trapped(&operator, trap)?.ok_or(Reason::AlwaysFails.into());
        }
        if !operator.returns() && !operator.traps.iter().any(|it| matches!(it, Trap::Wants(_))) {
            let refusal = operator.traps.iter().find_map(|trap| match trap {
                Trap::Refuses(refusal) => Some(refusal.clone()),
                _ => None,
            });
            return Err(refusal.unwrap_or(Reason::AlwaysFails.into()));
        }
        let is_open = self.scheduler.is_some();
        let uploads = uploads(memory, &sources, &operator.tables);
        let reads_resident = operator.tables.iter().any(|it| matches!(it, Table::Resident(_)));
        if is_optional
            && !reads_resident
            && !self.policy.pays(memory.site(), &operator, (length, uploads), is_open)
        {
            return Err(Reason::Small.into());
        }

        self.open(&operator)?;
        let (scheduler, arrays) = self.device()?;
        // An operation that may need the CPU has to be known to before the program goes on.
        if operator.is_tentative() || scheduler.is_crowded(arrays) {
            if !scheduler.unsettled.is_empty() {
                return Ok(Answer::Unsettled);
            }
            scheduler.wait(arrays)?;
        }
        let id = self.describe(memory, job, length, operator, neutral)?;
        self.schedule(id)
    }

    /// Gives the operator, and the words of the neutral element if there is one.
    pub(crate) fn compile(
        &mut self,
        memory: &dyn Memory,
        job: Job,
    ) -> Result<(Operator, Vec<i64>), Refusal> {
        let layout = match job.operation.sources().first() {
            Some(&input) => self.layout(memory, input, job.sharing)?,
            None => Layout::INDEX,
        };
        let mut words = Vec::new();
        let arity = match job.operation {
            Operation::Init { .. } | Operation::Map { .. } => 1,
            Operation::Reduce { neutral, .. }
            | Operation::Scan { neutral, .. }
            | Operation::Hist { neutral, .. } => {
                layout.encode(memory, neutral, &mut words)?;
                2
            }
        };
        let (program, arrays, doom) = (&*self.program, &self.arrays, &mut self.doom);
        let context = Context { program, memory, arrays, doom, sharing: job.sharing };
        let operator = compile(context, job.operator, &layout, arity)?;
        if arity == 2 && operator.result != layout {
            return Err(Reason::MixedElements.into());
        }
        Ok((operator, words))
    }

    /// What comes of a trap, unless it is a failure.
    fn trapped(&mut self, operator: &Operator, trap: TrapId) -> Result<Option<Answer>, Refusal> {
        match &operator.traps[trap.index()] {
            Trap::Fails => Ok(None),
            Trap::Refuses(refusal) => Err(refusal.clone()),
            Trap::Wants(_) => {
                self.wanted = Some(trap);
                Ok(Some(Answer::Wanting))
            }
        }
    }

    fn open(&mut self, operator: &Operator) -> Result<(), Reason> {
        let options = &self.options;
        let opened = self.scheduler.get_or_insert_with(|| {
            let device = match &options.offload {
                Offload::Always(device) => device.clone(),
                Offload::Auto | Offload::Never => Device::open(Want::Hardware)?,
            };
            if !device.abilities().int64 {
                return Err(Reason::Lacks("64-bit integers"));
            }
            Ok(Scheduler::new(device, options)?)
        });
        let abilities = opened.as_ref().map_err(Reason::clone)?.device.abilities();
        if operator.uses_floats() && !abilities.float64 {
            return Err(Reason::Lacks("64-bit floats"));
        }
        Ok(())
    }

    /// Makes the job's array, which is not yet computed.
    fn describe(
        &mut self,
        memory: &dyn Memory,
        job: Job,
        length: usize,
        operator: Operator,
        neutral: Vec<i64>,
    ) -> Result<ArrayId, Reason> {
        let mut resident = |source| match source {
            Source::Device(id) => Ok(id),
            Source::Host(array) => {
                self.upload(memory, array, self.layout(memory, source, job.sharing)?)
            }
        };
        let (work, length) = match job.operation {
            Operation::Init { .. } => (Work::Map(None), length),
            Operation::Map { input } => (Work::Map(Some(resident(input)?)), length),
            Operation::Reduce { input, .. } => (Work::Reduce(resident(input)?), 1),
            Operation::Scan { input, .. } => (Work::Scan(resident(input)?), length),
            Operation::Hist { input, keys, bins, .. } => {
                (Work::Hist { keys: resident(keys)?, values: resident(input)? }, bins)
            }
        };
        let tables = operator.tables.iter().map(|table| match *table {
            Table::Resident(id) => Ok(id),
            Table::Array(array, ref layout) => self.upload(memory, array, layout.clone()),
            Table::String(string) => {
                let words: Vec<i64> = bytemuck::pod_collect_to_vec(&memory.bytes(string));
                self.add_upload(Layout::Number(Number::I64), &words)
            }
        });
        let tables = tables.collect::<Result<_, _>>()?;
        let (layout, bound) = (operator.result.clone(), Arc::new(Bound { operator, tables }));
        let recipe = Recipe { work, bound, neutral, site: memory.site() };
        Ok(self.arrays.add(Array::new(length, layout, Some(recipe))))
    }

    fn schedule(&mut self, id: ArrayId) -> Result<Answer, Refusal> {
        let (scheduler, arrays) = self.device()?;
        let bound = arrays[id].recipe.as_ref().expect("it has just been described").bound.clone();
        let operator = &bound.operator;
        if operator.has_loops() {
            // It may never end, which must not keep an earlier failure from being raised.
            scheduler.check_all(arrays)?;
        }
        if operator.is_tentative() || !scheduler.can_delay(arrays, id) {
            scheduler.store(arrays, id)?;
        }
        if operator.is_tentative()
            && let Some(stop) = scheduler.wait(arrays)?
        {
            let answer = self.trapped(operator, stop.failure.trap)?;
            self.culprit = answer.is_none().then_some(stop);
            return Ok(answer.unwrap_or(Answer::Failed(id)));
        }
        if arrays[id].checked {
            return Ok(Answer::Sure(id));
        }
        scheduler.unsettled.push(id);
        Ok(Answer::Pending(id))
    }

    fn length(&self, memory: &dyn Memory, source: Source) -> usize {
        match source {
            Source::Host(array) => memory.length(array),
            Source::Device(id) => self.arrays[id].length,
        }
    }

    fn layout(
        &self,
        memory: &dyn Memory,
        source: Source,
        sharing: Sharing,
    ) -> Result<Layout, Reason> {
        match source {
            Source::Host(array) => Layout::of(memory, memory.slot(array, 0), sharing),
            Source::Device(id) => Ok(self.arrays[id].layout.clone()),
        }
    }

    fn upload(
        &mut self,
        memory: &dyn Memory,
        array: Address,
        layout: Layout,
    ) -> Result<ArrayId, Reason> {
        let mut words = Vec::with_capacity(memory.length(array) * layout.words());
        for slot in 0..memory.length(array) {
            layout.encode(memory, memory.slot(array, slot), &mut words)?;
        }
        self.add_upload(layout, &words)
    }

    fn add_upload(&mut self, layout: Layout, words: &[i64]) -> Result<ArrayId, Reason> {
        let (scheduler, arrays) = self.device()?;
        Ok(arrays.add(scheduler.upload(layout, words)?))
    }
}

/// About how many words of the program's memory a job reads.
fn uploads(memory: &dyn Memory, sources: &[Source], tables: &[Table]) -> usize {
    let inputs = sources.iter().map(|source| match *source {
        Source::Host(array) => memory.length(array),
        Source::Device(_) => 0,
    });
    let tables = tables.iter().map(|table| match *table {
        Table::Array(array, ref layout) => memory.length(array) * layout.words(),
        Table::String(string) => memory.length(string) / 8,
        Table::Resident(_) => 0,
    });
    inputs.chain(tables).sum()
}
