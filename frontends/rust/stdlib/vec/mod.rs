//! Growable arrays.

mod iter;
mod traits;

pub use self::iter::{Drain, IntoIter};

use crate::intrinsics::{Buffer, array_into_buffer, buffer_capacity, buffer_new, panic};
use crate::intrinsics::{
    buffer_get_mut, buffer_read, buffer_slice, buffer_slice_mut, buffer_write,
};
use crate::intrinsics::{drop_in_place, needs_drop, size_of, slice_move, wrapping_add};
use crate::ops::RangeBounds;
use crate::rt::panic_between;
use crate::slice::index::resolve;

#[lang = "vec"]
pub struct Vec<T> {
    /// The first `len` slots are full and the rest are empty.
    pub(crate) buffer: Buffer<T>,
    pub(crate) len: usize,
}

pub fn from_array<T, const N: usize>(elements: [T; N]) -> Vec<T> {
    Vec { buffer: array_into_buffer(elements), len: N }
}

pub fn from_elem<T: Clone>(element: T, len: usize) -> Vec<T> {
    let mut elements = Vec::with_capacity(len);
    elements.resize(len, element);
    elements
}

/// Moves `count` values between slots, which may overlap.
fn shift<T>(from: Buffer<T>, start: usize, to: Buffer<T>, at: usize, count: usize) {
    slice_move(buffer_slice(from, start, count), buffer_slice_mut(to, at, count));
}

/// Drops the values in some slots, first to last.
pub(crate) fn drop_slots<T>(buffer: Buffer<T>, start: usize, end: usize) {
    if needs_drop::<T>() {
        for index in start..end {
            drop_in_place(buffer_get_mut(buffer, index));
        }
    }
}

/// The capacity to which a buffer grows when it must hold `needed` values.
#[track_caller]
pub(crate) fn grown<T>(buffer: Buffer<T>, needed: usize) -> usize {
    if needed > isize::MAX as usize {
        panic("capacity overflow");
    }
    let least: usize = if size_of::<T>() == 1 { 8 } else { 4 };
    needed.max(buffer_capacity(buffer) * 2).max(least)
}

impl<T> Vec<T> {
    pub fn new() -> Vec<T> {
        Vec { buffer: buffer_new(0), len: 0 }
    }

