//! Iterators made from values and functions.

use crate::marker::PhantomData;

pub struct Empty<T>(PhantomData<T>);

pub fn empty<T>() -> Empty<T> {
    Empty(PhantomData)
}

impl<T> Clone for Empty<T> {
    fn clone(&self) -> Self {
        empty()
    }
}

impl<T> Iterator for Empty<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        None
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some(0))
    }
}

impl<T> DoubleEndedIterator for Empty<T> {
    fn next_back(&mut self) -> Option<T> {
        None
    }
}

impl<T> ExactSizeIterator for Empty<T> {}

/// At most one item, so it also iterates over an `Option` or a `Result`.
#[derive(Clone, Debug)]
pub struct Once<T>(pub(crate) Option<T>);

pub fn once<T>(value: T) -> Once<T> {
    Once(Some(value))
}

impl<T> Iterator for Once<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.0.take()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.is_some() as usize;
        (len, Some(len))
    }
}

impl<T> DoubleEndedIterator for Once<T> {
    fn next_back(&mut self) -> Option<T> {
        self.0.take()
    }
}

impl<T> ExactSizeIterator for Once<T> {}

#[derive(Clone)]
pub struct OnceWith<F>(Option<F>);

pub fn once_with<T, F: FnOnce() -> T>(make: F) -> OnceWith<F> {
    OnceWith(Some(make))
}

impl<T, F: FnOnce() -> T> Iterator for OnceWith<F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let make = self.0.take()?;
        Some(make())
    }
}

#[derive(Clone, Debug)]
pub struct Repeat<T> {
    element: T,
}

pub fn repeat<T: Clone>(element: T) -> Repeat<T> {
    Repeat { element }
}

impl<T: Clone> Iterator for Repeat<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        Some(self.element.clone())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}

impl<T: Clone> DoubleEndedIterator for Repeat<T> {
    fn next_back(&mut self) -> Option<T> {
        self.next()
    }
}

#[derive(Clone, Debug)]
pub struct RepeatN<T> {
    count: usize,
    element: Option<T>,
}

pub fn repeat_n<T: Clone>(element: T, count: usize) -> RepeatN<T> {
    RepeatN { count, element: (count > 0).then_some(element) }
}

impl<T: Clone> Iterator for RepeatN<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.count = self.count.checked_sub(1)?;
        if self.count == 0 { self.element.take() } else { self.element.clone() }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.count, Some(self.count))
    }
}

impl<T: Clone> DoubleEndedIterator for RepeatN<T> {
    fn next_back(&mut self) -> Option<T> {
        self.next()
    }
}

impl<T: Clone> ExactSizeIterator for RepeatN<T> {}

#[derive(Clone)]
pub struct RepeatWith<F>(F);

pub fn repeat_with<T, F: FnMut() -> T>(make: F) -> RepeatWith<F> {
    RepeatWith(make)
}

impl<T, F: FnMut() -> T> Iterator for RepeatWith<F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        Some((self.0)())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}

#[derive(Clone)]
pub struct FromFn<F>(F);

pub fn from_fn<T, F: FnMut() -> Option<T>>(next: F) -> FromFn<F> {
    FromFn(next)
}

impl<T, F: FnMut() -> Option<T>> Iterator for FromFn<F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        (self.0)()
    }
}

#[derive(Clone)]
pub struct Successors<T, F> {
    next: Option<T>,
    successor: F,
}

pub fn successors<T, F: FnMut(&T) -> Option<T>>(
    first: Option<T>,
    successor: F,
) -> Successors<T, F> {
    Successors { next: first, successor }
}

impl<T, F: FnMut(&T) -> Option<T>> Iterator for Successors<T, F> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let item = self.next.take()?;
        self.next = (self.successor)(&item);
        Some(item)
    }
}
