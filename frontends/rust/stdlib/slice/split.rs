//! Cutting a slice at the elements that a predicate accepts.

use crate::iter::Rev;

impl<T> [T] {
    pub fn split<F: FnMut(&T) -> bool>(&self, separates: F) -> Split<'_, T, F> {
        Split { rest: Some(self), separates }
    }

    pub fn rsplit<F: FnMut(&T) -> bool>(&self, separates: F) -> Rev<Split<'_, T, F>> {
        self.split(separates).rev()
    }

    pub fn split_inclusive<F: FnMut(&T) -> bool>(&self, separates: F) -> SplitInclusive<'_, T, F> {
        SplitInclusive { rest: self, separates }
    }

    pub fn splitn<F: FnMut(&T) -> bool>(&self, count: usize, separates: F) -> SplitN<'_, T, F> {
        SplitN { parts: self.split(separates), count }
    }
}

pub struct Split<'a, T, F> {
    rest: Option<&'a [T]>,
    separates: F,
}

impl<'a, T, F: FnMut(&T) -> bool> Iterator for Split<'a, T, F> {
    type Item = &'a [T];

    fn next(&mut self) -> Option<&'a [T]> {
        let rest = self.rest.take()?;
        let Some(at) = rest.iter().position(&mut self.separates) else { return Some(rest) };
        self.rest = Some(&rest[at + 1..]);
        Some(&rest[..at])
    }
}

impl<'a, T, F: FnMut(&T) -> bool> DoubleEndedIterator for Split<'a, T, F> {
    fn next_back(&mut self) -> Option<&'a [T]> {
        let rest = self.rest.take()?;
        let Some(at) = rest.iter().rposition(&mut self.separates) else { return Some(rest) };
        self.rest = Some(&rest[..at]);
        Some(&rest[at + 1..])
    }
}

pub struct SplitN<'a, T, F> {
    parts: Split<'a, T, F>,
    count: usize,
}

impl<'a, T, F: FnMut(&T) -> bool> Iterator for SplitN<'a, T, F> {
    type Item = &'a [T];

    fn next(&mut self) -> Option<&'a [T]> {
        self.count = self.count.checked_sub(1)?;
        if self.count == 0 { self.parts.rest.take() } else { self.parts.next() }
    }
}

pub struct SplitInclusive<'a, T, F> {
    rest: &'a [T],
    separates: F,
}

impl<'a, T, F: FnMut(&T) -> bool> Iterator for SplitInclusive<'a, T, F> {
    type Item = &'a [T];

    fn next(&mut self) -> Option<&'a [T]> {
        let rest = self.rest;
        let last = rest.len().checked_sub(1)?;
        let (part, after) =
            rest.split_at(rest.iter().position(&mut self.separates).unwrap_or(last) + 1);
        self.rest = after;
        Some(part)
    }
}
