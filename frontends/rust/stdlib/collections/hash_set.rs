//! Sets by hashing.

use super::hash_map::{HashMap, IntoKeys, Keys};
use crate::borrow::Borrow;
use crate::fmt::Debug;
use crate::hash::{BuildHasher, Hash, RandomState};

#[derive(Clone)]
pub struct HashSet<T, S = RandomState> {
    map: HashMap<T, (), S>,
}

pub type Drain<'a, T> = crate::vec::Drain<'a, T>;

set!(HashSet < T, S > [Hash + Eq]);

impl<T> HashSet<T, RandomState> {
    pub fn new() -> Self {
        HashSet { map: HashMap::new() }
    }

    pub fn with_capacity(capacity: usize) -> Self {
        HashSet { map: HashMap::with_capacity(capacity) }
    }
}

impl<T, S> HashSet<T, S> {
    pub fn with_hasher(hasher: S) -> Self {
        HashSet { map: HashMap::with_hasher(hasher) }
    }

    pub fn with_capacity_and_hasher(capacity: usize, hasher: S) -> Self {
        HashSet { map: HashMap::with_capacity_and_hasher(capacity, hasher) }
    }

    pub fn capacity(&self) -> usize {
        self.map.capacity()
    }

    pub fn reserve(&mut self, additional: usize) {
        self.map.reserve(additional)
    }

    pub fn shrink_to_fit(&mut self) {
        self.map.shrink_to_fit()
    }

    pub fn drain(&mut self) -> Drain<'_, T> {
        crate::vec::Drain::new(Vec::from_iter(self.map.drain().map(|pair| pair.0)))
    }

    /// Any order will do.
    fn arrange(_members: &mut [&T]) {}
}

impl<T: Hash + Eq, S: BuildHasher> PartialEq for HashSet<T, S> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.is_subset(other)
    }
}

impl<T: Hash + Eq, S: BuildHasher> Eq for HashSet<T, S> {}
