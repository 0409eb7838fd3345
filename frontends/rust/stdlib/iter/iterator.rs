//! The `Iterator` trait.

use super::{Chain, Cloned, Copied, Cycle, Enumerate, Filter, FilterMap, FlatMap, Flatten, Fuse};
use super::{Inspect, Map, MapWhile, Peekable, Product, Rev, Scan, Skip, SkipWhile, StepBy, Sum};
use super::{Take, TakeWhile, Zip};
use crate::cmp::{self, Ordering};
use crate::ops::{ControlFlow, Try};

#[lang = "iterator"]
pub trait Iterator {
    type Item;

    fn next(&mut self) -> Option<Self::Item>;

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, None)
    }

    fn nth(&mut self, n: usize) -> Option<Self::Item> {
        for _ in 0..n {
            self.next()?;
        }
        self.next()
    }

    // Adaptors.

    fn by_ref(&mut self) -> &mut Self
    where
        Self: Sized,
    {
        self
    }

    fn map<B, F>(self, f: F) -> Map<Self, F>
    where
        Self: Sized,
        F: FnMut(Self::Item) -> B,
    {
        Map { iter: self, f }
    }

    fn inspect<F>(self, f: F) -> Inspect<Self, F>
    where
        Self: Sized,
        F: FnMut(&Self::Item),
    {
        Inspect { iter: self, f }
    }

    fn cloned<'a, T>(self) -> Cloned<Self>
    where
        Self: Sized + Iterator<Item = &'a T>,
        T: 'a + Clone,
    {
        Cloned { it: self }
    }

    fn copied<'a, T>(self) -> Copied<Self>
    where
        Self: Sized + Iterator<Item = &'a T>,
        T: 'a + Copy,
    {
        Copied { it: self }
    }

    fn enumerate(self) -> Enumerate<Self>
    where
        Self: Sized,
    {
        Enumerate { iter: self, count: 0 }
    }

    fn rev(self) -> Rev<Self>
    where
        Self: Sized + DoubleEndedIterator,
    {
        Rev { iter: self }
    }

    fn scan<State, B, F>(self, state: State, f: F) -> Scan<Self, State, F>
    where
        Self: Sized,
        F: FnMut(&mut State, Self::Item) -> Option<B>,
    {
        Scan { iter: self, f, state }
    }

    fn peekable(self) -> Peekable<Self>
    where
        Self: Sized,
    {
        Peekable { iter: self, peeked: None }
    }

    fn filter<P>(self, predicate: P) -> Filter<Self, P>
    where
        Self: Sized,
        P: FnMut(&Self::Item) -> bool,
    {
        Filter { iter: self, predicate }
    }

    fn filter_map<B, F>(self, f: F) -> FilterMap<Self, F>
    where
        Self: Sized,
        F: FnMut(Self::Item) -> Option<B>,
    {
        FilterMap { iter: self, f }
    }

    fn skip(self, n: usize) -> Skip<Self>
    where
        Self: Sized,
    {
        Skip { iter: self, n }
    }

    fn take(self, n: usize) -> Take<Self>
    where
        Self: Sized,
    {
        Take { iter: self, n }
    }

    fn skip_while<P>(self, predicate: P) -> SkipWhile<Self, P>
    where
        Self: Sized,
        P: FnMut(&Self::Item) -> bool,
    {
        SkipWhile { iter: self, predicate, skipping: true }
    }

    fn take_while<P>(self, predicate: P) -> TakeWhile<Self, P>
    where
        Self: Sized,
        P: FnMut(&Self::Item) -> bool,
    {
        TakeWhile { iter: self, predicate, taking: true }
    }

    fn map_while<B, F>(self, f: F) -> MapWhile<Self, F>
    where
        Self: Sized,
        F: FnMut(Self::Item) -> Option<B>,
    {
        MapWhile { iter: self, f }
    }

    #[track_caller]
    fn step_by(self, step: usize) -> StepBy<Self>
    where
        Self: Sized,
    {
        assert!(step != 0);
        StepBy { iter: self, gap: step - 1, pending: 0 }
    }

    fn fuse(self) -> Fuse<Self>
    where
        Self: Sized,
    {
        Fuse { iter: Some(self) }
    }

    fn chain<U>(self, other: U) -> Chain<Self, U::IntoIter>
    where
        Self: Sized,
        U: IntoIterator<Item = Self::Item>,
    {
        Chain { a: Some(self), b: Some(other.into_iter()) }
    }

    fn zip<U>(self, other: U) -> Zip<Self, U::IntoIter>
    where
        Self: Sized,
        U: IntoIterator,
    {
        Zip { a: self, b: other.into_iter() }
    }

    fn cycle(self) -> Cycle<Self>
    where
        Self: Sized + Clone,
    {
        Cycle { orig: self.clone(), iter: self }
    }

    fn flatten(self) -> Flatten<Self>
    where
        Self: Sized,
        Self::Item: IntoIterator,
    {
        Flatten::new(self)
    }

    fn flat_map<U, F>(self, f: F) -> FlatMap<Self, U, F>
    where
        Self: Sized,
        U: IntoIterator,
        F: FnMut(Self::Item) -> U,
    {
        FlatMap::new(self, f)
    }

    // Folds.

    fn fold<B, F>(mut self, initial: B, mut f: F) -> B
    where
        Self: Sized,
        F: FnMut(B, Self::Item) -> B,
    {
        let mut total = initial;
        while let Some(item) = self.next() {
            total = f(total, item);
        }
        total
    }

    fn try_fold<B, F, R>(&mut self, initial: B, mut f: F) -> R
    where
        Self: Sized,
        F: FnMut(B, Self::Item) -> R,
        R: Try<Output = B>,
    {
        let mut total = initial;
        while let Some(item) = self.next() {
            match R::branch(f(total, item)) {
                ControlFlow::Continue(next) => total = next,
                ControlFlow::Break(residual) => return R::from_residual(residual),
            }
        }
        R::from_output(total)
    }

    fn reduce<F>(mut self, f: F) -> Option<Self::Item>
    where
        Self: Sized,
        F: FnMut(Self::Item, Self::Item) -> Self::Item,
    {
        let first = self.next()?;
        Some(self.fold(first, f))
    }

    fn for_each<F>(mut self, mut f: F)
    where
        Self: Sized,
        F: FnMut(Self::Item),
    {
        while let Some(item) = self.next() {
            f(item);
        }
    }

    fn try_for_each<F, R>(&mut self, mut f: F) -> R
    where
        Self: Sized,
        F: FnMut(Self::Item) -> R,
        R: Try<Output = ()>,
    {
        self.try_fold((), |_, item| f(item))
    }

    fn count(self) -> usize
    where
        Self: Sized,
    {
        self.fold(0, |count: usize, _| count + 1)
    }

    fn last(self) -> Option<Self::Item>
    where
        Self: Sized,
    {
        self.fold(None, |_, item| Some(item))
    }

    #[track_caller]
    fn sum<S>(self) -> S
    where
        Self: Sized,
        S: Sum<Self::Item>,
    {
        S::sum(self)
    }

    #[track_caller]
    fn product<P>(self) -> P
    where
        Self: Sized,
        P: Product<Self::Item>,
    {
        P::product(self)
    }

    fn collect<B: FromIterator<Self::Item>>(self) -> B
    where
        Self: Sized,
    {
        B::from_iter(self)
    }

    fn partition<B, F>(mut self, mut predicate: F) -> (B, B)
    where
        Self: Sized,
        B: Default + Extend<Self::Item>,
        F: FnMut(&Self::Item) -> bool,
    {
        let (mut accepted, mut refused) = (B::default(), B::default());
        while let Some(item) = self.next() {
            if predicate(&item) {
                accepted.extend(Some(item));
            } else {
                refused.extend(Some(item));
            }
        }
        (accepted, refused)
    }

    fn unzip<A, B, FromA, FromB>(self) -> (FromA, FromB)
    where
        Self: Sized + Iterator<Item = (A, B)>,
        FromA: Default + Extend<A>,
        FromB: Default + Extend<B>,
    {
        let mut both = (FromA::default(), FromB::default());
        <(FromA, FromB) as Extend<(A, B)>>::extend(&mut both, self);
        both
    }

    // Searches.

    fn all<F>(&mut self, mut f: F) -> bool
    where
        Self: Sized,
        F: FnMut(Self::Item) -> bool,
    {
        while let Some(item) = self.next() {
            if !f(item) {
                return false;
            }
        }
        true
    }

    fn any<F>(&mut self, mut f: F) -> bool
    where
        Self: Sized,
        F: FnMut(Self::Item) -> bool,
    {
        while let Some(item) = self.next() {
            if f(item) {
                return true;
            }
        }
        false
    }

    fn find<P>(&mut self, mut predicate: P) -> Option<Self::Item>
    where
        Self: Sized,
        P: FnMut(&Self::Item) -> bool,
    {
        while let Some(item) = self.next() {
            if predicate(&item) {
                return Some(item);
            }
        }
        None
    }

    fn find_map<B, F>(&mut self, mut f: F) -> Option<B>
    where
        Self: Sized,
        F: FnMut(Self::Item) -> Option<B>,
    {
        while let Some(item) = self.next() {
            if let Some(found) = f(item) {
                return Some(found);
            }
        }
        None
    }

    fn position<P>(&mut self, mut predicate: P) -> Option<usize>
    where
        Self: Sized,
        P: FnMut(Self::Item) -> bool,
    {
        let mut index: usize = 0;
        while let Some(item) = self.next() {
            if predicate(item) {
                return Some(index);
            }
            index += 1;
        }
        None
    }

    fn rposition<P>(&mut self, mut predicate: P) -> Option<usize>
    where
        Self: Sized + ExactSizeIterator + DoubleEndedIterator,
        P: FnMut(Self::Item) -> bool,
    {
        while let Some(item) = self.next_back() {
            if predicate(item) {
                return Some(self.len());
            }
        }
        None
    }

    // Extremes. Of equal items, the first is the least and the last is the greatest.

    fn min(self) -> Option<Self::Item>
    where
        Self: Sized,
        Self::Item: Ord,
    {
        self.min_by(|a, b| Ord::cmp(a, b))
    }

    fn max(self) -> Option<Self::Item>
    where
        Self: Sized,
        Self::Item: Ord,
    {
        self.max_by(|a, b| Ord::cmp(a, b))
    }

    fn min_by<F>(self, mut compare: F) -> Option<Self::Item>
    where
        Self: Sized,
        F: FnMut(&Self::Item, &Self::Item) -> Ordering,
    {
        self.reduce(|a, b| cmp::min_by(a, b, &mut compare))
    }

    fn max_by<F>(self, mut compare: F) -> Option<Self::Item>
    where
        Self: Sized,
        F: FnMut(&Self::Item, &Self::Item) -> Ordering,
    {
        self.reduce(|a, b| cmp::max_by(a, b, &mut compare))
    }

    fn min_by_key<B: Ord, F>(self, mut key: F) -> Option<Self::Item>
    where
        Self: Sized,
        F: FnMut(&Self::Item) -> B,
    {
        let keyed = self.map(|item| (key(&item), item));
        Some(keyed.min_by(|a, b| B::cmp(&a.0, &b.0))?.1)
    }

    fn max_by_key<B: Ord, F>(self, mut key: F) -> Option<Self::Item>
    where
        Self: Sized,
        F: FnMut(&Self::Item) -> B,
    {
        let keyed = self.map(|item| (key(&item), item));
        Some(keyed.max_by(|a, b| B::cmp(&a.0, &b.0))?.1)
    }

    // Comparisons, as in a dictionary.

    fn cmp<I>(self, other: I) -> Ordering
    where
        Self: Sized,
        I: IntoIterator<Item = Self::Item>,
        Self::Item: Ord,
    {
        compare(self, other.into_iter(), |a, b| Some(Ord::cmp(&a, &b))).unwrap()
    }

    fn partial_cmp<I>(self, other: I) -> Option<Ordering>
    where
        Self: Sized,
        I: IntoIterator,
        Self::Item: PartialOrd<I::Item>,
    {
        compare(self, other.into_iter(), |a, b| PartialOrd::partial_cmp(&a, &b))
    }

    fn eq<I>(self, other: I) -> bool
    where
        Self: Sized,
        I: IntoIterator,
        Self::Item: PartialEq<I::Item>,
    {
        let order = compare(self, other.into_iter(), |a, b| (a == b).then_some(Ordering::Equal));
        matches!(order, Some(Ordering::Equal))
    }

    fn ne<I>(self, other: I) -> bool
    where
        Self: Sized,
        I: IntoIterator,
        Self::Item: PartialEq<I::Item>,
    {
        !Iterator::eq(self, other)
    }

    fn lt<I>(self, other: I) -> bool
    where
        Self: Sized,
        I: IntoIterator,
        Self::Item: PartialOrd<I::Item>,
    {
        Iterator::partial_cmp(self, other).is_some_and(Ordering::is_lt)
    }

    fn le<I>(self, other: I) -> bool
    where
        Self: Sized,
        I: IntoIterator,
        Self::Item: PartialOrd<I::Item>,
    {
        Iterator::partial_cmp(self, other).is_some_and(Ordering::is_le)
    }

    fn gt<I>(self, other: I) -> bool
    where
        Self: Sized,
        I: IntoIterator,
        Self::Item: PartialOrd<I::Item>,
    {
        Iterator::partial_cmp(self, other).is_some_and(Ordering::is_gt)
    }

    fn ge<I>(self, other: I) -> bool
    where
        Self: Sized,
        I: IntoIterator,
        Self::Item: PartialOrd<I::Item>,
    {
        Iterator::partial_cmp(self, other).is_some_and(Ordering::is_ge)
    }

    fn is_sorted(self) -> bool
    where
        Self: Sized,
        Self::Item: PartialOrd,
    {
        self.is_sorted_by(|a, b| *a <= *b)
    }

    fn is_sorted_by<F>(mut self, mut in_order: F) -> bool
    where
        Self: Sized,
        F: FnMut(&Self::Item, &Self::Item) -> bool,
    {
        let Some(mut previous) = self.next() else { return true };
        while let Some(item) = self.next() {
            if !in_order(&previous, &item) {
                return false;
            }
            previous = item;
        }
        true
    }
}

/// The order of the first two items that differ, or else of the lengths.
fn compare<A: Iterator, B: Iterator, F>(mut left: A, mut right: B, mut order: F) -> Option<Ordering>
where
    F: FnMut(A::Item, B::Item) -> Option<Ordering>,
{
    loop {
        match (left.next(), right.next()) {
            (Some(a), Some(b)) => match order(a, b) {
                Some(Ordering::Equal) => {}
                decided => return decided,
            },
            (Some(_), None) => return Some(Ordering::Greater),
            (None, Some(_)) => return Some(Ordering::Less),
            (None, None) => return Some(Ordering::Equal),
        }
    }
}
