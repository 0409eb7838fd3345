//! Library modules that have been checked, kept from one run to the next.
//!
//! A library module depends only on the compiler and on other library modules, so one hash of all of
//! those names a [`Folder`] in which no entry can be stale. An entry suits any batch: its spans need
//! no moving, as each library file has a fixed place in the source map, and its Core numbers modules
//! by their place among its own imports.

mod folder;
mod shelf;

use frontdoor_check::Unit;
use frontdoor_core::typed::{self, ModuleId};
use frontdoor_sdk::{Interface, Request};
use frontdoor_surface::Span;
use frontdoor_surface::packed::Packed;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

pub(crate) use folder::{Folder, Slot};
pub use shelf::Shelf;

use crate::threads::parallel_map;
use crate::{Batch, Checked, Error, Language, is_error};

/// A module as it is on disk. Each part is decoded only when it is needed.
#[derive(Serialize, Deserialize)]
struct Entry<'a> {
    /// Its requests that were met.
    requests: Vec<(Span, &'a str)>,
    packed: &'a [u8],
    interface: &'a [u8],
    core: &'a [u8],
}

/// What the cache has to do with a module.
#[derive(Default)]
pub(crate) enum Cached {
    /// Nothing.
    #[default]
    Never,
    /// It came from the cache.
    Hit(Hit),
    /// It goes into the cache if it checks.
    Miss(Miss),
}

/// An entry that has been read.
pub(crate) struct Hit(Vec<u8>);

/// The parts of an entry that are known before checking.
pub(crate) struct Miss {
    pub(crate) slot: Slot,
    pub(crate) requests: Vec<(Span, String)>,
    pub(crate) interface: Interface,
}

impl Hit {
    /// Reads an entry, and gives all that parsing and packing the module would.
    pub(crate) fn read(slot: &Slot) -> Option<(Self, Vec<Request>, Packed)> {
        let hit = Self(slot.read()?);
        let Entry { requests, packed, .. } = hit.entry()?;
        let request = |(span, module): (Span, &str)| Request {
            span,
            module: module.into(),
            files: Vec::new(),
        };
        let requests = requests.into_iter().map(request).collect();
        let packed = Packed::from_bytes(packed).ok()?;
        Some((hit, requests, packed))
    }

    pub(crate) fn interface(&self, language: &Language) -> Option<Interface> {
        (language.cacheable()?.restore)(self.entry()?.interface)
    }

    fn core(&self, closure: Vec<ModuleId>) -> Option<typed::Module> {
        ModuleId::among(closure, || postcard::from_bytes(self.entry()?.core).ok())
    }

    fn entry(&self) -> Option<Entry<'_>> {
        postcard::from_bytes(&self.0).ok()
    }
}

impl Miss {
    fn encode(&self, checked: &Checked, id: ModuleId) -> Option<Vec<u8>> {
        let Batch { units, origins, .. } = checked.batch;
        let interface = (origins[id.index()].language.cacheable()?.save)(&self.interface)?;
        let core = || postcard::to_allocvec(&checked.core()[id]);
        let entry = Entry {
            requests: self.requests.iter().map(|(span, module)| (*span, &**module)).collect(),
            packed: &units[id.index()].packed.to_bytes(),
            interface: &interface,
            core: &ModuleId::among(closure(units, id), core).ok()?,
        };
        postcard::to_allocvec(&entry).ok()
    }
}

/// For each module of a batch, its Core if the cache had it.
pub(crate) fn known_core(batch: &Batch) -> Result<Vec<Option<typed::Module>>, Error> {
    parallel_map(modules(batch).collect(), |(id, cached)| match cached {
        Cached::Hit(hit) => hit.core(closure(&batch.units, id)),
        Cached::Never | Cached::Miss(_) => None,
    })
}

/// Writes the modules that were missed, unless they or their imports have errors.
pub(crate) fn store(checked: &Checked) -> Result<(), Error> {
    parallel_map(modules(checked.batch).collect(), |(id, cached)| {
        if let Cached::Miss(miss) = cached
            && !checked.diagnostics_of(id).iter().any(is_error)
        {
            miss.slot.write(|| miss.encode(checked, id));
        }
    })
    .map(drop)
}

fn modules(batch: &Batch) -> impl Iterator<Item = (ModuleId, &Cached)> {
    (0..).map(ModuleId).zip(&batch.cached)
}

/// A module and all that it imports, directly or not, in an order that no other module affects.
fn closure(units: &[Unit], id: ModuleId) -> Vec<ModuleId> {
    let (mut found, mut seen, mut next) = (vec![id], FxHashSet::default(), 0);
    while let Some(&id) = found.get(next) {
        found.extend(units[id.index()].imports.iter().filter(|&&import| seen.insert(import)));
        next += 1;
    }
    found
}
