//! Handles: slots in the program's memory that its collector treats as roots.
//!
//! A handle can be dropped anywhere, even while the program runs, so dropping it only puts its slot
//! on a queue. The queue is emptied before anything that could collect.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::write;
use crate::layout::{PAGE_BYTES, RUN_FILLED, RUN_HEADER};

/// Keeps an object of a running program alive, and follows it as it moves. It means nothing to any
/// other program.
#[derive(Clone, Debug)]
pub struct Handle(Rc<Slot>);

#[derive(Debug)]
struct Slot {
    address: u32,
    released: Rc<RefCell<Vec<u32>>>,
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.released.borrow_mut().push(self.address);
    }
}

impl Handle {
    pub(super) fn address(&self) -> u32 {
        self.0.address
    }
}

/// The pages of slots.
#[derive(Default)]
pub(super) struct Roots {
    /// Slots that no handle has, but that still hold their words.
    released: Rc<RefCell<Vec<u32>>>,
    /// Slots that hold zero.
    free: Vec<u32>,
    /// How many slots of each page are not free. The collector skips a page with none.
    taken: FxHashMap<u32, u32>,
}

impl Roots {
    /// A handle for a word, unless another page is needed.
    pub(super) fn hold(&mut self, memory: &mut [u8], word: i64) -> Option<Handle> {
        let reused = self.released.borrow_mut().pop();
        let address = reused.or_else(|| {
            let address = self.free.pop()?;
            self.count(memory, address, 1);
            Some(address)
        })?;
        write(memory, address, word.to_le_bytes());
        Some(Handle(Rc::new(Slot { address, released: self.released.clone() })))
    }

    pub(super) fn add_page(&mut self, memory: &mut [u8], page: u32) {
        let slots = page + RUN_HEADER..page + PAGE_BYTES;
        memory[slots.start as usize..slots.end as usize].fill(0);
        self.free.extend(slots.step_by(8).rev());
    }

    /// Lets go of the objects whose handles have been dropped.
    pub(super) fn release(&mut self, memory: &mut [u8]) {
        while let Some(address) = { self.released.borrow_mut().pop() } {
            write(memory, address, [0; 8]);
            self.count(memory, address, -1);
            self.free.push(address);
        }
    }

    fn count(&mut self, memory: &mut [u8], address: u32, change: i32) {
        let page = address & !(PAGE_BYTES - 1);
        let taken = self.taken.entry(page).or_default();
        *taken = taken.wrapping_add_signed(change);
        let end = page + if *taken == 0 { RUN_HEADER } else { PAGE_BYTES };
        write(memory, page + RUN_FILLED, end.to_le_bytes());
    }
}
