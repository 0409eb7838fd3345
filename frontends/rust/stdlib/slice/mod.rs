//! The methods of slices.

mod chunks;
mod compare;
pub(crate) mod index;
mod iter;
mod join;
mod sort;
mod split;

pub use self::chunks::{ChunkBy, Chunks, ChunksExact, ChunksExactMut, ChunksMut, RChunks, Windows};
pub use self::index::SliceIndex;
pub use self::iter::{Iter, IterMut};
pub use self::join::{Concat, Join};
pub use self::split::{Split, SplitInclusive, SplitN};

use crate::cmp::Ordering;
use crate::intrinsics::{panic, slice_get, slice_get_mut, slice_len, slice_part, slice_part_mut};
use crate::intrinsics::{slice_read, slice_write};
use crate::ops::RangeBounds;
use crate::rt::{panic_between, panic_bounds_check};

impl<T> [T] {
    pub fn len(&self) -> usize {
        slice_len(self)
    }

    pub fn is_empty(&self) -> bool {
        slice_len(self) == 0
    }

    pub fn get<I: SliceIndex<[T]>>(&self, index: I) -> Option<&I::Output> {
        if I::is_within(&index, slice_len(self)) { Some(I::of_slice(index, self)) } else { None }
    }

    pub fn get_mut<I: SliceIndex<[T]>>(&mut self, index: I) -> Option<&mut I::Output> {
        if I::is_within(&index, slice_len(self)) {
            Some(I::of_slice_mut(index, self))
        } else {
            None
        }
    }

    pub fn first(&self) -> Option<&T> {
        if self.is_empty() { None } else { Some(slice_get(self, 0)) }
    }

    pub fn first_mut(&mut self) -> Option<&mut T> {
        if self.is_empty() { None } else { Some(slice_get_mut(self, 0)) }
    }

    pub fn last(&self) -> Option<&T> {
        let len = slice_len(self);
        if len == 0 { None } else { Some(slice_get(self, len - 1)) }
    }

    pub fn last_mut(&mut self) -> Option<&mut T> {
        let len = slice_len(self);
        if len == 0 { None } else { Some(slice_get_mut(self, len - 1)) }
    }

    pub fn split_first(&self) -> Option<(&T, &[T])> {
        Some((self.first()?, slice_part(self, 1, self.len() - 1)))
    }

    pub fn split_first_mut(&mut self) -> Option<(&mut T, &mut [T])> {
        let rest = self.len().checked_sub(1)?;
        Some((slice_get_mut(self, 0), slice_part_mut(self, 1, rest)))
    }

    pub fn split_last(&self) -> Option<(&T, &[T])> {
        Some((self.last()?, slice_part(self, 0, self.len() - 1)))
    }

    pub fn split_last_mut(&mut self) -> Option<(&mut T, &mut [T])> {
        let rest = self.len().checked_sub(1)?;
        Some((slice_get_mut(self, rest), slice_part_mut(self, 0, rest)))
    }

    #[track_caller]
    pub fn split_at(&self, mid: usize) -> (&[T], &[T]) {
        self.split_at_checked(mid).expect("mid > len")
    }

    pub fn split_at_checked(&self, mid: usize) -> Option<(&[T], &[T])> {
        let rest = self.len().checked_sub(mid)?;
        Some((slice_part(self, 0, mid), slice_part(self, mid, rest)))
    }

    #[track_caller]
    pub fn split_at_mut(&mut self, mid: usize) -> (&mut [T], &mut [T]) {
        let rest = self.len().checked_sub(mid).expect("mid > len");
        (slice_part_mut(self, 0, mid), slice_part_mut(self, mid, rest))
    }

    #[track_caller]
    pub fn swap(&mut self, a: usize, b: usize) {
        let len = slice_len(self);
        if a >= len || b >= len {
            panic_bounds_check(if a >= len { a } else { b }, len);
        }
        if a != b {
            exchange(self, a, b);
        }
    }

    #[track_caller]
    pub fn swap_with_slice(&mut self, other: &mut [T]) {
        if self.len() != other.len() {
            panic("destination and source slices have different lengths");
        }
        for index in 0..self.len() {
            crate::mem::swap(&mut self[index], &mut other[index]);
        }
    }

    pub fn reverse(&mut self) {
        let len = slice_len(self);
        for index in 0..len / 2 {
            exchange(self, index, len - 1 - index);
        }
    }

    #[track_caller]
    pub fn rotate_left(&mut self, mid: usize) {
        assert!(mid <= self.len());
        let (front, back) = self.split_at_mut(mid);
        front.reverse();
        back.reverse();
        self.reverse();
    }

    #[track_caller]
    pub fn rotate_right(&mut self, k: usize) {
        assert!(k <= self.len());
        let mid = self.len() - k;
        self.rotate_left(mid);
    }

    pub fn fill(&mut self, value: T)
    where
        T: Clone,
    {
        if let Some((last, rest)) = self.split_last_mut() {
            for element in rest {
                *element = value.clone();
            }
            *last = value;
        }
    }

