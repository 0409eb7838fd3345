//! A queue that is open at both ends, in a ring of slots.

use crate::intrinsics::{Buffer, buffer_capacity, buffer_get, buffer_get_mut, buffer_new};
use crate::intrinsics::{buffer_read, buffer_slice_mut, buffer_write, slice_move};
use crate::iter::Chain;
use crate::ops::{Index, IndexMut, RangeBounds};
use crate::slice::{self, index::resolve};
use crate::vec::{self, drop_slots, grown};

#[lang = "vec_deque"]
pub struct VecDeque<T> {
    buffer: Buffer<T>,
    head: usize,
    len: usize,
}

pub type IntoIter<T> = vec::IntoIter<T>;
pub type Drain<'a, T> = vec::Drain<'a, T>;

map_iterators! {
    Iter ['a, T] Chain<slice::Iter<'a, T>, slice::Iter<'a, T>> => &'a T, |item| item;
    IterMut ['a, T] Chain<slice::IterMut<'a, T>, slice::IterMut<'a, T>> => &'a mut T, |item| item;
}

listed!(Iter<T> showing T);

impl<T> VecDeque<T> {
    pub fn new() -> Self {
        VecDeque::with_capacity(0)
    }

    pub fn with_capacity(capacity: usize) -> Self {
        VecDeque { buffer: buffer_new(capacity), head: 0, len: 0 }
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

    pub fn reserve(&mut self, additional: usize) {
        if additional > self.capacity() - self.len {
            self.relocate(grown(self.buffer, self.len + additional));
        }
    }

    pub fn shrink_to_fit(&mut self) {
        self.relocate(self.len)
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        if index < self.len { Some(buffer_get(self.buffer, self.slot(index))) } else { None }
    }

    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        if index < self.len { Some(buffer_get_mut(self.buffer, self.slot(index))) } else { None }
    }

    pub fn front(&self) -> Option<&T> {
        self.get(0)
    }

    pub fn front_mut(&mut self) -> Option<&mut T> {
        self.get_mut(0)
    }

    pub fn back(&self) -> Option<&T> {
        self.get(self.len.wrapping_sub(1))
    }

    pub fn back_mut(&mut self) -> Option<&mut T> {
        self.get_mut(self.len.wrapping_sub(1))
    }

    pub fn push_back(&mut self, value: T) {
        self.reserve(1);
        buffer_write(self.buffer, self.slot(self.len), value);
        self.len += 1;
    }

    pub fn push_front(&mut self, value: T) {
        self.reserve(1);
        self.head = self.slot(self.capacity() - 1);
        buffer_write(self.buffer, self.head, value);
        self.len += 1;
    }

    pub fn pop_front(&mut self) -> Option<T> {
        if self.len == 0 {
            return None;
        }
        let value = buffer_read(self.buffer, self.head);
        self.head = self.slot(1);
        self.len -= 1;
        Some(value)
    }

    pub fn pop_back(&mut self) -> Option<T> {
        if self.len == 0 {
            return None;
        }
        self.len -= 1;
        Some(buffer_read(self.buffer, self.slot(self.len)))
    }

    #[track_caller]
    pub fn swap(&mut self, i: usize, j: usize) {
        assert!(i < self.len());
        assert!(j < self.len());
        buffer_slice_mut(self.buffer, 0, self.capacity()).swap(self.slot(i), self.slot(j));
    }

    #[track_caller]
    pub fn insert(&mut self, index: usize, value: T) {
        assert!(index <= self.len, "index out of bounds");
        if index < self.len / 2 {
            self.push_front(value);
            self.carry(0, index);
        } else {
            self.push_back(value);
            self.carry(self.len - 1, index);
        }
    }

    pub fn remove(&mut self, index: usize) -> Option<T> {
        if index >= self.len {
            None
        } else if index < self.len / 2 {
            self.carry(index, 0);
            self.pop_front()
        } else {
            self.carry(index, self.len - 1);
            self.pop_back()
        }
    }

    pub fn swap_remove_front(&mut self, index: usize) -> Option<T> {
        self.get(index)?;
        self.swap(index, 0);
        self.pop_front()
    }

    pub fn swap_remove_back(&mut self, index: usize) -> Option<T> {
        self.get(index)?;
        self.swap(index, self.len - 1);
        self.pop_back()
    }

    #[track_caller]
    pub fn rotate_left(&mut self, n: usize) {
        assert!(n <= self.len());
        for _ in 0..n {
            let value = self.pop_front().unwrap();
            self.push_back(value);
        }
    }

    #[track_caller]
    pub fn rotate_right(&mut self, n: usize) {
        assert!(n <= self.len());
        for _ in 0..n {
            let value = self.pop_back().unwrap();
            self.push_front(value);
        }
    }

    pub fn truncate(&mut self, len: usize) {
        let end = self.len;
        self.len = len.min(end);
        for index in len..end {
            drop_slots(self.buffer, self.slot(index), self.slot(index) + 1);
        }
    }

    pub fn clear(&mut self) {
        self.truncate(0);
        self.head = 0;
    }

    pub fn resize(&mut self, len: usize, value: T)
    where
        T: Clone,
    {
        self.truncate(len);
        self.extend(crate::iter::repeat_n(value, len - self.len));
    }

    pub fn resize_with(&mut self, len: usize, mut f: impl FnMut() -> T) {
        self.truncate(len);
        while self.len < len {
            self.push_back(f());
        }
    }

    pub fn pop_front_if(&mut self, predicate: impl FnOnce(&mut T) -> bool) -> Option<T> {
        if predicate(self.front_mut()?) { self.pop_front() } else { None }
    }

    pub fn pop_back_if(&mut self, predicate: impl FnOnce(&mut T) -> bool) -> Option<T> {
        if predicate(self.back_mut()?) { self.pop_back() } else { None }
    }

    pub fn append(&mut self, other: &mut Self) {
        while let Some(value) = other.pop_front() {
            self.push_back(value);
        }
    }

    #[track_caller]
    pub fn split_off(&mut self, at: usize) -> Self {
        assert!(at <= self.len, "`at` out of bounds");
        VecDeque::from_iter(self.drain(at..))
    }

    #[track_caller]
    pub fn drain<R: RangeBounds<usize>>(&mut self, range: R) -> Drain<'_, T> {
        let (start, end) = resolve(&range, self.len);
        self.rotate_left(start);
        let removed = Vec::from_iter((start..end).map(|_| self.pop_front().unwrap()));
        self.rotate_right(start);
        vec::Drain::new(removed)
    }

    pub fn retain<F: FnMut(&T) -> bool>(&mut self, mut keep: F) {
        self.retain_mut(|value| keep(value))
    }

    pub fn retain_mut<F: FnMut(&mut T) -> bool>(&mut self, mut keep: F) {
        let mut kept: usize = 0;
        for index in 0..self.len {
            if keep(&mut self[index]) {
                self.swap(kept, index);
                kept += 1;
            }
        }
        self.truncate(kept);
    }

    pub fn contains(&self, wanted: &T) -> bool
    where
        T: PartialEq,
    {
        self.iter().any(|value| *value == *wanted)
    }

    pub fn binary_search(&self, wanted: &T) -> Result<usize, usize>
    where
        T: Ord,
    {
        let (front, back) = self.as_slices();
        match back.first() {
            Some(first) if first == wanted => Ok(front.len()),
            Some(first) if first < wanted => {
                let found = back.binary_search(wanted);
                found.map(|at| at + front.len()).map_err(|at| at + front.len())
            }
            _ => front.binary_search(wanted),
        }
    }

    pub fn partition_point<P: FnMut(&T) -> bool>(&self, mut predicate: P) -> usize {
        let (front, back) = self.as_slices();
        front.partition_point(&mut predicate) + back.partition_point(predicate)
    }

    pub fn as_slices(&self) -> (&[T], &[T]) {
        let (front, back) = self.stretches(0, self.len);
        (&*front, &*back)
    }

    pub fn as_mut_slices(&mut self) -> (&mut [T], &mut [T]) {
        self.stretches(0, self.len)
    }

    pub fn make_contiguous(&mut self) -> &mut [T] {
        if self.head + self.len > self.capacity() {
            self.relocate(self.capacity());
        }
        buffer_slice_mut(self.buffer, self.head, self.len)
    }

    pub fn iter(&self) -> Iter<'_, T> {
        let (front, back) = self.as_slices();
        Iter { inner: front.iter().chain(back) }
    }

    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        let (front, back) = self.as_mut_slices();
        IterMut { inner: front.iter_mut().chain(back) }
    }

    #[track_caller]
    pub fn range<R: RangeBounds<usize>>(&self, range: R) -> Iter<'_, T> {
        let (start, end) = resolve(&range, self.len);
        let (front, back) = self.stretches(start, end);
        Iter { inner: front.iter().chain(back.iter()) }
    }

    #[track_caller]
    pub fn range_mut<R: RangeBounds<usize>>(&mut self, range: R) -> IterMut<'_, T> {
        let (start, end) = resolve(&range, self.len);
        let (front, back) = self.stretches(start, end);
        IterMut { inner: front.iter_mut().chain(back) }
    }

    fn slot(&self, index: usize) -> usize {
        let slot = self.head + index;
        if slot < self.capacity() { slot } else { slot - self.capacity() }
    }

    /// The values between two indices: those before the ring wraps around, and those after.
    fn stretches<'a>(&self, start: usize, end: usize) -> (&'a mut [T], &'a mut [T]) {
        let first = self.slot(start);
        let unwrapped = (end - start).min(self.capacity() - first);
        let wrapped = end - start - unwrapped;
        (buffer_slice_mut(self.buffer, first, unwrapped), buffer_slice_mut(self.buffer, 0, wrapped))
    }

    fn relocate(&mut self, capacity: usize) {
        let buffer: Buffer<T> = buffer_new(capacity);
        let (front, back) = self.as_slices();
        slice_move(front, buffer_slice_mut(buffer, 0, front.len()));
        slice_move(back, buffer_slice_mut(buffer, front.len(), back.len()));
        self.buffer = buffer;
        self.head = 0;
    }

    /// Moves one value to another index, past those between.
    fn carry(&mut self, from: usize, to: usize) {
        for index in from..to {
            self.swap(index, index + 1);
        }
        for index in (to..from).rev() {
            self.swap(index, index + 1);
        }
    }

    fn into_vec(mut self) -> Vec<T> {
        self.relocate(self.len);
        Vec { buffer: self.buffer, len: crate::mem::replace(&mut self.len, 0) }
    }
}

