//! Sorting, by merges above insertion. Every sort here is stable, even those that need not be.

use super::exchange;
use crate::cmp::Ordering;
use crate::intrinsics::{Buffer, buffer_get, buffer_new, buffer_read, buffer_write};
use crate::intrinsics::{slice_get, slice_read, slice_write};

/// The longest run that is sorted by insertion.
const SHORT: usize = 20;

impl<T> [T] {
    pub fn sort(&mut self)
    where
        T: Ord,
    {
        sort(self, |a, b| T::lt(a, b))
    }

    pub fn sort_by<F: FnMut(&T, &T) -> Ordering>(&mut self, mut compare: F) {
        sort(self, |a, b| compare(a, b).is_lt())
    }

    pub fn sort_by_key<K: Ord, F: FnMut(&T) -> K>(&mut self, mut key: F) {
        sort(self, |a, b| key(a) < key(b))
    }

    pub fn sort_by_cached_key<K: Ord, F: FnMut(&T) -> K>(&mut self, mut key: F) {
        if self.len() < 2 {
            return;
        }
        let mut order: Vec<(K, usize)> = (0..self.len()).map(|at| (key(&self[at]), at)).collect();
        order.sort();
        let sorted: Vec<T> = order.iter().map(|pair| slice_read(self, pair.1)).collect();
        for (index, element) in sorted.into_iter().enumerate() {
            slice_write(self, index, element);
        }
    }

    pub fn sort_unstable(&mut self)
    where
        T: Ord,
    {
        self.sort()
    }

    pub fn sort_unstable_by<F: FnMut(&T, &T) -> Ordering>(&mut self, compare: F) {
        self.sort_by(compare)
    }

    pub fn sort_unstable_by_key<K: Ord, F: FnMut(&T) -> K>(&mut self, key: F) {
        self.sort_by_key(key)
    }

    #[track_caller]
    pub fn select_nth_unstable(&mut self, index: usize) -> (&mut [T], &mut T, &mut [T])
    where
        T: Ord,
    {
        self.select_nth_unstable_by(index, |a, b| T::cmp(a, b))
    }

    #[track_caller]
    pub fn select_nth_unstable_by<F>(
        &mut self,
        index: usize,
        compare: F,
    ) -> (&mut [T], &mut T, &mut [T])
    where
        F: FnMut(&T, &T) -> Ordering,
    {
        self.sort_by(compare);
        let (before, rest) = self.split_at_mut(index);
        let (selected, after) = rest.split_first_mut().expect("index is past the end of the slice");
        (before, selected, after)
    }

    #[track_caller]
    pub fn select_nth_unstable_by_key<K: Ord, F: FnMut(&T) -> K>(
        &mut self,
        index: usize,
        mut key: F,
    ) -> (&mut [T], &mut T, &mut [T]) {
        self.select_nth_unstable_by(index, |a, b| K::cmp(&key(a), &key(b)))
    }

    pub fn is_sorted(&self) -> bool
    where
        T: PartialOrd,
    {
        self.iter().is_sorted()
    }

    pub fn is_sorted_by<F: FnMut(&T, &T) -> bool>(&self, mut in_order: F) -> bool {
        self.iter().is_sorted_by(|a, b| in_order(*a, *b))
    }

    pub fn is_sorted_by_key<K: PartialOrd, F: FnMut(&T) -> K>(&self, key: F) -> bool {
        self.iter().map(key).is_sorted()
    }
}

fn sort<T, F: FnMut(&T, &T) -> bool>(slice: &mut [T], mut is_less: F) {
    let len = slice.len();
    let spare: Buffer<T> = buffer_new(if len > SHORT { len / 2 } else { 0 });
    sort_between(slice, 0, len, spare, &mut is_less);
}

fn sort_between<T, F>(slice: &mut [T], start: usize, end: usize, spare: Buffer<T>, is_less: &mut F)
where
    F: FnMut(&T, &T) -> bool,
{
    if end - start <= SHORT {
        for next in start + 1..end {
            let mut at = next;
            while at > start && is_less(slice_get(slice, at), slice_get(slice, at - 1)) {
                exchange(slice, at, at - 1);
                at -= 1;
            }
        }
        return;
    }
    let middle = start + (end - start) / 2;
    sort_between(slice, start, middle, spare, is_less);
    sort_between(slice, middle, end, spare, is_less);
    if !is_less(slice_get(slice, middle), slice_get(slice, middle - 1)) {
        return;
    }

    // The left half moves aside, and the gap that it leaves never catches up with the right half.
    let count = middle - start;
    for index in 0..count {
        buffer_write(spare, index, slice_read(slice, start + index));
    }
    let mut left: usize = 0;
    let mut right = middle;
    let mut to = start;
    while left < count {
        if right < end && is_less(slice_get(slice, right), buffer_get(spare, left)) {
            let element = slice_read(slice, right);
            slice_write(slice, to, element);
            right += 1;
        } else {
            slice_write(slice, to, buffer_read(spare, left));
            left += 1;
        }
        to += 1;
    }
}
