//! The methods in which signed and unsigned integers differ.

use crate::intrinsics::{wrapping_add, wrapping_sub};

macro_rules! signed_and_unsigned {
    ($($s:ident $u:ident),*) => {$(
        impl $s {
            #[track_caller]
            pub fn abs(self) -> $s {
                if self < 0 { -self } else { self }
            }

            pub fn checked_abs(self) -> Option<$s> {
                if self < 0 { self.checked_neg() } else { Some(self) }
            }

            pub fn wrapping_abs(self) -> $s {
                if self < 0 { self.wrapping_neg() } else { self }
            }

            pub fn saturating_abs(self) -> $s {
                self.checked_abs().unwrap_or($s::MAX)
            }

            pub fn saturating_neg(self) -> $s {
                $s::saturating_sub(0, self)
            }

            pub fn unsigned_abs(self) -> $u {
                self.wrapping_abs() as $u
            }

            pub fn abs_diff(self, other: $s) -> $u {
                wrapping_sub(Ord::max(self, other), Ord::min(self, other)) as $u
            }

            pub fn signum(self) -> $s {
                (self > 0) as $s - (self < 0) as $s
            }

            pub fn is_positive(self) -> bool {
                self > 0
            }

            pub fn is_negative(self) -> bool {
                self < 0
            }

            #[track_caller]
            pub fn div_euclid(self, rhs: $s) -> $s {
                let quotient = self / rhs;
                if self % rhs < 0 { quotient - rhs.signum() } else { quotient }
            }

            #[track_caller]
            pub fn rem_euclid(self, rhs: $s) -> $s {
                let remainder = self % rhs;
                if remainder < 0 { wrapping_add(remainder, rhs.wrapping_abs()) } else { remainder }
            }

            pub fn midpoint(self, other: $s) -> $s {
                let floor = (self & other) + ((self ^ other) >> 1);
                if floor < 0 { floor + ((self ^ other) & 1) } else { floor }
            }

            pub fn cast_unsigned(self) -> $u {
                self as $u
            }

            pub(super) fn quotient_overflows(self, rhs: $s) -> bool {
                self == $s::MIN && rhs == -1
            }
        }

        impl $u {
            pub fn abs_diff(self, other: $u) -> $u {
                if self < other { other - self } else { self - other }
            }

            #[track_caller]
            pub fn div_euclid(self, rhs: $u) -> $u {
                self / rhs
            }

            #[track_caller]
            pub fn rem_euclid(self, rhs: $u) -> $u {
                self % rhs
            }

            #[track_caller]
            pub fn div_ceil(self, rhs: $u) -> $u {
                self / rhs + (self % rhs > 0) as $u
            }

            #[track_caller]
            pub fn next_multiple_of(self, rhs: $u) -> $u {
                self.div_ceil(rhs) * rhs
            }

            pub fn is_multiple_of(self, rhs: $u) -> bool {
                if rhs == 0 { self == 0 } else { self % rhs == 0 }
            }

            pub fn midpoint(self, other: $u) -> $u {
                (self & other) + ((self ^ other) >> 1)
            }

            pub fn is_power_of_two(self) -> bool {
                self != 0 && self & (self - 1) == 0
            }

            #[track_caller]
            pub fn next_power_of_two(self) -> $u {
                self.checked_next_power_of_two().expect("attempt to add with overflow")
            }

            pub fn checked_next_power_of_two(self) -> Option<$u> {
                if self <= 1 { Some(1) } else { $u::checked_shl(1, (self - 1).ilog2() + 1) }
            }

            pub fn wrapping_add_signed(self, rhs: $s) -> $u {
                wrapping_add(self, rhs as $u)
            }

            pub fn checked_add_signed(self, rhs: $s) -> Option<$u> {
                let sum = self.wrapping_add_signed(rhs);
                if (sum < self) == (rhs < 0) { Some(sum) } else { None }
            }

            pub fn saturating_add_signed(self, rhs: $s) -> $u {
                self.checked_add_signed(rhs).unwrap_or(if rhs < 0 { 0 } else { $u::MAX })
            }

            pub fn cast_signed(self) -> $s {
                self as $s
            }

            pub(super) fn quotient_overflows(self, _rhs: $u) -> bool {
                false
            }
        }
    )*};
}

signed_and_unsigned!(i8 u8, i16 u16, i32 u32, i64 u64, i128 u128, isize usize);
