//! How work is cut up for a device.

use frontdoor_gpu::Device;

/// lavapipe silently ends a lane after 65,535 iterations, of all its loops together.
const SAFE_ITERATIONS: usize = 30_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Geometry {
    /// The lanes in a workgroup.
    pub(crate) lanes: usize,
    /// The words that a lane of a map takes.
    map_words: usize,
    /// The words that a lane of a tile takes.
    tile_words: usize,
    workgroup_bytes: usize,
    /// The most lanes of a sliced kernel.
    pub(crate) crew: usize,
    fuel: usize,
    /// How often a tile looks back in vain before it helps.
    pub(crate) patience: usize,
    /// The most 32-bit words in one of an array's buffers.
    pub(crate) segment_words: usize,
}

/// A workgroup's lanes, and the elements that each takes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tile {
    pub(crate) lanes: usize,
    pub(crate) items: usize,
}

impl Tile {
    pub(crate) fn count(self, length: usize) -> usize {
        length.div_ceil(self.lanes * self.items)
    }
}

impl Geometry {
    pub(crate) fn new(device: &Device, strain: bool) -> Self {
        let abilities = device.abilities();
        let hardware = Self {
            lanes: 1 << abilities.workgroup_lanes.min(128).ilog2(),
            map_words: 4,
            tile_words: 21,
            workgroup_bytes: abilities.workgroup_bytes as usize,
            crew: 1 << 18,
            fuel: 4096,
            patience: 64,
            segment_words: device.largest_binding(),
        };
        // A software adapter compiles every unrolled item slowly, and gains nothing by waiting.
        let software =
            Self { lanes: 64, map_words: 1, tile_words: 3, crew: 1 << 12, patience: 2, ..hardware };
        let usual = if abilities.hardware { hardware } else { software };
        if !strain {
            return usual;
        }
        Self { crew: 192, fuel: 50, patience: 0, segment_words: 1 << 14, ..usual }
    }

    pub(crate) fn map(&self, words: usize) -> Tile {
        Tile { lanes: self.lanes, items: (self.map_words / words).max(1) }
    }

    /// A lane for each element, or for each task.
    pub(crate) fn single(&self) -> Tile {
        Tile { lanes: self.lanes, items: 1 }
    }

    /// A tile keeps its elements, and two more for each lane, in workgroup memory.
    pub(crate) fn tile(&self, words: usize) -> Tile {
        let items = ((self.tile_words / words).max(1) - 1) | 1;
        let most = (self.workgroup_bytes - 64) / (8 * words * (items + 2));
        Tile { lanes: self.lanes.min(1 << most.ilog2()), items }
    }

    /// The steps in a slice, if a step may go through an element's pieces a few times.
    pub(crate) fn fuel(&self, words: usize) -> usize {
        self.fuel.min(SAFE_ITERATIONS / (8 * words + 4))
    }
}
