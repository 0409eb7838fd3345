//! Adaptors that run through the items of their items.

use super::Map;
use super::select::{next_back_or_clear, next_or_clear};

/// The items of each `U` that the items of `I` turn into.
#[derive(Clone)]
struct Nested<I, U> {
    outer: Option<I>,
    front: Option<U>,
    back: Option<U>,
}

impl<I: Iterator, U: Iterator> Nested<I, U>
where
    I::Item: IntoIterator<IntoIter = U>,
{
    fn next(&mut self) -> Option<U::Item> {
        loop {
            if let Some(item) = next_or_clear(&mut self.front) {
                return Some(item);
            }
            match next_or_clear(&mut self.outer) {
                Some(inner) => self.front = Some(inner.into_iter()),
                None => return next_or_clear(&mut self.back),
            }
        }
    }

    fn next_back(&mut self) -> Option<U::Item>
    where
        I: DoubleEndedIterator,
        U: DoubleEndedIterator,
    {
        loop {
            if let Some(item) = next_back_or_clear(&mut self.back) {
                return Some(item);
            }
            match next_back_or_clear(&mut self.outer) {
                Some(inner) => self.back = Some(inner.into_iter()),
                None => return next_back_or_clear(&mut self.front),
            }
        }
    }
}

pub struct Flatten<I: Iterator>(Nested<I, <I::Item as IntoIterator>::IntoIter>)
where
    I::Item: IntoIterator;

impl<I: Iterator> Flatten<I>
where
    I::Item: IntoIterator,
{
    pub(super) fn new(outer: I) -> Self {
        Flatten(Nested { outer: Some(outer), front: None, back: None })
    }
}

impl<I: Iterator> Iterator for Flatten<I>
where
    I::Item: IntoIterator,
{
    type Item = <I::Item as IntoIterator>::Item;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Flatten<I>
where
    I::Item: IntoIterator,
    <I::Item as IntoIterator>::IntoIter: DoubleEndedIterator,
{
    fn next_back(&mut self) -> Option<Self::Item> {
        self.0.next_back()
    }
}

impl<I: Iterator + Clone> Clone for Flatten<I>
where
    I::Item: IntoIterator,
    <I::Item as IntoIterator>::IntoIter: Clone,
{
    fn clone(&self) -> Self {
        Flatten(self.0.clone())
    }
}

pub struct FlatMap<I, U: IntoIterator, F>(Nested<Map<I, F>, U::IntoIter>);

impl<I, U: IntoIterator, F> FlatMap<I, U, F> {
    pub(super) fn new(iter: I, f: F) -> Self {
        FlatMap(Nested { outer: Some(Map { iter, f }), front: None, back: None })
    }
}

impl<I: Iterator, U: IntoIterator, F: FnMut(I::Item) -> U> Iterator for FlatMap<I, U, F> {
    type Item = U::Item;

    fn next(&mut self) -> Option<U::Item> {
        self.0.next()
    }
}

impl<I, U: IntoIterator, F> DoubleEndedIterator for FlatMap<I, U, F>
where
    I: DoubleEndedIterator,
    F: FnMut(I::Item) -> U,
    U::IntoIter: DoubleEndedIterator,
{
    fn next_back(&mut self) -> Option<U::Item> {
        self.0.next_back()
    }
}

impl<I: Clone, U: IntoIterator, F: Clone> Clone for FlatMap<I, U, F>
where
    U::IntoIter: Clone,
{
    fn clone(&self) -> Self {
        FlatMap(self.0.clone())
    }
}
