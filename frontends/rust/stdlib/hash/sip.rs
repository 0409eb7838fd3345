//! SipHash-1-3 with a zero key, whose results programs can print.

use super::Hasher;

#[derive(Clone, Debug)]
pub struct DefaultHasher {
    lanes: [u64; 4],
    /// The bytes since the last whole word, the first of them lowest.
    partial: u64,
    len: u64,
}

impl DefaultHasher {
    pub fn new() -> DefaultHasher {
        let lanes = [b"somepseu", b"dorandom", b"lygenera", b"tedbytes"];
        DefaultHasher { lanes: lanes.map(|text| u64::from_be_bytes(*text)), partial: 0, len: 0 }
    }

    fn mix(&mut self, sum: usize, other: usize, rotation: u32) {
        self.lanes[sum] = self.lanes[sum].wrapping_add(self.lanes[other]);
        self.lanes[other] = self.lanes[other].rotate_left(rotation) ^ self.lanes[sum];
    }

    fn round(&mut self) {
        self.mix(0, 1, 13);
        self.lanes[0] = self.lanes[0].rotate_left(32);
        self.mix(2, 3, 16);
        self.mix(0, 3, 21);
        self.mix(2, 1, 17);
        self.lanes[2] = self.lanes[2].rotate_left(32);
    }

    fn absorb(&mut self, word: u64) {
        self.lanes[3] ^= word;
        self.round();
        self.lanes[0] ^= word;
    }
}

impl Default for DefaultHasher {
    fn default() -> DefaultHasher {
        DefaultHasher::new()
    }
}

impl Hasher for DefaultHasher {
    fn write(&mut self, bytes: &[u8]) {
        for byte in bytes {
            self.partial |= (*byte as u64) << (self.len % 8 * 8);
            self.len += 1;
            if self.len % 8 == 0 {
                self.absorb(self.partial);
                self.partial = 0;
            }
        }
    }

    fn finish(&self) -> u64 {
        let mut state = self.clone();
        state.absorb(self.len << 56 | self.partial);
        state.lanes[2] ^= 0xff;
        for _ in 0..3 {
            state.round();
        }
        state.lanes[0] ^ state.lanes[1] ^ state.lanes[2] ^ state.lanes[3]
    }
}
