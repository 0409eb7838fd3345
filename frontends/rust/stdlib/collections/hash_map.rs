//! Maps by hashing.

pub use crate::hash::{DefaultHasher, RandomState};

use super::table::{Gap, IntoPairs, Pairs, PairsMut, Place, Store};
use crate::borrow::Borrow;
use crate::fmt::Debug;
use crate::hash::{BuildHasher, Hash, Hasher};
use crate::mem;

#[derive(Clone)]
pub struct HashMap<K, V, S = RandomState> {
    store: Store<K, V>,
    hasher: S,
}

pub type Drain<'a, K, V> = crate::vec::Drain<'a, (K, V)>;

map!(HashMap < K, V, S > [Hash + Eq]);
entries!();

impl<K, V> HashMap<K, V, RandomState> {
    pub fn new() -> Self {
        HashMap::with_hasher(RandomState::new())
    }

    pub fn with_capacity(capacity: usize) -> Self {
        HashMap::with_capacity_and_hasher(capacity, RandomState::new())
    }
}

impl<K, V, S> HashMap<K, V, S> {
    pub fn with_hasher(hasher: S) -> Self {
        HashMap { store: Store::new(), hasher }
    }

    pub fn with_capacity_and_hasher(capacity: usize, hasher: S) -> Self {
        let mut map = HashMap::with_hasher(hasher);
        map.reserve(capacity);
        map
    }

    pub fn hasher(&self) -> &S {
        &self.hasher
    }

    pub fn capacity(&self) -> usize {
        self.store.capacity()
    }

    pub fn reserve(&mut self, additional: usize) {
        self.store.reserve(additional)
    }

    /// No capacity is promised, so the table stays as it is.
    pub fn shrink_to_fit(&mut self) {}

    pub fn drain(&mut self) -> Drain<'_, K, V> {
        let store = mem::replace(&mut self.store, Store::new());
        crate::vec::Drain::new(Vec::from_iter(store.into_pairs()))
    }
}

impl<K, V, S: BuildHasher> HashMap<K, V, S> {
    fn locate<Q: ?Sized + Hash + Eq>(&self, key: &Q) -> Result<Place, Gap>
    where
        K: Borrow<Q>,
    {
        let mut state = self.hasher.build_hasher();
        Q::hash(key, &mut state);
        let hash = state.finish();
        self.store
            .find((hash ^ hash >> 32) as u32, |other| *key == *<K as Borrow<Q>>::borrow(other))
    }
}

impl<K, V, S: Default> Default for HashMap<K, V, S> {
    fn default() -> Self {
        HashMap::with_hasher(S::default())
    }
}

impl<K: Hash + Eq, V: PartialEq, S: BuildHasher> PartialEq for HashMap<K, V, S> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len()
            && self.iter().all(|(key, value)| other.get::<K>(key) == Some(value))
    }
}

impl<K: Hash + Eq, V: Eq, S: BuildHasher> Eq for HashMap<K, V, S> {}
