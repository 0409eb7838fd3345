//! Maps in the order of their keys.

use super::leaves::{Gap, IntoPairs, Pairs, PairsMut, Place, Span, Store};
use crate::borrow::Borrow;
use crate::fmt::Debug;
use crate::intrinsics::panic;
use crate::mem;
use crate::ops::{Bound, RangeBounds};

#[derive(Clone)]
pub struct BTreeMap<K, V> {
    store: Store<K, V>,
}

map!(BTreeMap < K, V > [Ord]);
entries!();
compares_as_items!(BTreeMap<K, V>);

map_iterators! {
    Range ['a, K, V] Span<'a, K, V> => (&'a K, &'a V), |pair| (&pair.0, &pair.1);
    RangeMut ['a, K, V] crate::vec::IntoIter<&'a mut (K, V)> => (&'a K, &'a mut V), |pair| (&pair.0, &mut pair.1);
}

listed!(Range<K, V> showing K, V);

impl<K, V> BTreeMap<K, V> {
    pub fn new() -> Self {
        BTreeMap { store: Store::new() }
    }

    pub fn first_key_value(&self) -> Option<(&K, &V)> {
        let pair = self.store.pair(self.store.first()?);
        Some((&pair.0, &pair.1))
    }

    pub fn last_key_value(&self) -> Option<(&K, &V)> {
        let pair = self.store.pair(self.store.last()?);
        Some((&pair.0, &pair.1))
    }

    pub fn first_entry(&mut self) -> Option<OccupiedEntry<'_, K, V>> {
        Some(OccupiedEntry { place: self.store.first()?, store: &mut self.store })
    }

    pub fn last_entry(&mut self) -> Option<OccupiedEntry<'_, K, V>> {
        Some(OccupiedEntry { place: self.store.last()?, store: &mut self.store })
    }

    pub fn pop_first(&mut self) -> Option<(K, V)> {
        Some(self.first_entry()?.remove_entry())
    }

    pub fn pop_last(&mut self) -> Option<(K, V)> {
        Some(self.last_entry()?.remove_entry())
    }

    pub fn append(&mut self, other: &mut Self)
    where
        K: Ord,
    {
        for (key, value) in mem::take(other) {
            self.insert(key, value);
        }
    }

    pub fn split_off<Q: ?Sized + Ord>(&mut self, key: &Q) -> Self
    where
        K: Borrow<Q>,
    {
        let place = self.before::<Q>(key);
        BTreeMap { store: self.store.split_off(place) }
    }

    #[track_caller]
    pub fn range<Q: ?Sized + Ord, R: RangeBounds<Q>>(&self, range: R) -> Range<'_, K, V>
    where
        K: Borrow<Q>,
    {
        let (start, end) = self.ends::<Q>(range.start_bound(), range.end_bound());
        Range { inner: self.store.between(start, end) }
    }

    #[track_caller]
    pub fn range_mut<Q: ?Sized + Ord, R: RangeBounds<Q>>(&mut self, range: R) -> RangeMut<'_, K, V>
    where
        K: Borrow<Q>,
    {
        let (start, end) = self.ends::<Q>(range.start_bound(), range.end_bound());
        RangeMut { inner: self.store.between_mut(start, end).into_iter() }
    }

    #[track_caller]
    fn ends<Q: ?Sized + Ord>(&self, start: Bound<&Q>, end: Bound<&Q>) -> (Place, Place)
    where
        K: Borrow<Q>,
    {
        let Some(last) = self.store.last() else { return ((0, 0), (0, 0)) };
        match (start, end) {
            (Bound::Unbounded, _) | (_, Bound::Unbounded) => {}
            (Bound::Excluded(a), Bound::Excluded(b)) if a == b => {
                panic("range start and end are equal and excluded in BTreeMap")
            }
            (Bound::Included(a) | Bound::Excluded(a), Bound::Included(b) | Bound::Excluded(b)) => {
                if a > b {
                    panic("range start is greater than range end in BTreeMap");
                }
            }
        }
        let start = match start {
            Bound::Included(key) => self.before::<Q>(key),
            Bound::Excluded(key) => self.after::<Q>(key),
            Bound::Unbounded => (0, 0),
        };
        let end = match end {
            Bound::Included(key) => self.after::<Q>(key),
            Bound::Excluded(key) => self.before::<Q>(key),
            Bound::Unbounded => (last.0, last.1 + 1),
        };
        (start, end)
    }

    fn before<Q: ?Sized + Ord>(&self, key: &Q) -> Place
    where
        K: Borrow<Q>,
    {
        self.locate::<Q>(key).unwrap_or_else(|gap| gap)
    }

    fn after<Q: ?Sized + Ord>(&self, key: &Q) -> Place
    where
        K: Borrow<Q>,
    {
        self.locate::<Q>(key).map_or_else(|gap| gap, |(leaf, index)| (leaf, index + 1))
    }

    fn locate<Q: ?Sized + Ord>(&self, key: &Q) -> Result<Place, Gap>
    where
        K: Borrow<Q>,
    {
        self.store.find::<Q>(key)
    }
}

impl<K, V> Default for BTreeMap<K, V> {
    fn default() -> Self {
        BTreeMap::new()
    }
}
