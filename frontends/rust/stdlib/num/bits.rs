//! Integers as rows of bits and bytes.

use super::word::Word;

macro_rules! bits {
    ($bytes:tt $unsigned:ident $word:ident: $($t:ident)*) => {$(
        impl $t {
            pub const BITS: u32 = $bytes * 8;

            pub fn count_ones(self) -> u32 {
                Word::ones(self as $unsigned as $word)
            }

            pub fn count_zeros(self) -> u32 {
                (!self).count_ones()
            }

            pub fn leading_zeros(self) -> u32 {
                $t::BITS - Word::bit_length(self as $unsigned as $word)
            }

            pub fn trailing_zeros(self) -> u32 {
                $t::BITS - (!self & self.wrapping_sub(1)).leading_zeros()
            }

            pub fn leading_ones(self) -> u32 {
                (!self).leading_zeros()
            }

            pub fn trailing_ones(self) -> u32 {
                (!self).trailing_zeros()
            }

            pub fn wrapping_shl(self, count: u32) -> $t {
                self << (count & ($t::BITS - 1))
            }

            pub fn wrapping_shr(self, count: u32) -> $t {
                self >> (count & ($t::BITS - 1))
            }

            pub fn checked_shl(self, count: u32) -> Option<$t> {
                if count < $t::BITS { Some(self << count) } else { None }
            }

            pub fn checked_shr(self, count: u32) -> Option<$t> {
                if count < $t::BITS { Some(self >> count) } else { None }
            }

            pub fn overflowing_shl(self, count: u32) -> ($t, bool) {
                (self.wrapping_shl(count), count >= $t::BITS)
            }

            pub fn overflowing_shr(self, count: u32) -> ($t, bool) {
                (self.wrapping_shr(count), count >= $t::BITS)
            }

            pub fn rotate_left(self, count: u32) -> $t {
                let bits = self as $unsigned;
                (bits.wrapping_shl(count) | bits.wrapping_shr(count.wrapping_neg())) as $t
            }

            pub fn rotate_right(self, count: u32) -> $t {
                self.rotate_left(count.wrapping_neg())
            }

            pub fn reverse_bits(self) -> $t {
                let mut reversed: $t = 0;
                for index in 0..$t::BITS {
                    reversed = reversed << 1 | self >> index & 1;
                }
                reversed
            }

            pub fn swap_bytes(self) -> $t {
                $t::from_be_bytes(self.to_le_bytes())
            }

            pub fn to_be(self) -> $t {
                self.swap_bytes()
            }

            pub fn to_le(self) -> $t {
                self
            }

            pub fn to_le_bytes(self) -> [u8; $bytes] {
                crate::array::from_fn(|index| (self >> (index * 8)) as u8)
            }

            pub fn to_be_bytes(self) -> [u8; $bytes] {
                crate::array::from_fn(|index| (self >> (($bytes - 1 - index) * 8)) as u8)
            }

            pub fn to_ne_bytes(self) -> [u8; $bytes] {
                self.to_le_bytes()
            }

            pub fn from_le_bytes(bytes: [u8; $bytes]) -> $t {
                let mut value: $t = 0;
                for index in 0..bytes.len() {
                    value |= (bytes[index] as $t) << (index * 8);
                }
                value
            }

            pub fn from_be_bytes(mut bytes: [u8; $bytes]) -> $t {
                bytes.reverse();
                $t::from_le_bytes(bytes)
            }

            pub fn from_ne_bytes(bytes: [u8; $bytes]) -> $t {
                $t::from_le_bytes(bytes)
            }
        }
    )*};
}

bits!(1 u8 u64: i8 u8);
bits!(2 u16 u64: i16 u16);
bits!(4 u32 u64: i32 u32);
bits!(8 u64 u64: i64 u64 isize usize);
bits!(16 u128 u128: i128 u128);
