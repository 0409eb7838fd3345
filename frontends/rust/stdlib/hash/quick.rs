//! The hasher that tables use unless told otherwise: one multiplication for each word.
//!
//! No program may rely on these hashes, so they are chosen for speed and never vary.

use super::{BuildHasher, Hasher};
use crate::intrinsics::wrapping_mul;

#[derive(Clone, Debug, Default)]
pub struct RandomState(());

impl RandomState {
    pub fn new() -> RandomState {
        RandomState(())
    }
}

impl BuildHasher for RandomState {
    type Hasher = QuickHasher;

    fn build_hasher(&self) -> QuickHasher {
        QuickHasher { state: 0 }
    }
}

#[derive(Clone)]
pub struct QuickHasher {
    state: u64,
}

impl Hasher for QuickHasher {
    fn finish(&self) -> u64 {
        self.state
    }

    fn write(&mut self, bytes: &[u8]) {
        for byte in bytes {
            self.write_u8(*byte);
        }
    }

    fn write_u8(&mut self, value: u8) {
        self.write_u64(value as u64)
    }

    fn write_u16(&mut self, value: u16) {
        self.write_u64(value as u64)
    }

    fn write_u32(&mut self, value: u32) {
        self.write_u64(value as u64)
    }

    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64)
    }

    fn write_u64(&mut self, value: u64) {
        let product = wrapping_mul(self.state ^ value, 0x9e37_79b9_7f4a_7c15);
        self.state = product ^ product >> 29;
    }
}
