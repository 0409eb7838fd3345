//! Takes one image through the kernels.

use bytemuck::{Pod, cast_slice};
use frontdoor_gpu::{Buffer, Error};

use super::Kernels;
use crate::cpu;
use crate::image::{Image, Table};
use crate::layout::*;
use crate::rules::RULES;

/// The first guess at how much heap solving takes. A wrong guess costs another try.
const HEAP_PER_NODE: usize = 16;
const HEAP_PER_GROUP: usize = 384;

/// How many rounds of solving go between looks at the counters: few at first, then more.
const FIRST_ROUNDS: u32 = 16;
const MOST_ROUNDS: u32 = 1024;

/// An image's nodes and places on the device.
pub(crate) struct Submission<'a> {
    kernels: &'a Kernels,
    nodes: Buffer,
    rules: Buffer,
    places: Buffer,
}

fn table<T: Pod>(words: &[u32]) -> Table<T> {
    Table(cast_slice(words).to_vec())
}

impl<'a> Submission<'a> {
    /// Uploads an image, unless it is too large for the device.
    pub(crate) fn upload(kernels: &'a Kernels, image: &Image) -> Result<Option<Self>, Error> {
        let (device, count) = (&kernels.device, image.nodes.0.len());
        let largest = (count * STATIONS as usize * words::<Instruction>())
            .max(2 * count * words::<Place>())
            .max(image.definitions.0.len() * words::<Lane>())
            .max(image.heap.0.len());
        if largest > device.largest_binding() {
            return Ok(None);
        }
        Ok(Some(Self {
            kernels,
            nodes: kernels.upload(&image.nodes.0)?,
            rules: kernels.upload(&RULES)?,
            places: kernels.zeroed::<Place>(2 * count)?,
        }))
    }

    /// Validates the nodes and resolves their names, or gives the last invalid node.
    pub(crate) fn resolve(
        &self,
        image: &mut Image,
        handoffs: &mut usize,
    ) -> Result<Result<(), u32>, Error> {
        let (kernels, count) = (self.kernels, image.nodes.len());
        let (definitions, heap) =
            (kernels.upload(&image.definitions.0)?, kernels.upload(&image.heap.0)?);
        let (sync, buckets) =
            (kernels.zeroed::<u32>(SYNC_WORDS as usize)?, kernels.zeroed::<u32>(count as usize)?);
        let buffers =
            [&self.nodes, &self.rules, &definitions, &heap, &self.places, &sync, &buckets];

        let mut commands = kernels.device.commands();
        commands.dispatch(&kernels.validate, &buffers, count, 0);
        // A tree is no deeper than it is large. An even number of steps ends in the first half.
        let largest =
            image.definitions.0.iter().map(|definition| definition.end - definition.node).max();
        for step in 0..largest.unwrap_or(0).next_power_of_two().ilog2().next_multiple_of(2) {
            commands.dispatch(&kernels.climb, &buffers, count, step);
        }
        commands.dispatch(&kernels.bind, &buffers, count, 0);
        commands.dispatch(&kernels.resolve, &buffers, count, 0);
        let read = commands.finish(&[
            (&sync, 0..SYNC_WORDS as usize),
            (&self.places, 0..count as usize * words::<Place>()),
        ])?;

        let mut refusals = [SYNC_INVALID, SYNC_DISORDERED].into_iter();
        if let Some(node) = refusals.find_map(|counter| read[0][counter as usize].checked_sub(1)) {
            return Ok(Err(node));
        }
        image.places = table(&read[1]);
        self.finish_resolving(image, handoffs).map(Ok)
    }

    /// Resolves on the CPU the definitions in which a lane gave up.
    fn finish_resolving(&self, image: &mut Image, handoffs: &mut usize) -> Result<(), Error> {
        for index in 0..image.definitions.len() {
            let Definition { node, end, .. } = image.definitions[index];
            if (node..end).any(|node| image.places[node].referent == GAVE_UP) {
                *handoffs += 1;
                cpu::resolve::resolve(image, node..end);
                let mut commands = self.kernels.device.commands();
                let places = &image.places.0[node as usize..end as usize];
                commands.write(&self.places, node as usize * words::<Place>(), cast_slice(places));
                commands.finish(&[])?;
            }
        }
        Ok(())
    }

