//! Where each live variable is, at one point of a function.
//!
//! A variable starts in a local. If it may point into the heap, the first call that it lives
//! through moves it to a slot of the shadow stack, and it is read from there ever after. So a
//! function stores each root once, however many calls it makes.

use std::collections::{BTreeMap, BTreeSet};

use frontdoor_core::ir::Var;

use super::liveness::Live;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Local(u32),
    Slot(u32),
}

#[derive(Clone, Default)]
pub(super) struct Frame {
    places: BTreeMap<Var, Place>,
    locals: BTreeMap<u32, Var>,
    /// How many slots belong to pinned variables, which are not among the places.
    pinned: u32,
    /// How many slots the collector would scan.
    size: u32,
    /// The unused slots among those. A stale one must be cleared before the collector sees it.
    stale: BTreeSet<u32>,
    cleared: BTreeSet<u32>,
}

impl Frame {
    pub(super) fn new(pinned: u32) -> Self {
        Self { pinned, size: pinned, ..Self::default() }
    }

    pub(super) fn place(&self, var: Var) -> Place {
        self.places[&var]
    }

    pub(super) fn places(&self) -> impl Iterator<Item = (Var, Place)> {
        self.places.iter().map(|(&var, &place)| (var, place))
    }

    /// The locals in use, with their variables.
    pub(super) fn locals(&self) -> impl Iterator<Item = (u32, Var)> {
        self.locals.iter().map(|(&local, &var)| (local, var))
    }

    pub(super) fn uses(&self, local: u32) -> bool {
        self.locals.contains_key(&local)
    }

    pub(super) fn size(&self) -> u32 {
        self.size
    }

    pub(super) fn stale(&self) -> impl Iterator<Item = u32> {
        self.stale.iter().copied()
    }

    /// Gives the stale slots, which the caller clears.
    pub(super) fn take_stale(&mut self) -> BTreeSet<u32> {
        self.cleared.extend(&self.stale);
        std::mem::take(&mut self.stale)
    }

    pub(super) fn put_in_local(&mut self, var: Var, local: u32) {
        self.release(var);
        self.places.insert(var, Place::Local(local));
        self.locals.insert(local, var);
    }

    pub(super) fn put_in_slot(&mut self, var: Var) -> u32 {
        self.release(var);
        let hole = self.stale.pop_first().or_else(|| self.cleared.pop_first());
        let slot = hole.unwrap_or(self.size);
        self.size = self.size.max(slot + 1);
        self.places.insert(var, Place::Slot(slot));
        slot
    }

    pub(super) fn release(&mut self, var: Var) {
        match self.places.remove(&var) {
            None => {}
            Some(Place::Local(local)) => drop(self.locals.remove(&local)),
            Some(Place::Slot(slot)) => {
                self.stale.insert(slot);
                while let Some(last) = self.size.checked_sub(1)
                    && (self.stale.remove(&last) || self.cleared.remove(&last))
                {
                    self.size = last;
                }
            }
        }
    }

    /// This frame with only some of its variables. Nothing is assumed of the other slots, so
    /// several paths can meet in it.
    pub(super) fn keeping(&self, live: &Live) -> Self {
        let mut frame = Self::new(self.pinned);
        let mut used = Vec::new();
        for &var in live {
            match self.places.get(&var) {
                None => {}
                Some(&Place::Local(local)) => frame.put_in_local(var, local),
                Some(&Place::Slot(slot)) => {
                    frame.places.insert(var, Place::Slot(slot));
                    used.push(slot);
                }
            }
        }
        used.sort_unstable();
        for slot in used {
            frame.stale.extend(frame.size..slot);
            frame.size = slot + 1;
        }
        frame
    }
}
