//! The storage of an ordered map: a tree of two levels, a row of short sorted leaves.
//!
//! A search is two binary searches. An insertion moves part of one leaf, and the row itself
//! shifts only when a leaf splits or empties.

use crate::borrow::Borrow;
use crate::iter::{Chain, Flatten};
use crate::slice::{Iter, IterMut};
use crate::vec::IntoIter;

/// A leaf, and an index into it.
pub(super) type Place = (usize, usize);
/// The place that an absent key would take.
pub(super) type Gap = Place;

type Leaf<K, V> = Vec<(K, V)>;

pub(super) type Pairs<'a, K, V> = Counted<Flatten<Iter<'a, Leaf<K, V>>>>;
pub(super) type PairsMut<'a, K, V> = Counted<Flatten<IterMut<'a, Leaf<K, V>>>>;
pub(super) type IntoPairs<K, V> = Counted<Flatten<IntoIter<Leaf<K, V>>>>;
/// The end of one leaf, some whole ones, and the start of another.
pub(super) type Span<'a, K, V> =
    Chain<Chain<Iter<'a, (K, V)>, Flatten<Iter<'a, Leaf<K, V>>>>, Iter<'a, (K, V)>>;

const LEAF_LIMIT: usize = 128;

#[derive(Clone)]
pub(super) struct Store<K, V> {
    /// None is empty.
    leaves: Vec<Leaf<K, V>>,
    len: usize,
}

impl<K, V> Store<K, V> {
    pub(super) fn new() -> Store<K, V> {
        Store { leaves: Vec::new(), len: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn pair(&self, place: Place) -> &(K, V) {
        &self.leaves[place.0][place.1]
    }

    pub(super) fn pair_mut(&mut self, place: Place) -> &mut (K, V) {
        &mut self.leaves[place.0][place.1]
    }

    pub(super) fn pairs(&self) -> Pairs<'_, K, V> {
        Counted { items: self.leaves.iter().flatten(), len: self.len }
    }

    pub(super) fn pairs_mut(&mut self) -> PairsMut<'_, K, V> {
        Counted { items: self.leaves.iter_mut().flatten(), len: self.len }
    }

    pub(super) fn into_pairs(self) -> IntoPairs<K, V> {
        Counted { items: self.leaves.into_iter().flatten(), len: self.len }
    }

    pub(super) fn first(&self) -> Option<Place> {
        if self.len == 0 { None } else { Some((0, 0)) }
    }

    pub(super) fn last(&self) -> Option<Place> {
        Some((self.leaves.len().checked_sub(1)?, self.leaves.last()?.len() - 1))
    }

    pub(super) fn find<Q: ?Sized + Ord>(&self, key: &Q) -> Result<Place, Gap>
    where
        K: Borrow<Q>,
    {
        if self.len == 0 {
            return Err((0, 0));
        }
        let order = |pair: &(K, V)| Q::cmp(key, <K as Borrow<Q>>::borrow(&pair.0)).reverse();
        let leaf = self.leaves[1..].partition_point(|leaf| order(&leaf[0]).is_le());
        match self.leaves[leaf].binary_search_by(|pair| order(pair)) {
            Ok(index) => Ok((leaf, index)),
            Err(index) => Err((leaf, index)),
        }
    }

    /// The pairs from one place up to another, either of which may be the end of a leaf.
    pub(super) fn between(&self, start: Place, end: Place) -> Span<'_, K, V> {
        let mut front: &[(K, V)] = &[];
        let mut whole: &[Leaf<K, V>] = &[];
        let mut back: &[(K, V)] = &[];
        if start.0 < end.0 {
            front = &self.leaves[start.0][start.1..];
            whole = &self.leaves[start.0 + 1..end.0];
            back = &self.leaves[end.0][..end.1];
        } else if start < end {
            front = &self.leaves[start.0][start.1..end.1];
        }
        front.iter().chain(whole.iter().flatten()).chain(back.iter())
    }

    pub(super) fn between_mut(&mut self, start: Place, end: Place) -> Vec<&mut (K, V)> {
        let count = self.between(start, end).count();
        Vec::from_iter(self.leaves[start.0..].iter_mut().flatten().skip(start.1).take(count))
    }

    pub(super) fn insert(&mut self, (leaf, index): Gap, key: K, value: V) -> Place {
        if self.len == 0 {
            self.leaves.push(Vec::new());
        }
        self.len += 1;
        self.leaves[leaf].insert(index, (key, value));
        if self.leaves[leaf].len() < LEAF_LIMIT {
            return (leaf, index);
        }
        let half = LEAF_LIMIT / 2;
        let upper = self.leaves[leaf].split_off(half);
        self.leaves.insert(leaf + 1, upper);
        if index < half { (leaf, index) } else { (leaf + 1, index - half) }
    }

    pub(super) fn remove(&mut self, (leaf, index): Place) -> (K, V) {
        self.len -= 1;
        let pair = self.leaves[leaf].remove(index);
        if self.leaves[leaf].is_empty() {
            self.leaves.remove(leaf);
        }
        pair
    }

    pub(super) fn retain<F: FnMut(&K, &mut V) -> bool>(&mut self, mut keep: F) {
        for leaf in &mut self.leaves {
            leaf.retain_mut(|pair| keep(&pair.0, &mut pair.1));
        }
        self.tidy();
    }

    pub(super) fn split_off(&mut self, (leaf, index): Place) -> Store<K, V> {
        let mut upper: Store<K, V> = Store::new();
        if self.len > 0 {
            upper.leaves.push(self.leaves[leaf].split_off(index));
            upper.leaves.extend(self.leaves.drain(leaf + 1..));
        }
        self.tidy();
        upper.tidy();
        upper
    }

    fn tidy(&mut self) {
        self.leaves.retain(|leaf| !leaf.is_empty());
        self.len = self.leaves.iter().map(|leaf| leaf.len()).sum();
    }
}

/// An iterator, and the number of its items.
#[derive(Clone)]
pub(super) struct Counted<I> {
    items: I,
    len: usize,
}

impl<I: Iterator> Iterator for Counted<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.len = self.len.checked_sub(1)?;
        self.items.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len, Some(self.len))
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Counted<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        self.len = self.len.checked_sub(1)?;
        self.items.next_back()
    }
}
