//! The arithmetic that all integer types share.

use crate::intrinsics::{add_overflows, mul_overflows, panic, sub_overflows};
use crate::intrinsics::{wrapping_add, wrapping_mul, wrapping_sub};

macro_rules! integer {
    ($t:ident $min:expr, $max:expr) => {
        impl $t {
            pub const MIN: $t = $min;
            pub const MAX: $t = $max;

            pub fn min_value() -> $t {
                $min
            }

            pub fn max_value() -> $t {
                $max
            }

            pub fn wrapping_add(self, rhs: $t) -> $t {
                wrapping_add(self, rhs)
            }

            pub fn wrapping_sub(self, rhs: $t) -> $t {
                wrapping_sub(self, rhs)
            }

            pub fn wrapping_mul(self, rhs: $t) -> $t {
                wrapping_mul(self, rhs)
            }

            pub fn wrapping_div(self, rhs: $t) -> $t {
                if self.quotient_overflows(rhs) { self } else { self / rhs }
            }

            pub fn wrapping_rem(self, rhs: $t) -> $t {
                if self.quotient_overflows(rhs) { 0 } else { self % rhs }
            }

            pub fn wrapping_neg(self) -> $t {
                wrapping_sub(0, self)
            }

            pub fn wrapping_pow(self, exponent: u32) -> $t {
                self.overflowing_pow(exponent).0
            }

            pub fn overflowing_add(self, rhs: $t) -> ($t, bool) {
                (wrapping_add(self, rhs), add_overflows(self, rhs))
            }

            pub fn overflowing_sub(self, rhs: $t) -> ($t, bool) {
                (wrapping_sub(self, rhs), sub_overflows(self, rhs))
            }

            pub fn overflowing_mul(self, rhs: $t) -> ($t, bool) {
                (wrapping_mul(self, rhs), mul_overflows(self, rhs))
            }

            pub fn overflowing_neg(self) -> ($t, bool) {
                $t::overflowing_sub(0, self)
            }

            pub fn overflowing_pow(self, mut exponent: u32) -> ($t, bool) {
                let mut base = self;
                let mut power: $t = 1;
                let mut overflowed = false;
                loop {
                    if exponent & 1 == 1 {
                        overflowed |= mul_overflows(power, base);
                        power = wrapping_mul(power, base);
                    }
                    exponent >>= 1;
                    if exponent == 0 {
                        return (power, overflowed);
                    }
                    overflowed |= mul_overflows(base, base);
                    base = wrapping_mul(base, base);
                }
            }

            pub fn checked_add(self, rhs: $t) -> Option<$t> {
                if add_overflows(self, rhs) { None } else { Some(wrapping_add(self, rhs)) }
            }

            pub fn checked_sub(self, rhs: $t) -> Option<$t> {
                if sub_overflows(self, rhs) { None } else { Some(wrapping_sub(self, rhs)) }
            }

            pub fn checked_mul(self, rhs: $t) -> Option<$t> {
                if mul_overflows(self, rhs) { None } else { Some(wrapping_mul(self, rhs)) }
            }

            pub fn checked_div(self, rhs: $t) -> Option<$t> {
                if rhs == 0 || self.quotient_overflows(rhs) { None } else { Some(self / rhs) }
            }

            pub fn checked_rem(self, rhs: $t) -> Option<$t> {
                if rhs == 0 || self.quotient_overflows(rhs) { None } else { Some(self % rhs) }
            }

            pub fn checked_rem_euclid(self, rhs: $t) -> Option<$t> {
                self.checked_rem(rhs).map(|_| self.rem_euclid(rhs))
            }

            pub fn checked_neg(self) -> Option<$t> {
                $t::checked_sub(0, self)
            }

            pub fn checked_pow(self, exponent: u32) -> Option<$t> {
                let (power, overflowed) = self.overflowing_pow(exponent);
                if overflowed { None } else { Some(power) }
            }

            pub fn saturating_add(self, rhs: $t) -> $t {
                if add_overflows(self, rhs) { $t::limit(rhs > 0) } else { wrapping_add(self, rhs) }
            }

            pub fn saturating_sub(self, rhs: $t) -> $t {
                if sub_overflows(self, rhs) {
                    $t::limit(self >= rhs)
                } else {
                    wrapping_sub(self, rhs)
                }
            }

            pub fn saturating_mul(self, rhs: $t) -> $t {
                self.checked_mul(rhs).unwrap_or($t::limit((self > 0) == (rhs > 0)))
            }

            pub fn saturating_div(self, rhs: $t) -> $t {
                if self.quotient_overflows(rhs) { $max } else { self / rhs }
            }

            pub fn saturating_pow(self, exponent: u32) -> $t {
                self.checked_pow(exponent).unwrap_or($t::limit(self > 0 || exponent & 1 == 0))
            }

            #[track_caller]
            pub fn pow(self, exponent: u32) -> $t {
                let (power, overflowed) = self.overflowing_pow(exponent);
                if overflowed {
                    panic("attempt to multiply with overflow");
                }
                power
            }

            #[track_caller]
            pub fn ilog(self, base: $t) -> u32 {
                if base < 2 {
                    panic("base of integer logarithm must be at least 2");
                }
                self.checked_ilog(base).expect("argument of integer logarithm must be positive")
            }

            #[track_caller]
            pub fn ilog2(self) -> u32 {
                self.checked_ilog2().expect("argument of integer logarithm must be positive")
            }

            #[track_caller]
            pub fn ilog10(self) -> u32 {
                self.ilog(10)
            }

            pub fn checked_ilog(mut self, base: $t) -> Option<u32> {
                if self < 1 || base < 2 {
                    return None;
                }
                let mut log: u32 = 0;
                while self >= base {
                    self /= base;
                    log += 1;
                }
                Some(log)
            }

            pub fn checked_ilog2(self) -> Option<u32> {
                if self < 1 { None } else { Some($t::BITS - 1 - self.leading_zeros()) }
            }

            pub fn checked_ilog10(self) -> Option<u32> {
                self.checked_ilog(10)
            }

            #[track_caller]
            pub fn isqrt(self) -> $t {
                if self < 0 {
                    panic("argument of integer square root cannot be negative");
                }
                if self < 2 {
                    return self;
                }
                // Newton's steps fall toward the root from any guess above it.
                let mut root: $t = 1 << (self.ilog2() / 2 + 1);
                loop {
                    let next = (root + self / root) / 2;
                    if next >= root {
                        return root;
                    }
                    root = next;
                }
            }

            fn limit(upper: bool) -> $t {
                if upper { $max } else { $min }
            }
        }
    };
}

integer!(i8 - 0x80, 0x7f);
integer!(i16 - 0x8000, 0x7fff);
integer!(i32 - 0x8000_0000, 0x7fff_ffff);
integer!(i64 - 0x8000_0000_0000_0000, 0x7fff_ffff_ffff_ffff);
integer!(
    i128 - 0x8000_0000_0000_0000_0000_0000_0000_0000,
    0x7fff_ffff_ffff_ffff_ffff_ffff_ffff_ffff
);
integer!(isize - 0x8000_0000_0000_0000, 0x7fff_ffff_ffff_ffff);
integer!(u8 0, 0xff);
integer!(u16 0, 0xffff);
integer!(u32 0, 0xffff_ffff);
integer!(u64 0, 0xffff_ffff_ffff_ffff);
integer!(u128 0, 0xffff_ffff_ffff_ffff_ffff_ffff_ffff_ffff);
integer!(usize 0, 0xffff_ffff_ffff_ffff);
