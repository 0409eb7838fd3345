//! Decides when arrays are computed and what is fused, and traces a failure to its operation.

use frontdoor_gpu::{Device, Error};

use crate::Options;
use crate::arrays::{Array, ArrayId, Arrays, Recipe, Work};
use crate::element::Layout;
use crate::geometry::Geometry;
use crate::kernel::{Feed, Stage};
use crate::plan::{Monoid, Planner};
use crate::queue::{Queue, Verdict};
use crate::reason::Reason;
use crate::status::Failure;
use crate::storage::{Pool, Storage, span};

/// The limits on a chain of delayed operators: its stages, their steps, and its buffers.
const MAX_STAGES: usize = 6;
const MAX_FUSED_SIZE: usize = 400;
const MAX_FUSED_BUFFERS: usize = 4;
/// Queued operations hold on to their arrays, so there may be only this many, of this many words.
const MAX_QUEUED: usize = 16;
const MAX_QUEUED_WORDS: usize = 1 << 28;
/// About how many 64-bit words are read back together.
const PAGE_WORDS: usize = 4096;

/// An array whose launches are in the queue.
struct Flight {
    array: ArrayId,
    /// The position after its last launch.
    end: usize,
    /// The delayed arrays that it computes in passing.
    fused: Vec<ArrayId>,
}

/// An array whose kernel has trapped.
pub(crate) struct Stop {
    pub(crate) array: ArrayId,
    pub(crate) failure: Failure,
    /// Whether the trap may be that of a fused operator instead.
    is_ambiguous: bool,
}

pub(crate) struct Scheduler {
    pub(crate) device: Device,
    pub(crate) queue: Queue,
    geometry: Geometry,
    pub(crate) pool: Pool,
    flights: Vec<Flight>,
    /// The operations that may yet fail, in the program's order.
    pub(crate) unsettled: Vec<ArrayId>,
}

impl Scheduler {
    pub(crate) fn new(device: Device, options: &Options) -> Result<Self, Error> {
        Ok(Self {
            queue: Queue::new(device.clone(), options)?,
            geometry: Geometry::new(&device, options.strain),
            pool: Pool::new(device.clone(), options.memory_budget),
            device,
            flights: Vec::new(),
            unsettled: Vec::new(),
        })
    }

    /// The arrays that it still needs, whether or not the program does.
    pub(crate) fn held(&self) -> Vec<ArrayId> {
        self.flights.iter().map(|flight| flight.array).chain(self.unsettled.clone()).collect()
    }

    pub(crate) fn is_crowded(&self, arrays: &Arrays) -> bool {
        let words =
            |flight: &Flight| arrays[flight.array].length * arrays[flight.array].layout.words();
        self.flights.len().max(self.unsettled.len()) >= MAX_QUEUED
            || self.flights.iter().map(words).sum::<usize>() >= MAX_QUEUED_WORDS
            || self.pool.is_pressed()
    }

    pub(crate) fn upload(&mut self, layout: Layout, words: &[i64]) -> Result<Array, Error> {
        let (length, width) = (words.len() / layout.words(), layout.words());
        let storage = self.pool.storage(length, width, self.geometry.segment_words)?;
        for (buffer, part) in storage.segments.iter().zip(words.chunks(storage.span * width)) {
            self.device.write(buffer, bytemuck::cast_slice(part))?;
        }
        Ok(Array { storage: Some(storage), ..Array::new(length, layout, None) })
    }

    /// Whether a new array can wait for its consumer, to be fused into that.
    pub(crate) fn can_delay(&self, arrays: &Arrays, id: ArrayId) -> bool {
        let segments = |id: ArrayId| {
            let Array { length, ref layout, .. } = arrays[id];
            length.div_ceil(span(length, layout.words(), self.geometry.segment_words))
        };
        let (mut stages, mut size, mut buffers, mut next) = (0, 0, segments(id), Some(id));
        while let Some(id) = next {
            match &arrays[id] {
                Array {
                    recipe: Some(Recipe { work: Work::Map(input), bound, .. }),
                    storage: None,
                    ..
                } if !bound.operator.has_loops() => {
                    (stages, size, next) = (stages + 1, size + bound.operator.size(), *input);
                    buffers += bound.tables.iter().copied().map(segments).sum::<usize>();
                }
                _ => (buffers, next) = (buffers + segments(id), None),
            }
        }
        (1..MAX_STAGES).contains(&stages) && size <= MAX_FUSED_SIZE && buffers <= MAX_FUSED_BUFFERS
    }

    /// Gives an array's storage, having queued whatever fills it.
    pub(crate) fn store(&mut self, arrays: &mut Arrays, id: ArrayId) -> Result<Storage, Reason> {
        let (recipe, length) = match &arrays[id] {
            Array { storage: Some(storage), .. } => return Ok(storage.clone()),
            array => (array.recipe.clone().expect("an array is stored or delayed"), array.length),
        };
        let stage = self.stage(arrays, &recipe)?;
        let has_loops = stage.operator().has_loops();
        let (mut fused, mut feeds, mut input_length) = (Vec::new(), Vec::new(), length);
        for input in recipe.inputs() {
            input_length = arrays[input].length;
            if has_loops && matches!(recipe.work, Work::Reduce(_) | Work::Scan(_)) {
                self.store(arrays, input)?;
            }
            feeds.push(self.feed(arrays, input, &mut fused)?);
        }

        let (geometry, has_atomics) = (self.geometry, self.device.abilities().atomic64);
        let mut planner =
            Planner { geometry, has_atomics, pool: &mut self.pool, launches: Vec::new() };
        let monoid = Monoid { stage: stage.clone(), neutral: &recipe.neutral };
        let feed = feeds.pop().unwrap_or(Feed { base: None, stages: Vec::new() });
        let storage = match (&recipe.work, feed.base.as_ref().filter(|_| has_loops)) {
            (Work::Map(_), _) => planner.map(length, feed, stage),
            (Work::Reduce(_), None) => planner.reduce(input_length, &feed, &monoid),
            (Work::Reduce(_), Some(input)) => planner.long_reduce(input_length, input, &monoid),
            (Work::Scan(_), None) => planner.scan(length, &feed, &monoid),
            (Work::Scan(_), Some(input)) => planner.long_scan(length, input, &monoid),
            (Work::Hist { .. }, _) => {
                planner.hist((input_length, length), (&feeds[0], &feed), &monoid)
            }
        }?;
        self.queue.push(planner.launches)?;
        self.flights.push(Flight { array: id, end: self.queue.len(), fused });
        arrays[id].storage = Some(storage.clone());
        Ok(storage)
    }

