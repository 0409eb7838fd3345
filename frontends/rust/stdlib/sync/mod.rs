//! The types that threads share, with the meaning that they have when there is only one.

pub mod atomic;
mod lock;

pub use self::lock::{LockResult, Mutex, MutexGuard, PoisonError, TryLockError, TryLockResult};
pub use self::lock::{RwLock, RwLockReadGuard, RwLockWriteGuard};
pub use crate::cell::{LazyCell as LazyLock, OnceCell as OnceLock};

use crate::intrinsics::{Pointer, pointer_get_mut, pointer_new};
use crate::rc::Counts;

#[lang = "arc"]
pub struct Arc<T: ?Sized> {
    counts: Counts,
    value: Pointer<T>,
}

#[lang = "arc_weak"]
pub struct Weak<T: ?Sized> {
    counts: Counts,
    value: Pointer<Pointer<T>>,
}

shared!(Arc);
