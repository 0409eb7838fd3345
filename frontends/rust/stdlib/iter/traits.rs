//! The traits around `Iterator`.

use crate::ops::{ControlFlow, Try};

#[lang = "into_iterator"]
pub trait IntoIterator {
    type Item;
    type IntoIter: Iterator<Item = Self::Item>;

    fn into_iter(self) -> Self::IntoIter;
}

impl<I: Iterator> IntoIterator for I {
    type Item = I::Item;
    type IntoIter = I;

    fn into_iter(self) -> I {
        self
    }
}

pub trait FromIterator<A>: Sized {
    fn from_iter<I: IntoIterator<Item = A>>(items: I) -> Self;
}

pub trait Extend<A> {
    fn extend<I: IntoIterator<Item = A>>(&mut self, items: I);
}

pub trait FusedIterator: Iterator {}

pub trait ExactSizeIterator: Iterator {
    fn len(&self) -> usize {
        self.size_hint().0
    }
}

pub trait DoubleEndedIterator: Iterator {
    fn next_back(&mut self) -> Option<Self::Item>;

    fn nth_back(&mut self, n: usize) -> Option<Self::Item> {
        for _ in 0..n {
            self.next_back()?;
        }
        self.next_back()
    }

    fn rfold<B, F>(mut self, initial: B, mut f: F) -> B
    where
        Self: Sized,
        F: FnMut(B, Self::Item) -> B,
    {
        let mut total = initial;
        while let Some(item) = self.next_back() {
            total = f(total, item);
        }
        total
    }

    fn try_rfold<B, F, R>(&mut self, initial: B, mut f: F) -> R
    where
        Self: Sized,
        F: FnMut(B, Self::Item) -> R,
        R: Try<Output = B>,
    {
        let mut total = initial;
        while let Some(item) = self.next_back() {
            match R::branch(f(total, item)) {
                ControlFlow::Continue(next) => total = next,
                ControlFlow::Break(residual) => return R::from_residual(residual),
            }
        }
        R::from_output(total)
    }

    fn rfind<P>(&mut self, mut predicate: P) -> Option<Self::Item>
    where
        Self: Sized,
        P: FnMut(&Self::Item) -> bool,
    {
        while let Some(item) = self.next_back() {
            if predicate(&item) {
                return Some(item);
            }
        }
        None
    }
}

macro_rules! through_pointer {
    ($($pointer:ty),*) => {$(
        impl<I: Iterator + ?Sized> Iterator for $pointer {
            type Item = I::Item;

            fn next(&mut self) -> Option<I::Item> {
                I::next(&mut **self)
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                I::size_hint(&**self)
            }

            fn nth(&mut self, n: usize) -> Option<I::Item> {
                I::nth(&mut **self, n)
            }
        }

        impl<I: DoubleEndedIterator + ?Sized> DoubleEndedIterator for $pointer {
            fn next_back(&mut self) -> Option<I::Item> {
                I::next_back(&mut **self)
            }
        }

        impl<I: ExactSizeIterator + ?Sized> ExactSizeIterator for $pointer {}
    )*};
}

through_pointer!(&mut I, Box<I>);
