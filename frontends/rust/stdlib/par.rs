//! Parallel arrays, which never change. This module is not part of Rust's own library.
//!
//! Operators are associative with the given neutral element, and that of `hist` is also commutative.

use crate::intrinsics::Buffer;
use crate::marker::PhantomData;

/// An array of `runtime.par`, of which only the intrinsics below know anything.
type Raw = Buffer<u8>;
type Combine<F, T> = fn(&F, &T, &T) -> T;

#[intrinsic]
fn par_length(items: Raw) -> usize;
#[intrinsic]
fn par_get<'a, T>(items: Raw, index: usize) -> &'a T;
#[intrinsic]
fn par_init<T, F>(f: &F, call: fn(&F, usize) -> T, len: usize) -> Raw;
#[intrinsic]
fn par_map<T, U, F>(f: &F, call: fn(&F, &T) -> U, items: Raw) -> Raw;
#[intrinsic]
fn par_reduce<'a, T, F>(op: &F, call: Combine<F, T>, neutral: T, items: Raw) -> &'a T;
#[intrinsic]
fn par_scan<T, F>(op: &F, call: Combine<F, T>, neutral: T, items: Raw) -> Raw;
#[intrinsic]
fn par_hist<T, F>(
    op: &F,
    call: Combine<F, T>,
    neutral: T,
    bins: usize,
    keys: Raw,
    items: Raw,
) -> Raw;

fn at_index<T, F: Fn(usize) -> T>(f: &F, index: usize) -> T {
    f(index)
}

// An operator may change its arguments, so it is given copies of the elements.

fn on_one<T: Copy, U, F: Fn(T) -> U>(f: &F, item: &T) -> U {
    f(*item)
}

fn on_two<T: Copy, F: Fn(T, T) -> T>(op: &F, left: &T, right: &T) -> T {
    op(*left, *right)
}

pub struct Par<T> {
    raw: Raw,
    element: PhantomData<T>,
}

impl<T> Clone for Par<T> {
    fn clone(&self) -> Self {
        Par { raw: self.raw, element: PhantomData }
    }
}

impl<T: Copy> Par<T> {
    fn of(raw: Raw) -> Self {
        Par { raw, element: PhantomData }
    }

    /// When several elements panic, the lowest index's panic is the one that happens.
    pub fn init<F: Fn(usize) -> T>(len: usize, f: F) -> Self {
        Par::of(par_init(&f, at_index::<T, F>, len))
    }

    pub fn from_slice(items: &[T]) -> Self {
        Par::init(items.len(), |index| items[index])
    }

    pub fn to_vec(&self) -> Vec<T> {
        (0..self.len()).map(|index| self.get(index)).collect()
    }

    pub fn len(&self) -> usize {
        par_length(self.raw)
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn get(&self, index: usize) -> T {
        let len = self.len();
        assert!(index < len, "index out of bounds: the len is {} but the index is {}", len, index);
        *par_get::<T>(self.raw, index)
    }

    pub fn map<U: Copy, F: Fn(T) -> U>(&self, f: F) -> Par<U> {
        Par::of(par_map(&f, on_one::<T, U, F>, self.raw))
    }

    pub fn reduce<F: Fn(T, T) -> T>(&self, neutral: T, op: F) -> T {
        *par_reduce::<T, F>(&op, on_two::<T, F>, neutral, self.raw)
    }

    /// Inclusive.
    pub fn scan<F: Fn(T, T) -> T>(&self, neutral: T, op: F) -> Self {
        Par::of(par_scan::<T, F>(&op, on_two::<T, F>, neutral, self.raw))
    }

    /// Keys from `bins` on are ignored.
    pub fn hist<F: Fn(T, T) -> T>(
        &self,
        keys: &Par<usize>,
        bins: usize,
        neutral: T,
        op: F,
    ) -> Self {
        assert!(keys.len() == self.len(), "a histogram needs as many keys as values");
        Par::of(par_hist::<T, F>(&op, on_two::<T, F>, neutral, bins, keys.raw, self.raw))
    }
}
