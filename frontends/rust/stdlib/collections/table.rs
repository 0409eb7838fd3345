//! The storage of a hash map: a dense row of pairs, and an open-addressed index into it.

use crate::slice;

/// A pair's index.
pub(super) type Place = usize;
/// All that is needed to add an absent key: its hash.
pub(super) type Gap = u32;

pub(super) type Pairs<'a, K, V> = slice::Iter<'a, (K, V)>;
pub(super) type PairsMut<'a, K, V> = slice::IterMut<'a, (K, V)>;
pub(super) type IntoPairs<K, V> = crate::vec::IntoIter<(K, V)>;

const VACANT: u32 = u32::MAX;

#[derive(Clone)]
pub(super) struct Store<K, V> {
    pairs: Vec<(K, V)>,
    /// The hash of each pair's key.
    hashes: Vec<u32>,
    /// Places, each at or soon after the slot that its hash picks. At most half are in use, and
    /// their number is a power of two.
    slots: Vec<u32>,
}

impl<K, V> Store<K, V> {
    pub(super) fn new() -> Store<K, V> {
        Store { pairs: Vec::new(), hashes: Vec::new(), slots: vec![VACANT] }
    }

    pub(super) fn len(&self) -> usize {
        self.pairs.len()
    }

    pub(super) fn capacity(&self) -> usize {
        self.slots.len() / 2
    }

    pub(super) fn pair(&self, place: Place) -> &(K, V) {
        &self.pairs[place]
    }

    pub(super) fn pair_mut(&mut self, place: Place) -> &mut (K, V) {
        &mut self.pairs[place]
    }

    pub(super) fn pairs(&self) -> Pairs<'_, K, V> {
        self.pairs.iter()
    }

    pub(super) fn pairs_mut(&mut self) -> PairsMut<'_, K, V> {
        self.pairs.iter_mut()
    }

    pub(super) fn into_pairs(self) -> IntoPairs<K, V> {
        self.pairs.into_iter()
    }

    pub(super) fn find<F: Fn(&K) -> bool>(&self, hash: u32, is_wanted: F) -> Result<Place, Gap> {
        let mask = self.slots.len() - 1;
        let mut slot = hash as usize & mask;
        while self.slots[slot] != VACANT {
            let place = self.slots[slot] as usize;
            if self.hashes[place] == hash && is_wanted(&self.pairs[place].0) {
                return Ok(place);
            }
            slot = (slot + 1) & mask;
        }
        Err(hash)
    }

    pub(super) fn insert(&mut self, hash: Gap, key: K, value: V) -> Place {
        self.reserve(1);
        let place = self.pairs.len();
        self.pairs.push((key, value));
        self.hashes.push(hash);
        self.redirect(hash, VACANT, place as u32);
        place
    }

    pub(super) fn remove(&mut self, place: Place) -> (K, V) {
        let mask = self.slots.len() - 1;
        let mut hole = self.redirect(self.hashes[place], place as u32, VACANT);
        let mut slot = (hole + 1) & mask;
        // Whatever had to pass the hole moves back into it, so that no search stops short.
        while self.slots[slot] != VACANT {
            let home = self.hashes[self.slots[slot] as usize] as usize;
            if slot.wrapping_sub(home) & mask >= slot.wrapping_sub(hole) & mask {
                self.slots.swap(hole, slot);
                hole = slot;
            }
            slot = (slot + 1) & mask;
        }
        let last = self.pairs.len() - 1;
        if place < last {
            self.redirect(self.hashes[last], last as u32, place as u32);
        }
        self.hashes.swap_remove(place);
        self.pairs.swap_remove(place)
    }

    pub(super) fn retain<F: FnMut(&K, &mut V) -> bool>(&mut self, mut keep: F) {
        for place in (0..self.pairs.len()).rev() {
            let pair = &mut self.pairs[place];
            if !keep(&pair.0, &mut pair.1) {
                self.remove(place);
            }
        }
    }

    pub(super) fn reserve(&mut self, additional: usize) {
        let needed = self.pairs.len() + additional;
        if needed > self.capacity() {
            self.slots = vec![VACANT; (needed * 2).next_power_of_two().max(8)];
            for place in 0..self.hashes.len() {
                self.redirect(self.hashes[place], VACANT, place as u32);
            }
        }
    }

    /// Changes the first slot that holds `old` along a hash's path, and gives its index.
    fn redirect(&mut self, hash: u32, old: u32, new: u32) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = hash as usize & mask;
        while self.slots[slot] != old {
            slot = (slot + 1) & mask;
        }
        self.slots[slot] = new;
        slot
    }
}
