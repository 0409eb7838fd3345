//! The only thread: its pauses, and its thread-local values.

use crate::cell::{Cell, LazyCell, RefCell};
use crate::time::{Duration, Instant};

/// The host cannot be asked to wait, so this watches the clock.
pub fn sleep(span: Duration) {
    crate::intrinsics::flush();
    let start = Instant::now();
    while start.elapsed() < span {}
}

pub struct LocalKey<T>(LazyCell<T>);

impl<T> Sync for LocalKey<T> {}

impl<T> LocalKey<T> {
    pub fn new(initial: fn() -> T) -> LocalKey<T> {
        LocalKey(LazyCell::new(initial))
    }

    pub fn with<F: FnOnce(&T) -> R, R>(&self, f: F) -> R {
        f(LazyCell::force(&self.0))
    }
}

impl<T> LocalKey<Cell<T>> {
    pub fn get(&self) -> T
    where
        T: Copy,
    {
        self.0.get()
    }

    pub fn set(&self, value: T) {
        self.0.set(value)
    }

    pub fn replace(&self, value: T) -> T {
        self.0.replace(value)
    }

    pub fn take(&self) -> T
    where
        T: Default,
    {
        self.replace(T::default())
    }
}

impl<T> LocalKey<RefCell<T>> {
    pub fn with_borrow<F: FnOnce(&T) -> R, R>(&self, f: F) -> R {
        f(&*self.0.borrow())
    }

    pub fn with_borrow_mut<F: FnOnce(&mut T) -> R, R>(&self, f: F) -> R {
        f(&mut *self.0.borrow_mut())
    }

    pub fn set(&self, value: T) {
        self.replace(value);
    }

    pub fn replace(&self, value: T) -> T {
        self.0.replace(value)
    }

    pub fn take(&self) -> T
    where
        T: Default,
    {
        self.replace(T::default())
    }
}
