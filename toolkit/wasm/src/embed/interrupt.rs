//! Stopping a running program from another thread.
//!
//! Compiled code polls a byte of its own memory as it enters a function or goes round a loop. The
//! run-time system never does, so the heap is whole wherever the program stops.

use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU8, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crate::layout::POLL_BYTES;

/// A switch that stops whichever [`Embedding`](super::Embedding) was last made with it.
#[derive(Clone, Default)]
pub struct Interrupter(Arc<Switch>);

#[derive(Default)]
struct Switch {
    is_set: AtomicBool,
    /// The bytes that are polled, or null. The lock keeps their memory from being freed.
    polls: Mutex<AtomicPtr<u8>>,
}

impl Interrupter {
    /// Stops what is running, and whatever starts before the next [`clear`](Self::clear).
    pub fn interrupt(&self) {
        self.set(true);
    }

    /// Lets programs run again.
    pub fn clear(&self) {
        self.set(false);
    }

    /// Whether programs are being stopped.
    pub fn is_set(&self) -> bool {
        self.0.is_set.load(Ordering::Relaxed)
    }

    /// # Safety
    ///
    /// The [`POLL_BYTES`] bytes at `polls` must stay where they are until they are detached.
    pub(super) unsafe fn attach(&self, polls: *mut u8) {
        self.with_polls(|attached| *attached = polls);
        self.set(self.is_set());
    }

    pub(super) fn detach(&self, polls: *mut u8) {
        self.with_polls(|attached| {
            if *attached == polls {
                *attached = std::ptr::null_mut();
            }
        });
    }

    fn set(&self, value: bool) {
        self.with_polls(|&mut polls| {
            self.0.is_set.store(value, Ordering::SeqCst);
            for offset in (0..POLL_BYTES as usize).filter(|_| !polls.is_null()) {
                // SAFETY: the bytes are attached, and the program only ever reads them.
                unsafe { AtomicU8::from_ptr(polls.add(offset)) }
                    .store(value.into(), Ordering::SeqCst);
            }
        });
    }

    fn with_polls(&self, work: impl FnOnce(&mut *mut u8)) {
        work(self.0.polls.lock().unwrap_or_else(PoisonError::into_inner).get_mut());
    }
}
