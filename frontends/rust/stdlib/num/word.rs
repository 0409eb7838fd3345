//! The work that is done once for all integers of up to 64 bits, and once for those of 128.

use crate::intrinsics::{digits, leading_zeros, wrapping_mul};

pub(crate) trait Word: Copy + PartialOrd {
    const WIDTH: u32;
    const ZERO: Self;

    fn ones(self) -> u32;
    /// The number of bits up to the highest that is set.
    fn bit_length(self) -> u32;
    fn with_digit(self, radix: u32, digit: u32) -> Option<Self>;
    /// The digits, in lower case.
    fn text(self, radix: u32) -> &'static str;
}

impl Word for u64 {
    const WIDTH: u32 = 64;
    const ZERO: u64 = 0;

    fn ones(self) -> u32 {
        let pairs = self - (self >> 1 & 0x5555_5555_5555_5555);
        let nibbles = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
        let bytes = (nibbles + (nibbles >> 4)) & 0x0f0f_0f0f_0f0f_0f0f;
        (wrapping_mul(bytes, 0x0101_0101_0101_0101) >> 56) as u32
    }

    fn bit_length(self) -> u32 {
        Self::WIDTH - leading_zeros(self)
    }

    fn with_digit(self, radix: u32, digit: u32) -> Option<u64> {
        self.checked_mul(radix as u64)?.checked_add(digit as u64)
    }

    fn text(self, radix: u32) -> &'static str {
        digits(self, radix)
    }
}

impl Word for u128 {
    const WIDTH: u32 = 128;
    const ZERO: u128 = 0;

    fn ones(self) -> u32 {
        ((self >> 64) as u64).ones() + (self as u64).ones()
    }

    fn bit_length(self) -> u32 {
        let high = (self >> 64) as u64;
        if high == 0 { (self as u64).bit_length() } else { Self::WIDTH - leading_zeros(high) }
    }

    fn with_digit(self, radix: u32, digit: u32) -> Option<u128> {
        self.checked_mul(radix as u128)?.checked_add(digit as u128)
    }

    fn text(self, radix: u32) -> &'static str {
        if self >> 64 == 0 {
            return digits(self as u64, radix);
        }
        let group = (radix as u128).pow(15);
        let low = digits((self % group) as u64, radix);
        let mut text = String::from((self / group).text(radix));
        text.push_str(&"0".repeat(15 - low.len()));
        text.push_str(low);
        text.leak()
    }
}
