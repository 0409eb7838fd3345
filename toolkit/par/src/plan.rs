//! The launches that make up each operation.

use frontdoor_gpu::Access::{Read, Write};
use frontdoor_gpu::Error;

use crate::geometry::{Geometry, Tile};
use crate::kernel::{Draft, Feed, Settings, Stage, wgsl};
use crate::operator::literal;
use crate::status::{EVERY_PREFIX, FROM_PARTIALS};
use crate::storage::{Lease, Pool, Storage};

/// The elements in one lane's fold, when the operator has loops.
const RUN: usize = 16;
/// A histogram has a copy of its bins for each so many updates of one, to thin out contention.
const UPDATES_PER_BIN: usize = 256;
const MAX_COPIES: usize = 512;
/// More lanes than this for each bin would only get in each other's way.
const LANES_PER_BIN: usize = 8;
/// The most 64-bit words that a task has besides its machine.
const TASK_WORDS: usize = 3;

/// One dispatch.
pub(crate) struct Launch {
    pub(crate) name: &'static str,
    pub(crate) draft: Draft,
    pub(crate) settings: Settings,
    pub(crate) workgroups: usize,
    /// A buffer that must be zero when it starts.
    pub(crate) cleared: Option<Lease>,
}

/// An associative operator.
pub(crate) struct Monoid<'a> {
    pub(crate) stage: Stage,
    pub(crate) neutral: &'a [i64],
}

pub(crate) struct Planner<'a> {
    pub(crate) geometry: Geometry,
    pub(crate) has_atomics: bool,
    pub(crate) pool: &'a mut Pool,
    pub(crate) launches: Vec<Launch>,
}

type Planned = Result<Storage, Error>;

