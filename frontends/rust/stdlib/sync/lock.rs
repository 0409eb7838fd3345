//! Locks. Waiting for one could never end, so it panics instead. None is ever poisoned.

use crate::cell::{Ref, RefCell, RefMut};
use crate::fmt::{self, Debug, Display, Formatter};

const DEADLOCK: &str = "deadlock: the only thread already holds this lock";

pub type MutexGuard<'a, T> = RefMut<'a, T>;
pub type RwLockReadGuard<'a, T> = Ref<'a, T>;
pub type RwLockWriteGuard<'a, T> = RefMut<'a, T>;
pub type LockResult<T> = Result<T, PoisonError<T>>;
pub type TryLockResult<T> = Result<T, TryLockError<T>>;

#[lang = "mutex"]
pub struct Mutex<T: ?Sized>(RefCell<T>);

#[lang = "rw_lock"]
pub struct RwLock<T: ?Sized>(RefCell<T>);

macro_rules! lock {
    ($Lock:ident $lock:ident $try_lock:ident) => {
        impl<T> $Lock<T> {
            pub fn new(value: T) -> $Lock<T> {
                $Lock(RefCell::new(value))
            }

            pub fn into_inner(self) -> LockResult<T> {
                Ok(self.0.into_inner())
            }
        }

        impl<T: ?Sized> $Lock<T> {
            #[track_caller]
            pub fn $lock(&self) -> LockResult<RefMut<'_, T>> {
                Ok(self.0.try_borrow_mut().ok().expect(DEADLOCK))
            }

            pub fn $try_lock(&self) -> TryLockResult<RefMut<'_, T>> {
                self.0.try_borrow_mut().map_err(|_| TryLockError::WouldBlock)
            }

            pub fn get_mut(&mut self) -> LockResult<&mut T> {
                Ok(self.0.get_mut())
            }
        }

        wraps_a_value!($Lock);
    };
}

lock!(Mutex lock try_lock);
lock!(RwLock write try_write);

impl<T: ?Sized> RwLock<T> {
    #[track_caller]
    pub fn read(&self) -> LockResult<Ref<'_, T>> {
        Ok(self.0.try_borrow().ok().expect(DEADLOCK))
    }

    pub fn try_read(&self) -> TryLockResult<Ref<'_, T>> {
        self.0.try_borrow().map_err(|_| TryLockError::WouldBlock)
    }
}

impl<T: ?Sized + Debug> Debug for Mutex<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Mutex");
        match self.try_lock() {
            Ok(value) => fields.field("data", &value),
            Err(_) => fields.field("data", &"<locked>"),
        };
        fields.field("poisoned", &false).finish_non_exhaustive()
    }
}

impl<T: ?Sized + Debug> Debug for RwLock<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("RwLock");
        match self.try_read() {
            Ok(value) => fields.field("data", &value),
            Err(_) => fields.field("data", &format_args!("<locked>")),
        };
        fields.field("poisoned", &false).finish_non_exhaustive()
    }
}

pub struct PoisonError<T>(T);

impl<T> PoisonError<T> {
    pub fn into_inner(self) -> T {
        self.0
    }
}

impl<T> Debug for PoisonError<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("PoisonError").finish_non_exhaustive()
    }
}

impl<T> Display for PoisonError<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad("poisoned lock: another task failed inside")
    }
}

impl<T> crate::error::Error for PoisonError<T> {}

pub enum TryLockError<T> {
    Poisoned(PoisonError<T>),
    WouldBlock,
}

impl<T> Debug for TryLockError<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            TryLockError::Poisoned(_) => Debug::fmt("Poisoned(..)", f),
            TryLockError::WouldBlock => Debug::fmt("WouldBlock", f),
        }
    }
}
