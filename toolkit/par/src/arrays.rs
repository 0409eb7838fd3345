//! The program's arrays on the device, each with what it takes to compute it.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use frontdoor_core::ir::Shape;
use frontdoor_core::offload::{Header, Memory, Word};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::element::Layout;
use crate::operator::Operator;
use crate::request::{HANDLE_TAG, array_of};
use crate::storage::Storage;

/// Looking through the heap is put off until this many bytes have been given to new arrays, plus so
/// many for each object that the last look met.
const SWEEP_BYTES: usize = 64 << 20;
const SWEEP_BYTES_PER_OBJECT: usize = 1024;
/// What an array is taken to cost besides its elements.
const OVERHEAD_BYTES: usize = 64 << 10;

/// It is never used again, so a stale one cannot name another array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ArrayId(pub(crate) i64);

/// An operator, with an array for each of its tables.
#[derive(Debug)]
pub(crate) struct Bound {
    pub(crate) operator: Operator,
    pub(crate) tables: Vec<ArrayId>,
}

#[derive(Clone, Debug)]
pub(crate) enum Work {
    /// Of an array, or of the indices.
    Map(Option<ArrayId>),
    Reduce(ArrayId),
    Scan(ArrayId),
    Hist {
        keys: ArrayId,
        values: ArrayId,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub(crate) work: Work,
    pub(crate) bound: Arc<Bound>,
    /// Empty for a map.
    pub(crate) neutral: Vec<i64>,
    /// The current site when the operation was asked for.
    pub(crate) site: i64,
}

impl Recipe {
    pub(crate) fn inputs(&self) -> Vec<ArrayId> {
        match self.work {
            Work::Map(input) => input.into_iter().collect(),
            Work::Reduce(input) | Work::Scan(input) => vec![input],
            Work::Hist { keys, values } => vec![keys, values],
        }
    }
}

/// With a recipe alone it is delayed. With storage too, its launches are queued; they may yet be
/// skipped, so the recipe goes only when they are known to have run.
#[derive(Debug)]
pub(crate) struct Array {
    pub(crate) length: usize,
    pub(crate) layout: Layout,
    pub(crate) recipe: Option<Recipe>,
    pub(crate) storage: Option<Storage>,
    /// Whether its own operator is known not to fail on it.
    pub(crate) checked: bool,
    /// Whether a kernel has computed its elements in passing. A second use stores them.
    pub(crate) fused: bool,
    /// The parts that have been read back, by their first index.
    pub(crate) pages: FxHashMap<usize, Vec<i64>>,
}

impl Array {
    pub(crate) fn new(length: usize, layout: Layout, recipe: Option<Recipe>) -> Self {
        let checked = recipe.as_ref().is_none_or(|recipe| recipe.bound.operator.traps.is_empty());
        let pages = FxHashMap::default();
        Self { length, layout, recipe, storage: None, checked, fused: false, pages }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Arrays {
    table: FxHashMap<ArrayId, Array>,
    made: i64,
    new_bytes: usize,
    heap_objects: usize,
}

impl Arrays {
    pub(crate) fn add(&mut self, array: Array) -> ArrayId {
        self.made += 1;
        self.new_bytes += OVERHEAD_BYTES + 8 * array.length * array.layout.words();
        self.table.insert(ArrayId(self.made), array);
        ArrayId(self.made)
    }

    pub(crate) fn contains(&self, id: ArrayId) -> bool {
        self.table.contains_key(&id)
    }

    pub(crate) fn is_sweep_due(&self) -> bool {
        self.new_bytes > SWEEP_BYTES + SWEEP_BYTES_PER_OBJECT * self.heap_objects
    }

    /// Drops every array that neither the program nor `live` can reach. The program's collector has
    /// no finalisers, and may not run for as long as the work is all on the device.
    pub(crate) fn sweep(&mut self, memory: &dyn Memory, request: Word, mut live: Vec<ArrayId>) {
        let (mut words, mut seen) = (memory.roots(), FxHashSet::default());
        words.push(request);
        self.heap_objects = 0;
        while let Some(word) = words.pop() {
            self.heap_objects += 1;
            let Word::Object(address) = word else { continue };
            match memory.header(address) {
                Header::String | Header::Float(_) | Header::I64(_) => {}
                _ if !seen.insert(address) => {}
                Header::Made(Shape::Block { tag: HANDLE_TAG, .. }) => {
                    live.push(array_of(memory, address))
                }
                _ => words.extend((0..memory.length(address)).map(|it| memory.slot(address, it))),
            }
        }
        let mut kept = FxHashMap::default();
        while let Some(id) = live.pop() {
            let Some(array) = self.table.remove(&id) else { continue };
            if let Some(recipe) = &array.recipe {
                live.extend(recipe.inputs().iter().chain(&recipe.bound.tables));
            }
            kept.insert(id, array);
        }
        (self.table, self.new_bytes) = (kept, 0);
    }
}

impl Index<ArrayId> for Arrays {
    type Output = Array;

    fn index(&self, id: ArrayId) -> &Array {
        &self.table[&id]
    }
}

impl IndexMut<ArrayId> for Arrays {
    fn index_mut(&mut self, id: ArrayId) -> &mut Array {
        self.table.get_mut(&id).expect("a live array is never swept")
    }
}
