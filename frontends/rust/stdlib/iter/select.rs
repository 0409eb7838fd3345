//! Adaptors that leave items out.

use crate::fmt::{self, Debug, Formatter};
use crate::mem;

#[derive(Clone)]
pub struct Filter<I, P> {
    pub(super) iter: I,
    pub(super) predicate: P,
}

impl<I: Iterator, P: FnMut(&I::Item) -> bool> Iterator for Filter<I, P> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        while let Some(item) = self.iter.next() {
            if (self.predicate)(&item) {
                return Some(item);
            }
        }
        None
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.iter.size_hint().1)
    }
}

impl<I: DoubleEndedIterator, P: FnMut(&I::Item) -> bool> DoubleEndedIterator for Filter<I, P> {
    fn next_back(&mut self) -> Option<I::Item> {
        self.iter.rfind(&mut self.predicate)
    }
}

impl<I: Debug, P> Debug for Filter<I, P> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Filter").field("iter", &self.iter).finish()
    }
}

#[derive(Clone)]
pub struct FilterMap<I, F> {
    pub(super) iter: I,
    pub(super) f: F,
}

impl<B, I: Iterator, F: FnMut(I::Item) -> Option<B>> Iterator for FilterMap<I, F> {
    type Item = B;

    fn next(&mut self) -> Option<B> {
        while let Some(item) = self.iter.next() {
            if let Some(result) = (self.f)(item) {
                return Some(result);
            }
        }
        None
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.iter.size_hint().1)
    }
}

impl<B, I: DoubleEndedIterator, F: FnMut(I::Item) -> Option<B>> DoubleEndedIterator
    for FilterMap<I, F>
{
    fn next_back(&mut self) -> Option<B> {
        while let Some(item) = self.iter.next_back() {
            if let Some(result) = (self.f)(item) {
                return Some(result);
            }
        }
        None
    }
}

#[derive(Clone, Debug)]
pub struct Skip<I> {
    pub(super) iter: I,
    pub(super) n: usize,
}

impl<I: Iterator> Iterator for Skip<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        if self.n == 0 { self.iter.next() } else { self.iter.nth(mem::replace(&mut self.n, 0)) }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (least, most) = self.iter.size_hint();
        (least.saturating_sub(self.n), most.map(|most| most.saturating_sub(self.n)))
    }

    fn nth(&mut self, n: usize) -> Option<I::Item> {
        self.iter.nth(mem::replace(&mut self.n, 0).saturating_add(n))
    }
}

impl<I: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator for Skip<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        if self.iter.len() > self.n { self.iter.next_back() } else { None }
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Skip<I> {}

#[derive(Clone, Debug)]
pub struct Take<I> {
    pub(super) iter: I,
    pub(super) n: usize,
}

impl<I: Iterator> Iterator for Take<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        if self.n == 0 {
            return None;
        }
        self.n -= 1;
        self.iter.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (least, most) = self.iter.size_hint();
        (least.min(self.n), Some(most.unwrap_or(self.n).min(self.n)))
    }
}

impl<I: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator for Take<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        if self.n == 0 {
            return None;
        }
        let beyond = self.iter.len().saturating_sub(self.n);
        self.n -= 1;
        self.iter.nth_back(beyond)
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Take<I> {}

#[derive(Clone)]
pub struct SkipWhile<I, P> {
    pub(super) iter: I,
    pub(super) predicate: P,
    pub(super) skipping: bool,
}

impl<I: Iterator, P: FnMut(&I::Item) -> bool> Iterator for SkipWhile<I, P> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        while let Some(item) = self.iter.next() {
            if !self.skipping || !(self.predicate)(&item) {
                self.skipping = false;
                return Some(item);
            }
        }
        None
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.iter.size_hint().1)
    }
}

#[derive(Clone)]
pub struct TakeWhile<I, P> {
    pub(super) iter: I,
    pub(super) predicate: P,
    pub(super) taking: bool,
}

impl<I: Iterator, P: FnMut(&I::Item) -> bool> Iterator for TakeWhile<I, P> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        if !self.taking {
            return None;
        }
        let item = self.iter.next()?;
        self.taking = (self.predicate)(&item);
        if self.taking { Some(item) } else { None }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, if self.taking { self.iter.size_hint().1 } else { Some(0) })
    }
}

#[derive(Clone)]
pub struct MapWhile<I, F> {
    pub(super) iter: I,
    pub(super) f: F,
}

impl<B, I: Iterator, F: FnMut(I::Item) -> Option<B>> Iterator for MapWhile<I, F> {
    type Item = B;

    fn next(&mut self) -> Option<B> {
        let item = self.iter.next()?;
        (self.f)(item)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.iter.size_hint().1)
    }
}

#[derive(Clone, Debug)]
pub struct StepBy<I> {
    pub(super) iter: I,
    /// The number of items left out between two that are kept.
    pub(super) gap: usize,
    /// The number to leave out before the next one: none at first, then the gap.
    pub(super) pending: usize,
}

impl<I> StepBy<I> {
    fn kept_of(&self, len: usize) -> usize {
        if len <= self.pending { 0 } else { (len - self.pending - 1) / (self.gap + 1) + 1 }
    }
}

impl<I: Iterator> Iterator for StepBy<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        let skipped = self.pending;
        self.pending = self.gap;
        self.iter.nth(skipped)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (least, most) = self.iter.size_hint();
        (self.kept_of(least), most.map(|most| self.kept_of(most)))
    }
}

impl<I: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator for StepBy<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        let after_next = self.iter.len().checked_sub(self.pending + 1)?;
        self.iter.nth_back(after_next % (self.gap + 1))
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for StepBy<I> {}

#[derive(Clone, Debug)]
pub struct Fuse<I> {
    pub(super) iter: Option<I>,
}

impl<I: Iterator> Iterator for Fuse<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        next_or_clear(&mut self.iter)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        remaining(&self.iter)
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Fuse<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        next_back_or_clear(&mut self.iter)
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Fuse<I> {}

/// The next item of an iterator that is dropped once it ends.
pub(super) fn next_or_clear<I: Iterator>(slot: &mut Option<I>) -> Option<I::Item> {
    let item = match slot {
        Some(iter) => I::next(iter),
        None => return None,
    };
    if item.is_none() {
        *slot = None;
    }
    item
}

pub(super) fn next_back_or_clear<I: DoubleEndedIterator>(slot: &mut Option<I>) -> Option<I::Item> {
    let item = I::next_back(slot.as_mut()?);
    if item.is_none() {
        *slot = None;
    }
    item
}

/// The size hint of an iterator that may be gone.
pub(super) fn remaining<I: Iterator>(slot: &Option<I>) -> (usize, Option<usize>) {
    match slot {
        Some(iter) => I::size_hint(iter),
        None => (0, Some(0)),
    }
}
