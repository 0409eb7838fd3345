//! Sets in the order of their members.

use super::btree_map::{self, BTreeMap, IntoKeys, Keys};
use crate::borrow::Borrow;
use crate::fmt::Debug;
use crate::ops::RangeBounds;

#[derive(Clone)]
pub struct BTreeSet<T> {
    map: BTreeMap<T, ()>,
}

set!(BTreeSet<T> [Ord]);
compares_as_items!(BTreeSet<T>);

map_iterators! {
    Range ['a, T] btree_map::Range<'a, T, ()> => &'a T, |pair| pair.0;
}

listed!(Range<T> showing T);

impl<T> BTreeSet<T> {
    pub fn new() -> Self {
        BTreeSet { map: BTreeMap::new() }
    }
}

impl<T: Ord> BTreeSet<T> {
    pub fn first(&self) -> Option<&T> {
        Some(self.map.first_key_value()?.0)
    }

    pub fn last(&self) -> Option<&T> {
        Some(self.map.last_key_value()?.0)
    }

    pub fn pop_first(&mut self) -> Option<T> {
        Some(self.map.pop_first()?.0)
    }

    pub fn pop_last(&mut self) -> Option<T> {
        Some(self.map.pop_last()?.0)
    }

    pub fn append(&mut self, other: &mut Self) {
        self.map.append(&mut other.map)
    }

    pub fn split_off<Q: ?Sized + Ord>(&mut self, value: &Q) -> Self
    where
        T: Borrow<Q>,
    {
        BTreeSet { map: self.map.split_off::<Q>(value) }
    }

    #[track_caller]
    pub fn range<Q: ?Sized + Ord, R: RangeBounds<Q>>(&self, range: R) -> Range<'_, T>
    where
        T: Borrow<Q>,
    {
        Range { inner: self.map.range::<Q, R>(range) }
    }

    fn arrange(members: &mut [&T]) {
        members.sort()
    }
}