impl<T> Drop for VecDeque<T> {
    fn drop(&mut self) {
        self.truncate(0)
    }
}

impl<T> Index<usize> for VecDeque<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, index: usize) -> &T {
        self.get(index).expect("Out of bounds access")
    }
}

impl<T> IndexMut<usize> for VecDeque<T> {
    #[track_caller]
    fn index_mut(&mut self, index: usize) -> &mut T {
        self.get_mut(index).expect("Out of bounds access")
    }
}

impl<T> From<Vec<T>> for VecDeque<T> {
    fn from(mut values: Vec<T>) -> Self {
        VecDeque { buffer: values.buffer, head: 0, len: crate::mem::replace(&mut values.len, 0) }
    }
}

impl<T> From<VecDeque<T>> for Vec<T> {
    fn from(values: VecDeque<T>) -> Vec<T> {
        values.into_vec()
    }
}

impl<T> IntoIterator for VecDeque<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    fn into_iter(self) -> IntoIter<T> {
        self.into_vec().into_iter()
    }
}

queue!(VecDeque);

macro_rules! equal_values {
    ($([$($length:tt)*] $other:ty;)*) => {$(
        impl<T: PartialEq<U>, U, $($length)*> PartialEq<$other> for VecDeque<T> {
            fn eq(&self, other: &$other) -> bool {
                Iterator::eq(self.iter(), other.iter())
            }
        }
    )*};
}

equal_values! {
    [] Vec<U>;
    [] &[U];
    [const N: usize] [U; N];
    [const N: usize] &[U; N];
}