impl Planner<'_> {
    fn storage(&mut self, length: usize, words: usize) -> Planned {
        self.pool.storage(length, words, self.geometry.segment_words)
    }

    fn push(&mut self, name: &'static str, draft: Draft, settings: Settings, workgroups: usize) {
        self.launches.push(Launch { name, draft, settings, workgroups, cleared: None });
    }

    fn clear_for_last(&mut self, buffer: &Lease) {
        self.launches.last_mut().expect("a launch has been planned").cleared = Some(buffer.clone());
    }

    /// Launches a kernel that runs in slices, with as many lanes as have anything to do.
    fn push_sliced(
        &mut self,
        name: &'static str,
        mut draft: Draft,
        machine_words: usize,
        settings: Settings,
    ) -> Result<(), Error> {
        let lanes = settings.lanes.min(self.geometry.crew);
        let saved = self.pool.lease(2 * (TASK_WORDS + machine_words) * lanes)?;
        draft.buffer("saved", "Task", Write, &saved).add(wgsl!("slices"));
        self.push(name, draft, Settings { lanes, ..settings }, self.geometry.single().count(lanes));
        Ok(())
    }

    pub(crate) fn map(&mut self, length: usize, mut feed: Feed, stage: Stage) -> Planned {
        let words = stage.operator().result.words();
        let output = self.storage(length, words)?;
        let settings = Settings { length, ..Settings::default() };
        if stage.operator().has_loops() {
            let mut draft = Draft::new(self.geometry.single(), words);
            draft.feed("input", "InputRaw", &feed).array("output", Write, &output);
            let machine = draft.add(wgsl!("long_map")).operator("", &stage, feed.words());
            let settings = Settings { lanes: length, fuel: self.geometry.fuel(0), ..settings };
            self.push_sliced("sliced map", draft, machine, settings)?;
        } else {
            let tile = self.geometry.map(words);
            let mut draft = Draft::new(tile, words);
            feed.stages.push(stage);
            draft
                .feed("input", "InputRaw", &feed)
                .array("output", Write, &output)
                .add(wgsl!("map"));
            self.push("map", draft, settings, tile.count(length));
        }
        Ok(output)
    }

    fn tiled(&self, feed: &Feed, monoid: &Monoid) -> (Tile, Draft) {
        let tile = self.geometry.tile(feed.words());
        let mut draft = Draft::new(tile, feed.words());
        draft
            .feed("input", "InputRaw", feed)
            .add(wgsl!("tile"))
            .combiner(&monoid.stage, monoid.neutral);
        (tile, draft)
    }

    /// Every level binds the same buffers in the same way, so one pipeline serves them all.
    pub(crate) fn reduce(&mut self, mut length: usize, feed: &Feed, monoid: &Monoid) -> Planned {
        let (tile, mut common) = self.tiled(feed, monoid);
        common.add(wgsl!("reduce"));
        let (mut partials, mut mode) = (self.storage(1, feed.words())?, 0);
        loop {
            let (count, mut draft) = (tile.count(length), common.clone());
            let output = self.storage(count, feed.words())?;
            draft.array("partials", Read, &partials).array("output", Write, &output);
            self.push(
                "reduce",
                draft,
                Settings { length, count, mode, ..Settings::default() },
                count,
            );
            if count == 1 {
                return Ok(output);
            }
            (partials, length, mode) = (output, count, FROM_PARTIALS);
        }
    }

    pub(crate) fn scan(&mut self, length: usize, feed: &Feed, monoid: &Monoid) -> Planned {
        let (tile, mut draft) = self.tiled(feed, monoid);
        let (count, output) = (tile.count(length), self.storage(length, feed.words())?);
        let board = self.pool.lease(1 + 2 * 3 * feed.words() * count)?;
        draft.array("output", Write, &output).buffer("board", "atomic<u32>", Write, &board);
        draft.add(wgsl!("scan"));
        let fuel = self.geometry.patience;
        self.push("scan", draft, Settings { length, count, fuel, ..Settings::default() }, count);
        self.clear_for_last(&board);
        Ok(output)
    }

    /// Folds runs of what `draft` loads as `input`. With carries, it keeps every step.
    fn fold(
        &mut self,
        mut draft: Draft,
        monoid: &Monoid,
        settings: Settings,
        carries: Option<&Storage>,
    ) -> Planned {
        let words = monoid.neutral.len();
        let (length, mode, carries) = match carries {
            Some(carries) => (settings.length, EVERY_PREFIX, carries.clone()),
            None => (settings.count, 0, self.storage(1, words)?),
        };
        let output = self.storage(length, words)?;
        draft.array("carries", Read, &carries).array("output", Write, &output).add(wgsl!("fold"));
        let machine = draft.combiner(&monoid.stage, monoid.neutral);
        let settings =
            Settings { lanes: settings.count, fuel: self.geometry.fuel(words), mode, ..settings };
        self.push_sliced("fold", draft, machine, settings)?;
        Ok(output)
    }

    fn fold_runs(
        &mut self,
        length: usize,
        input: &Storage,
        monoid: &Monoid,
        carries: Option<&Storage>,
    ) -> Planned {
        let mut draft = Draft::new(self.geometry.single(), input.words);
        draft.array("input", Read, input);
        let count = length.div_ceil(RUN);
        let runs =
            Settings { length, count, spacing: RUN, stride: 1, run: RUN, ..Settings::default() };
        self.fold(draft, monoid, runs, carries)
    }

    pub(crate) fn long_reduce(
        &mut self,
        length: usize,
        input: &Storage,
        monoid: &Monoid,
    ) -> Planned {
        let totals = self.fold_runs(length, input, monoid, None)?;
        match length.div_ceil(RUN) {
            1 => Ok(totals),
            count => self.long_reduce(count, &totals, monoid),
        }
    }

    pub(crate) fn long_scan(&mut self, length: usize, input: &Storage, monoid: &Monoid) -> Planned {
        let carries = match length.div_ceil(RUN) {
            1 => self.storage(1, input.words)?,
            count => {
                let totals = self.fold_runs(length, input, monoid, None)?;
                self.long_scan(count, &totals, monoid)?
            }
        };
        self.fold_runs(length, input, monoid, Some(&carries))
    }

    /// Updates copies of the bins in the cheapest way that the operator allows, and then folds them.
    pub(crate) fn hist(
        &mut self,
        (length, count): (usize, usize),
        (keys, values): (&Feed, &Feed),
        monoid: &Monoid,
    ) -> Planned {
        let (words, tile) = (values.words(), self.geometry.single());
        let copies = (length / count / UPDATES_PER_BIN).clamp(1, MAX_COPIES);
        let settings = Settings { length, count, copies, ..Settings::default() };
        let is_word = words == 1 && self.has_atomics;
        let bins = self.pool.lease(copies * count * if is_word { 2 } else { 1 + 3 * words })?;
        let (mut update, mut merge) = (Draft::new(tile, words), Draft::new(tile, words));
        update.feed("keys", "KeyRaw", keys).feed("input", "InputRaw", values);

        let (ty, reader) =
            if is_word { ("u64", wgsl!("word_bins")) } else { ("u32", wgsl!("locked_bins")) };
        update.buffer("bins", &format!("atomic<{ty}>"), Write, &bins);
        let empty = match monoid.stage.operator().as_atomic().filter(|_| is_word) {
            Some(atomic) => {
                let empty =
                    format!("fn empty_bin() -> i64 {{ return {}; }}", literal(atomic.identity));
                let call = format!("{}(&bins[bin], bits);", atomic.instruction);
                update.add(&empty).add(&format!("fn update(bin: u32, bits: u64) {{ {call} }}"));
                update.add(wgsl!("hist_atomic"));
                self.push("atomic hist", update, settings, tile.count(length));
                empty
            }
            None => {
                let (name, access) = if is_word {
                    ("swapping hist", wgsl!("swap"))
                } else {
                    ("locking hist", wgsl!("lock"))
                };
                let machine =
                    update.add(wgsl!("hist")).add(access).combiner(&monoid.stage, monoid.neutral);
                let lanes = length.min(copies * count * LANES_PER_BIN);
                let settings = Settings { lanes, fuel: self.geometry.fuel(words), ..settings };
                self.push_sliced(name, update, machine, settings)?;
                "fn empty_bin() -> i64 { return neutral()[0]; }".to_owned()
            }
        };
        self.clear_for_last(&bins);

        merge.buffer("bins", ty, Read, &bins).add(reader).add(&empty);
        let across =
            Settings { length: copies * count, spacing: 1, stride: count, run: copies, ..settings };
        self.fold(merge, monoid, across, None)
    }
}