    pub fn fill_with<F: FnMut() -> T>(&mut self, mut f: F) {
        for element in self {
            *element = f();
        }
    }

    #[track_caller]
    pub fn clone_from_slice(&mut self, source: &[T])
    where
        T: Clone,
    {
        if self.len() != source.len() {
            panic("destination and source slices have different lengths");
        }
        for index in 0..source.len() {
            self[index] = T::clone(&source[index]);
        }
    }

    #[track_caller]
    pub fn copy_from_slice(&mut self, source: &[T])
    where
        T: Copy,
    {
        if self.len() != source.len() {
            let before = "copy_from_slice: source slice length (";
            let between = ") does not match destination slice length (";
            panic_between(before, source.len(), between, self.len(), ")");
        }
        for index in 0..source.len() {
            self[index] = source[index];
        }
    }

    #[track_caller]
    pub fn copy_within<R: RangeBounds<usize>>(&mut self, source: R, to: usize)
    where
        T: Copy,
    {
        let (start, end) = index::resolve(&source, self.len());
        if to > self.len() - (end - start) {
            panic("dest is out of bounds");
        }
        let copied = self[start..end].to_vec();
        self[to..to + (end - start)].copy_from_slice(&copied);
    }

    pub fn contains(&self, wanted: &T) -> bool
    where
        T: PartialEq,
    {
        self.iter().any(|element| *element == *wanted)
    }

    pub fn starts_with(&self, prefix: &[T]) -> bool
    where
        T: PartialEq,
    {
        self.strip_prefix(prefix).is_some()
    }

    pub fn ends_with(&self, suffix: &[T]) -> bool
    where
        T: PartialEq,
    {
        self.strip_suffix(suffix).is_some()
    }

    pub fn strip_prefix(&self, prefix: &[T]) -> Option<&[T]>
    where
        T: PartialEq,
    {
        let (front, back) = self.split_at_checked(prefix.len())?;
        if *front == *prefix { Some(back) } else { None }
    }

    pub fn strip_suffix(&self, suffix: &[T]) -> Option<&[T]>
    where
        T: PartialEq,
    {
        let (front, back) = self.split_at(self.len().checked_sub(suffix.len())?);
        if *back == *suffix { Some(front) } else { None }
    }

    pub fn binary_search(&self, wanted: &T) -> Result<usize, usize>
    where
        T: Ord,
    {
        self.binary_search_by(|element| T::cmp(element, wanted))
    }

    pub fn binary_search_by_key<'a, B: Ord, F>(
        &'a self,
        wanted: &B,
        mut key: F,
    ) -> Result<usize, usize>
    where
        F: FnMut(&'a T) -> B,
    {
        self.binary_search_by(|element| B::cmp(&key(element), wanted))
    }

    /// Of several matches, this finds the last.
    pub fn binary_search_by<'a, F>(&'a self, mut order: F) -> Result<usize, usize>
    where
        F: FnMut(&'a T) -> Ordering,
    {
        let mut low: usize = 0;
        let mut span = slice_len(self);
        if span == 0 {
            return Err(0);
        }
        while span > 1 {
            let half = span / 2;
            if order(slice_get(self, low + half)).is_le() {
                low += half;
            }
            span -= half;
        }
        match order(slice_get(self, low)) {
            Ordering::Less => Err(low + 1),
            Ordering::Equal => Ok(low),
            Ordering::Greater => Err(low),
        }
    }

    pub fn partition_point<P: FnMut(&T) -> bool>(&self, mut predicate: P) -> usize {
        let found = self.binary_search_by(|element| {
            if predicate(element) { Ordering::Less } else { Ordering::Greater }
        });
        found.unwrap_or_else(|index| index)
    }

    pub fn to_vec(&self) -> Vec<T>
    where
        T: Clone,
    {
        let mut copy = Vec::with_capacity(self.len());
        copy.extend_from_slice(self);
        copy
    }

    pub fn into_vec(mut self: Box<Self>) -> Vec<T> {
        let mut elements = Vec::with_capacity(self.len());
        for index in 0..self.len() {
            elements.push(slice_read(&mut *self, index));
        }
        crate::mem::forget(self);
        elements
    }

    pub fn repeat(&self, count: usize) -> Vec<T>
    where
        T: Copy,
    {
        let mut repeated = Vec::with_capacity(self.len() * count);
        for _ in 0..count {
            repeated.extend_from_slice(self);
        }
        repeated
    }
}

/// Swaps two different elements, which the caller knows to exist.
fn exchange<T>(slice: &mut [T], a: usize, b: usize) {
    let first = slice_read(slice, a);
    let second = slice_read(slice, b);
    slice_write(slice, a, second);
    slice_write(slice, b, first);
}

impl<T> Default for &[T] {
    fn default() -> Self {
        Vec::new().leak()
    }
}

impl<T> Default for &mut [T] {
    fn default() -> Self {
        Vec::new().leak()
    }
}

impl<T> AsRef<[T]> for [T] {
    fn as_ref(&self) -> &[T] {
        self
    }
}

impl<T> AsMut<[T]> for [T] {
    fn as_mut(&mut self) -> &mut [T] {
        self
    }
}
