//! Stopping a running program from another thread.
//!
//! Compiled code polls a byte of its own memory as it enters a function or goes round a loop. The
//! run-time system never does, so the heap is whole wherever the program stops.

use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU8, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crate::layout::POLL_BYTES;

/// A switch that stops every [`Embedding`](super::Embedding) that was made with it.
#[derive(Clone, Default)]
pub struct Interrupter(Arc<Switch>);

#[derive(Default)]
struct Switch {
    is_set: AtomicBool,
    /// The bytes that each program polls. The lock keeps their memory from being freed.
    polls: Mutex<Vec<AtomicPtr<u8>>>,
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
        self.with_polls(|attached| attached.push(polls.into()));
        self.set(self.is_set());
    }

    pub(super) fn detach(&self, polls: *mut u8) {
        self.with_polls(|attached| attached.retain_mut(|it| *it.get_mut() != polls));
    }

    fn set(&self, value: bool) {
        self.with_polls(|attached| {
            self.0.is_set.store(value, Ordering::SeqCst);
            for polls in attached {
                for offset in 0..POLL_BYTES as usize {
                    // SAFETY: the bytes are attached, and the program only ever reads them.
                    let byte = unsafe { AtomicU8::from_ptr(polls.get_mut().add(offset)) };
                    byte.store(value.into(), Ordering::SeqCst);
                }
            }
        });
    }

    fn with_polls(&self, work: impl FnOnce(&mut Vec<AtomicPtr<u8>>)) {
        work(&mut self.0.polls.lock().unwrap_or_else(PoisonError::into_inner));
    }
}