    #[track_caller]
    pub fn with_capacity(capacity: usize) -> Vec<T> {
        if capacity > isize::MAX as usize {
            panic("capacity overflow");
        }
        Vec { buffer: buffer_new(capacity), len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn capacity(&self) -> usize {
        buffer_capacity(self.buffer)
    }

    pub fn as_slice(&self) -> &[T] {
        buffer_slice(self.buffer, 0, self.len)
    }

    pub fn as_mut_slice(&mut self) -> &mut [T] {
        buffer_slice_mut(self.buffer, 0, self.len)
    }

    pub fn leak<'a>(mut self) -> &'a mut [T] {
        let len = crate::mem::replace(&mut self.len, 0);
        buffer_slice_mut(self.buffer, 0, len)
    }

    pub fn into_boxed_slice(self) -> Box<[T]> {
        Box::owning(self.leak())
    }

    pub fn reserve(&mut self, additional: usize) {
        if additional > self.capacity() - self.len {
            self.relocate(grown(self.buffer, self.len.saturating_add(additional)));
        }
    }

    pub fn reserve_exact(&mut self, additional: usize) {
        if additional > self.capacity() - self.len {
            self.relocate(self.len + additional);
        }
    }

    pub fn shrink_to_fit(&mut self) {
        self.shrink_to(0);
    }

    pub fn shrink_to(&mut self, capacity: usize) {
        if self.capacity() > capacity.max(self.len) {
            self.relocate(capacity.max(self.len));
        }
    }

    fn relocate(&mut self, capacity: usize) {
        let buffer: Buffer<T> = buffer_new(capacity);
        shift(self.buffer, 0, buffer, 0, self.len);
        self.buffer = buffer;
    }

    pub fn push(&mut self, value: T) {
        let len = self.len;
        if len == buffer_capacity(self.buffer) {
            self.reserve(1);
        }
        buffer_write(self.buffer, len, value);
        self.len = wrapping_add(len, 1);
    }

    pub fn pop(&mut self) -> Option<T> {
        if self.len == 0 {
            return None;
        }
        self.len -= 1;
        Some(buffer_read(self.buffer, self.len))
    }

    pub fn pop_if(&mut self, predicate: impl FnOnce(&mut T) -> bool) -> Option<T> {
        if predicate(self.last_mut()?) { self.pop() } else { None }
    }

    #[track_caller]
    pub fn insert(&mut self, index: usize, value: T) {
        if index > self.len {
            panic_between("insertion index (is ", index, ") should be <= len (is ", self.len, ")");
        }
        self.reserve(1);
        shift(self.buffer, index, self.buffer, index + 1, self.len - index);
        buffer_write(self.buffer, index, value);
        self.len += 1;
    }

    #[track_caller]
    pub fn remove(&mut self, index: usize) -> T {
        if index >= self.len {
            panic_between("removal index (is ", index, ") should be < len (is ", self.len, ")");
        }
        let value = buffer_read(self.buffer, index);
        self.len -= 1;
        shift(self.buffer, index + 1, self.buffer, index, self.len - index);
        value
    }

    #[track_caller]
    pub fn swap_remove(&mut self, index: usize) -> T {
        if index >= self.len {
            panic_between("swap_remove index (is ", index, ") should be < len (is ", self.len, ")");
        }
        let value = buffer_read(self.buffer, index);
        self.len -= 1;
        if index < self.len {
            buffer_write(self.buffer, index, buffer_read(self.buffer, self.len));
        }
        value
    }

    pub fn truncate(&mut self, len: usize) {
        let end = self.len;
        if len < end {
            self.len = len;
            drop_slots(self.buffer, len, end);
        }
    }

    pub fn clear(&mut self) {
        self.truncate(0);
    }

    pub fn resize(&mut self, len: usize, value: T)
    where
        T: Clone,
    {
        if len <= self.len {
            return self.truncate(len);
        }
        self.reserve(len - self.len);
        for index in self.len..len - 1 {
            buffer_write(self.buffer, index, T::clone(&value));
        }
        buffer_write(self.buffer, len - 1, value);
        self.len = len;
    }

    pub fn resize_with<F: FnMut() -> T>(&mut self, len: usize, mut f: F) {
        self.truncate(len);
        self.reserve(len - self.len);
        while self.len < len {
            self.push(f());
        }
    }

    pub fn extend_from_slice(&mut self, other: &[T])
    where
        T: Clone,
    {
        self.reserve(other.len());
        for element in other {
            self.push(T::clone(element));
        }
    }

    #[track_caller]
    pub fn extend_from_within<R: RangeBounds<usize>>(&mut self, range: R)
    where
        T: Clone,
    {
        let (start, end) = resolve(&range, self.len);
        self.reserve(end - start);
        for index in start..end {
            let element = T::clone(&self[index]);
            self.push(element);
        }
    }

    pub fn append(&mut self, other: &mut Vec<T>) {
        self.reserve(other.len);
        shift(other.buffer, 0, self.buffer, self.len, other.len);
        self.len += other.len;
        other.len = 0;
    }

    #[track_caller]
    pub fn split_off(&mut self, at: usize) -> Vec<T> {
        if at > self.len {
            panic_between("`at` split index (is ", at, ") should be <= len (is ", self.len, ")");
        }
        self.cut(at, self.len)
    }

    /// Takes out the elements between two indices, and closes the gap.
    fn cut(&mut self, start: usize, end: usize) -> Vec<T> {
        let len = end - start;
        let buffer: Buffer<T> = buffer_new(len);
        shift(self.buffer, start, buffer, 0, len);
        shift(self.buffer, end, self.buffer, start, self.len - end);
        self.len -= len;
        Vec { buffer, len }
    }

    #[track_caller]
    pub fn drain<R: RangeBounds<usize>>(&mut self, range: R) -> Drain<'_, T> {
        let (start, end) = resolve(&range, self.len);
        Drain::new(self.cut(start, end))
    }

    #[track_caller]
    pub fn splice<R, I>(&mut self, range: R, replacement: I) -> Drain<'_, T>
    where
        R: RangeBounds<usize>,
        I: IntoIterator<Item = T>,
    {
        let (start, end) = resolve(&range, self.len);
        let mut tail = self.split_off(end);
        let removed = self.split_off(start);
        self.extend(replacement);
        self.append(&mut tail);
        Drain::new(removed)
    }

    pub fn retain<F: FnMut(&T) -> bool>(&mut self, mut keep: F) {
        self.compact(|element, _| keep(element));
    }

    pub fn retain_mut<F: FnMut(&mut T) -> bool>(&mut self, mut keep: F) {
        self.compact(|element, _| keep(element));
    }

    pub fn dedup(&mut self)
    where
        T: PartialEq,
    {
        self.dedup_by(|a, b| *a == *b);
    }

    pub fn dedup_by_key<F: FnMut(&mut T) -> K, K: PartialEq>(&mut self, mut key: F) {
        self.dedup_by(|a, b| key(a) == key(b));
    }

    pub fn dedup_by<F: FnMut(&mut T, &mut T) -> bool>(&mut self, mut same: F) {
        self.compact(|element, previous| match previous {
            Some(previous) => !same(element, previous),
            None => true,
        });
    }

    /// Drops each element that `keep` refuses, on seeing it and the last one that was kept.
    fn compact<F: FnMut(&mut T, Option<&mut T>) -> bool>(&mut self, mut keep: F) {
        let buffer = self.buffer;
        let len = self.len;
        self.len = 0;
        for index in 0..len {
            let mut element = buffer_read(buffer, index);
            if keep(&mut element, self.last_mut()) {
                self.push(element);
            }
        }
    }
}

impl Vec<u8> {
    /// As `extend_from_slice`, in one copy.
    pub(crate) fn push_bytes(&mut self, bytes: &[u8]) {
        self.reserve(bytes.len());
        slice_move(bytes, buffer_slice_mut(self.buffer, self.len, bytes.len()));
        self.len += bytes.len();
    }
}

impl<T> Drop for Vec<T> {
    fn drop(&mut self) {
        drop_slots(self.buffer, 0, self.len);
    }
}
