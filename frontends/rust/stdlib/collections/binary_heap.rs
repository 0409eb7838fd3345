//! A priority queue with its greatest item on top.
//!
//! Programs see the layout, through iteration and through the order of equal items, so each
//! operation breaks ties and picks its method as rustc's programs observe.

use crate::fmt::{self, Debug, Formatter};
use crate::mem;
use crate::ops::{Deref, DerefMut};
use crate::slice;
use crate::vec;

#[derive(Clone)]
pub struct BinaryHeap<T> {
    items: Vec<T>,
}

pub type Iter<'a, T> = slice::Iter<'a, T>;
pub type IntoIter<T> = vec::IntoIter<T>;

impl<T> BinaryHeap<T> {
    pub fn new() -> Self {
        BinaryHeap { items: Vec::new() }
    }

    pub fn with_capacity(capacity: usize) -> Self {
        BinaryHeap { items: Vec::with_capacity(capacity) }
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn capacity(&self) -> usize {
        self.items.capacity()
    }

    pub fn reserve(&mut self, additional: usize) {
        self.items.reserve(additional)
    }

    pub fn shrink_to_fit(&mut self) {
        self.items.shrink_to_fit()
    }

    pub fn peek(&self) -> Option<&T> {
        self.items.first()
    }

    pub fn iter(&self) -> Iter<'_, T> {
        self.items.iter()
    }

    pub fn as_slice(&self) -> &[T] {
        self.items.as_slice()
    }

    pub fn into_vec(self) -> Vec<T> {
        self.items
    }

    pub fn drain(&mut self) -> vec::Drain<'_, T> {
        self.items.drain(..)
    }

    pub fn clear(&mut self) {
        self.items.clear()
    }
}

impl<T: Ord> BinaryHeap<T> {
    pub fn push(&mut self, item: T) {
        let at = self.items.len();
        self.items.push(item);
        rise(self.items.as_mut_slice(), at);
    }

    pub fn pop(&mut self) -> Option<T> {
        if self.items.is_empty() {
            return None;
        }
        let top = self.items.swap_remove(0);
        // The new root came from the bottom and will likely end there, so it goes all the way down.
        let items = self.items.as_mut_slice();
        let mut at: usize = 0;
        while 2 * at + 1 < items.len() {
            let child = greater_child(items, at);
            items.swap(at, child);
            at = child;
        }
        rise(items, at);
        Some(top)
    }

    pub fn peek_mut(&mut self) -> Option<PeekMut<'_, T>> {
        if self.is_empty() { None } else { Some(PeekMut { heap: self, is_changed: false }) }
    }

    pub fn append(&mut self, other: &mut Self) {
        if self.len() < other.len() {
            mem::swap(self, other);
        }
        let ordered = self.len();
        self.items.append(&mut other.items);
        self.restore_from(ordered);
    }

    pub fn retain<F: FnMut(&T) -> bool>(&mut self, mut keep: F) {
        let mut ordered: usize = 0;
        let mut all_kept = true;
        self.items.retain(|item| {
            let is_kept = keep(item);
            all_kept &= is_kept;
            ordered += all_kept as usize;
            is_kept
        });
        self.restore_from(ordered);
    }

    pub fn into_sorted_vec(mut self) -> Vec<T> {
        for end in (1..self.len()).rev() {
            self.items.swap(0, end);
            sink(&mut self.items[..end], 0);
        }
        self.items
    }

    /// Makes a heap of items whose first few are one, in whichever way compares less.
    fn restore_from(&mut self, ordered: usize) {
        let items = self.items.as_mut_slice();
        let len = items.len();
        let added = len - ordered;
        let depth = if len > 2048 { 11 } else { ordered.checked_ilog2().unwrap_or(0) as usize };
        if ordered < added || 2 * len < added * depth {
            for at in (0..len / 2).rev() {
                sink(items, at);
            }
        } else {
            for at in ordered..len {
                rise(items, at);
            }
        }
    }
}

fn rise<T: Ord>(items: &mut [T], mut at: usize) {
    while at > 0 && !(items[at] <= items[(at - 1) / 2]) {
        items.swap(at, (at - 1) / 2);
        at = (at - 1) / 2;
    }
}

fn sink<T: Ord>(items: &mut [T], mut at: usize) {
    while 2 * at + 1 < items.len() {
        let child = greater_child(items, at);
        if items[at] >= items[child] {
            return;
        }
        items.swap(at, child);
        at = child;
    }
}

fn greater_child<T: Ord>(items: &[T], parent: usize) -> usize {
    let left = 2 * parent + 1;
    if left + 1 < items.len() && items[left] <= items[left + 1] { left + 1 } else { left }
}

pub struct PeekMut<'a, T: Ord> {
    heap: &'a mut BinaryHeap<T>,
    is_changed: bool,
}

impl<'a, T: Ord> PeekMut<'a, T> {
    pub fn pop(mut top: PeekMut<'a, T>) -> T {
        top.is_changed = false;
        top.heap.pop().unwrap()
    }
}

impl<T: Ord> Deref for PeekMut<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.heap.items[0]
    }
}

impl<T: Ord> DerefMut for PeekMut<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        self.is_changed = true;
        &mut self.heap.items[0]
    }
}

impl<T: Ord> Drop for PeekMut<'_, T> {
    fn drop(&mut self) {
        if self.is_changed {
            sink(self.heap.items.as_mut_slice(), 0);
        }
    }
}

impl<T> Default for BinaryHeap<T> {
    fn default() -> Self {
        BinaryHeap::new()
    }
}

impl<T: Debug> Debug for BinaryHeap<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.items, f)
    }
}

impl<T: Ord> From<Vec<T>> for BinaryHeap<T> {
    fn from(items: Vec<T>) -> Self {
        let mut heap = BinaryHeap { items };
        heap.restore_from(0);
        heap
    }
}

impl<T: Ord, const N: usize> From<[T; N]> for BinaryHeap<T> {
    fn from(items: [T; N]) -> Self {
        <Self as From<Vec<T>>>::from(vec::from_array(items))
    }
}

impl<T> From<BinaryHeap<T>> for Vec<T> {
    fn from(heap: BinaryHeap<T>) -> Vec<T> {
        heap.items
    }
}

impl<T: Ord> FromIterator<T> for BinaryHeap<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        <Self as From<Vec<T>>>::from(Vec::from_iter(items))
    }
}

impl<T: Ord> Extend<T> for BinaryHeap<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        let ordered = self.len();
        <Vec<T> as Extend<T>>::extend(&mut self.items, items);
        self.restore_from(ordered);
    }
}

impl<'a, T: 'a + Ord + Copy> Extend<&'a T> for BinaryHeap<T> {
    fn extend<I: IntoIterator<Item = &'a T>>(&mut self, items: I) {
        <Self as Extend<T>>::extend(self, items.into_iter().copied())
    }
}

impl<T> IntoIterator for BinaryHeap<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    fn into_iter(self) -> IntoIter<T> {
        self.items.into_iter()
    }
}

iterable!(['a, T] &'a BinaryHeap<T> => &'a T, Iter<'a, T>, iter);