    /// Infers every group's types and covers every match. If the types outgrow the device's largest
    /// buffer, leaves the image as it was and says so.
    pub(crate) fn solve(&self, image: &mut Image, handoffs: &mut usize) -> Result<bool, Error> {
        let largest = self.kernels.device.largest_binding().min(CONSTANT as usize);
        let mut room = image.nodes.0.len() * HEAP_PER_NODE + image.groups.0.len() * HEAP_PER_GROUP;
        while !self.try_solve(image, (image.heap.0.len() + room).min(largest))? {
            if image.heap.0.len() + room >= largest {
                return Ok(false);
            }
            room *= 4;
        }
        for node in 0..image.nodes.len() {
            if image.facts[node].mark == GAVE_UP {
                *handoffs += 1;
                cpu::cover::cover(image, node);
            }
        }
        Ok(true)
    }

    /// Solves and covers with a heap of some size, and says whether that was enough.
    fn try_solve(&self, image: &mut Image, heap_words: usize) -> Result<bool, Error> {
        let (kernels, count, group_count) = (self.kernels, image.nodes.len(), image.groups.len());
        let mut counters = [0; SYNC_WORDS as usize];
        counters[SYNC_HEAP_START as usize] = image.heap.len();
        let definitions = kernels.upload(&image.definitions.0)?;
        let heap = kernels.device.buffer(heap_words, &image.heap.0)?;
        let sync = kernels.device.buffer((SYNC_WORDS + group_count) as usize, &counters)?;
        let code = kernels.zeroed::<Instruction>((count * STATIONS) as usize)?;
        let facts = kernels.zeroed::<Fact>(count as usize)?;
        let (groups, lanes) =
            (kernels.upload(&image.groups.0)?, kernels.zeroed::<Lane>(group_count as usize)?);
        let buffers = [
            &self.nodes,
            &self.rules,
            &definitions,
            &heap,
            &self.places,
            &sync,
            &code,
            &facts,
            &groups,
            &lanes,
        ];

        let mut commands = kernels.device.commands();
        commands.dispatch(&kernels.emit, &buffers, count * STATIONS, 0);
        let mut round = 0;
        let heap_end = loop {
            for _ in 0..round.clamp(FIRST_ROUNDS, MOST_ROUNDS) {
                round += 1;
                commands.dispatch(&kernels.solve, &buffers, group_count, round);
            }
            let counters: Table<u32> =
                table(&commands.finish(&[(&sync, 0..SYNC_WORDS as usize)])?[0]);
            commands = kernels.device.commands();
            let heap_end = image.heap.0.len() + counters[SYNC_CLAIMED] as usize;
            if heap_end > heap_words {
                return Ok(false);
            } else if counters[SYNC_ENDED] == group_count {
                break heap_end;
            } else if counters[SYNC_PROGRESS] != round {
                return Err(Error::Lost("the checker's kernel stopped making progress".into()));
            }
        };

        commands.dispatch(&kernels.cover, &buffers, count, 0);
        let read = commands.finish(&[
            (&heap, 0..heap_end),
            (&definitions, 0..image.definitions.0.len() * words::<Definition>()),
            (&facts, 0..count as usize * words::<Fact>()),
            (&groups, 0..group_count as usize * words::<Group>()),
        ])?;
        (image.heap, image.definitions) = (table(&read[0]), table(&read[1]));
        (image.facts, image.groups) = (table(&read[2]), table(&read[3]));
        Ok(true)
    }
}

impl Kernels {
    fn upload<T: Pod>(&self, rows: &[T]) -> Result<Buffer, Error> {
        // A binding must hold at least one row.
        self.device.buffer(rows.len().max(1) * words::<T>(), cast_slice(rows))
    }

    fn zeroed<T: Pod>(&self, rows: usize) -> Result<Buffer, Error> {
        self.device.buffer(rows.max(1) * words::<T>(), &[])
    }
}