    fn stage(&mut self, arrays: &mut Arrays, recipe: &Recipe) -> Result<Stage, Reason> {
        let tables = recipe.bound.tables.iter().map(|&table| self.store(arrays, table));
        Ok(Stage { bound: recipe.bound.clone(), tables: tables.collect::<Result<_, _>>()? })
    }

    fn feed(
        &mut self,
        arrays: &mut Arrays,
        id: ArrayId,
        fused: &mut Vec<ArrayId>,
    ) -> Result<Feed, Reason> {
        let (recipe, input) = match &arrays[id] {
            Array {
                recipe: Some(recipe @ Recipe { work: Work::Map(input), .. }),
                fused: false,
                ..
            } if self.can_delay(arrays, id) => (recipe.clone(), *input),
            _ => return Ok(Feed { base: Some(self.store(arrays, id)?), stages: Vec::new() }),
        };
        let mut feed = match input {
            Some(input) => self.feed(arrays, input, fused)?,
            None => Feed { base: None, stages: Vec::new() },
        };
        feed.stages.push(self.stage(arrays, &recipe)?);
        arrays[id].fused = true;
        fused.push(id);
        Ok(feed)
    }

    /// Queues each unsettled operation that nothing in the queue checks yet. The newest go first,
    /// and so take their inputs with them.
    pub(crate) fn check_all(&mut self, arrays: &mut Arrays) -> Result<(), Reason> {
        for id in self.unsettled.clone().into_iter().rev() {
            if !arrays[id].checked && !self.flights.iter().any(|flight| flight.fused.contains(&id))
            {
                self.store(arrays, id)?;
            }
        }
        Ok(())
    }

    /// Waits for the queue. If an array's kernel has trapped, it and those after it are delayed again.
    pub(crate) fn wait(&mut self, arrays: &mut Arrays) -> Result<Option<Stop>, Error> {
        if self.flights.is_empty() {
            return Ok(None);
        }
        let (passed, mut failure) = match self.queue.wait(None)? {
            Verdict::Passed(_) => (usize::MAX, None),
            Verdict::Failed(position, failure) => (position, Some(failure)),
        };
        let mut stop = None;
        for flight in std::mem::take(&mut self.flights) {
            if flight.end <= passed {
                flight.land(arrays);
                continue;
            }
            arrays[flight.array].storage = None;
            if let Some(failure) = failure.take() {
                let is_ambiguous = flight.fused.iter().any(|&id| !arrays[id].checked);
                stop = Some(Stop { array: flight.array, failure, is_ambiguous });
            }
        }
        Ok(stop)
    }

    /// Finds the first unsettled operation that fails, if any does.
    ///
    /// The queue need not be in the program's order, and a kernel may hold several operations. So
    /// after a trap, those that are still in doubt run one at a time.
    pub(crate) fn settle(&mut self, arrays: &mut Arrays) -> Result<Option<Stop>, Reason> {
        self.check_all(arrays)?;
        let mut first = self.wait(arrays)?;
        for id in std::mem::take(&mut self.unsettled) {
            if arrays[id].checked {
                continue;
            }
            if let Some(stop) = first.take_if(|stop| stop.array == id && !stop.is_ambiguous) {
                return Ok(Some(stop));
            }
            self.store(arrays, id)?;
            if let Some(stop) = self.wait(arrays)? {
                return Ok(Some(stop));
            }
        }
        Ok(None)
    }

    /// The words of some elements from an index on. Nothing may be unsettled.
    pub(crate) fn read<'a>(
        &mut self,
        arrays: &'a mut Arrays,
        id: ArrayId,
        index: usize,
    ) -> Result<&'a [i64], Reason> {
        let words = arrays[id].layout.words();
        let page = 1 << (PAGE_WORDS / words).ilog2();
        let first = index - index % page;
        if !arrays[id].pages.contains_key(&first) {
            let storage = self.store(arrays, id)?;
            let read = storage.locate(first..arrays[id].length.min(first + page));
            let Verdict::Passed(read) = self.queue.wait(Some(read))? else {
                return Err(Error::Rejected("a kernel that cannot fail has failed".into()).into());
            };
            self.flights.drain(..).for_each(|flight| flight.land(arrays));
            arrays[id].pages.insert(first, bytemuck::pod_collect_to_vec(&read));
        }
        Ok(&arrays[id].pages[&first][(index - first) * words..])
    }
}

impl Flight {
    fn land(self, arrays: &mut Arrays) {
        for id in self.fused.into_iter().chain([self.array]) {
            // A fused array that has since been stored is no longer held by any recipe.
            if arrays.contains(id) {
                arrays[id].checked = true;
            }
        }
        arrays[self.array].recipe = None;
    }
}
