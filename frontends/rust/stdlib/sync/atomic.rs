//! Atomic values, which with one thread are cells.

use crate::cell::Cell;
use crate::fmt::{self, Debug, Formatter};
use crate::intrinsics::{wrapping_add, wrapping_sub};
use crate::num::Integer;
use crate::ops::{BitAnd, BitOr, BitXor};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ordering {
    Relaxed,
    Release,
    Acquire,
    AcqRel,
    SeqCst,
}

pub struct Atomic<T>(Cell<T>);

pub type AtomicBool = Atomic<bool>;
pub type AtomicI8 = Atomic<i8>;
pub type AtomicI16 = Atomic<i16>;
pub type AtomicI32 = Atomic<i32>;
pub type AtomicI64 = Atomic<i64>;
pub type AtomicIsize = Atomic<isize>;
pub type AtomicU8 = Atomic<u8>;
pub type AtomicU16 = Atomic<u16>;
pub type AtomicU32 = Atomic<u32>;
pub type AtomicU64 = Atomic<u64>;
pub type AtomicUsize = Atomic<usize>;

impl<T> Atomic<T> {
    pub fn new(value: T) -> Atomic<T> {
        Atomic(Cell::new(value))
    }

    pub fn get_mut(&mut self) -> &mut T {
        self.0.get_mut()
    }

    pub fn into_inner(self) -> T {
        self.0.into_inner()
    }
}

impl<T: Copy + Ord> Atomic<T> {
    pub fn load(&self, _order: Ordering) -> T {
        self.0.get()
    }

    pub fn store(&self, value: T, _order: Ordering) {
        self.0.set(value)
    }

    pub fn swap(&self, value: T, _order: Ordering) -> T {
        self.0.replace(value)
    }

    pub fn compare_exchange(&self, old: T, new: T, set: Ordering, get: Ordering) -> Result<T, T> {
        self.fetch_update(set, get, |value| (value == old).then_some(new))
    }

    pub fn compare_exchange_weak(
        &self,
        old: T,
        new: T,
        set: Ordering,
        get: Ordering,
    ) -> Result<T, T> {
        self.compare_exchange(old, new, set, get)
    }

    pub fn fetch_update<F>(&self, _set: Ordering, _get: Ordering, mut f: F) -> Result<T, T>
    where
        F: FnMut(T) -> Option<T>,
    {
        match f(self.0.get()) {
            Some(new) => Ok(self.0.replace(new)),
            None => Err(self.0.get()),
        }
    }

    pub fn fetch_add(&self, value: T, _order: Ordering) -> T
    where
        T: Integer,
    {
        self.0.replace(wrapping_add(self.0.get(), value))
    }

    pub fn fetch_sub(&self, value: T, _order: Ordering) -> T
    where
        T: Integer,
    {
        self.0.replace(wrapping_sub(self.0.get(), value))
    }

    pub fn fetch_and(&self, value: T, _order: Ordering) -> T
    where
        T: BitAnd<Output = T>,
    {
        self.0.replace(self.0.get() & value)
    }

    pub fn fetch_or(&self, value: T, _order: Ordering) -> T
    where
        T: BitOr<Output = T>,
    {
        self.0.replace(self.0.get() | value)
    }

    pub fn fetch_xor(&self, value: T, _order: Ordering) -> T
    where
        T: BitXor<Output = T>,
    {
        self.0.replace(self.0.get() ^ value)
    }

    pub fn fetch_max(&self, value: T, _order: Ordering) -> T {
        self.0.replace(T::max(self.0.get(), value))
    }

    pub fn fetch_min(&self, value: T, _order: Ordering) -> T {
        self.0.replace(T::min(self.0.get(), value))
    }
}

wraps_a_value!(Atomic);

impl<T: Copy + Debug> Debug for Atomic<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        T::fmt(&self.0.get(), f)
    }
}
