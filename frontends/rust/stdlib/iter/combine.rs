//! Adaptors that join two iterators, or one with itself.

use super::select::{next_back_or_clear, next_or_clear, remaining};

#[derive(Clone, Debug)]
pub struct Chain<A, B> {
    pub(super) a: Option<A>,
    pub(super) b: Option<B>,
}

impl<A: Iterator, B: Iterator<Item = A::Item>> Iterator for Chain<A, B> {
    type Item = A::Item;

    fn next(&mut self) -> Option<A::Item> {
        match next_or_clear(&mut self.a) {
            None => B::next(self.b.as_mut()?),
            item => item,
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (a, b) = (remaining(&self.a), remaining(&self.b));
        let most = match (a.1, b.1) {
            (Some(a), Some(b)) => a.checked_add(b),
            _ => None,
        };
        (a.0.saturating_add(b.0), most)
    }
}

impl<A: DoubleEndedIterator, B: DoubleEndedIterator<Item = A::Item>> DoubleEndedIterator
    for Chain<A, B>
{
    fn next_back(&mut self) -> Option<A::Item> {
        match next_back_or_clear(&mut self.b) {
            None => A::next_back(self.a.as_mut()?),
            item => item,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Zip<A, B> {
    pub(super) a: A,
    pub(super) b: B,
}

pub fn zip<A: IntoIterator, B: IntoIterator>(a: A, b: B) -> Zip<A::IntoIter, B::IntoIter> {
    Zip { a: a.into_iter(), b: b.into_iter() }
}

impl<A: Iterator, B: Iterator> Iterator for Zip<A, B> {
    type Item = (A::Item, B::Item);

    fn next(&mut self) -> Option<(A::Item, B::Item)> {
        let Some(a) = self.a.next() else { return None };
        let Some(b) = self.b.next() else { return None };
        Some((a, b))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (a, b) = (self.a.size_hint(), self.b.size_hint());
        let most = match (a.1, b.1) {
            (Some(a), Some(b)) => Some(a.min(b)),
            (a, b) => a.or(b),
        };
        (a.0.min(b.0), most)
    }
}

impl<A, B> DoubleEndedIterator for Zip<A, B>
where
    A: DoubleEndedIterator + ExactSizeIterator,
    B: DoubleEndedIterator + ExactSizeIterator,
{
    fn next_back(&mut self) -> Option<(A::Item, B::Item)> {
        let (a_len, b_len) = (self.a.len(), self.b.len());
        let a = self.a.nth_back(a_len.saturating_sub(b_len))?;
        let b = self.b.nth_back(b_len.saturating_sub(a_len))?;
        Some((a, b))
    }
}

impl<A: ExactSizeIterator, B: ExactSizeIterator> ExactSizeIterator for Zip<A, B> {}

#[derive(Clone, Debug)]
pub struct Cycle<I> {
    pub(super) orig: I,
    pub(super) iter: I,
}

impl<I: Iterator + Clone> Iterator for Cycle<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        if let Some(item) = self.iter.next() {
            return Some(item);
        }
        self.iter = self.orig.clone();
        self.iter.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        match self.orig.size_hint() {
            (0, Some(0)) => (0, Some(0)),
            (0, _) => (0, None),
            _ => (usize::MAX, None),
        }
    }
}
