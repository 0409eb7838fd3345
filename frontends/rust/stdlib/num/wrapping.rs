//! Integers whose operators wrap around.

use crate::fmt::{self, Binary, Debug, Display, Formatter, LowerHex, Octal, UpperHex};
use crate::intrinsics::{wrapping_add, wrapping_mul, wrapping_sub};
use crate::iter::{Product, Sum};
use crate::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Rem, Shl, Shr, Sub};
use crate::ops::{AddAssign, DivAssign, MulAssign, RemAssign, SubAssign};
use crate::ops::{BitAndAssign, BitOrAssign, BitXorAssign, ShlAssign, ShrAssign};

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wrapping<T>(pub T);

/// Any integer type.
pub trait Integer:
    Copy
    + PartialEq
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    const ZERO: Self;
    const ONE: Self;

    fn quotient(a: Self, b: Self) -> Self;
    fn remainder(a: Self, b: Self) -> Self;
    fn shift_left(a: Self, count: usize) -> Self;
    fn shift_right(a: Self, count: usize) -> Self;
}

macro_rules! integers {
    ($($t:ident)*) => {$(
        impl Integer for $t {
            const ZERO: $t = 0;
            const ONE: $t = 1;

            fn quotient(a: $t, b: $t) -> $t {
                a.wrapping_div(b)
            }

            fn remainder(a: $t, b: $t) -> $t {
                a.wrapping_rem(b)
            }

            fn shift_left(a: $t, count: usize) -> $t {
                a.wrapping_shl(count as u32)
            }

            fn shift_right(a: $t, count: usize) -> $t {
                a.wrapping_shr(count as u32)
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! binary {
    ($($Trait:ident $method:ident $Assign:ident $assign:ident: $operation:expr;)*) => {$(
        impl<T: Integer> $Trait for Wrapping<T> {
            type Output = Wrapping<T>;

            fn $method(self, rhs: Wrapping<T>) -> Wrapping<T> {
                Wrapping($operation(self.0, rhs.0))
            }
        }

        impl<T: Integer> $Trait<&Wrapping<T>> for Wrapping<T> {
            type Output = Wrapping<T>;

            fn $method(self, rhs: &Wrapping<T>) -> Wrapping<T> {
                Wrapping($operation(self.0, rhs.0))
            }
        }

        impl<T: Integer> $Trait<Wrapping<T>> for &Wrapping<T> {
            type Output = Wrapping<T>;

            fn $method(self, rhs: Wrapping<T>) -> Wrapping<T> {
                Wrapping($operation(self.0, rhs.0))
            }
        }

        impl<T: Integer> $Trait<&Wrapping<T>> for &Wrapping<T> {
            type Output = Wrapping<T>;

            fn $method(self, rhs: &Wrapping<T>) -> Wrapping<T> {
                Wrapping($operation(self.0, rhs.0))
            }
        }

        impl<T: Integer> $Assign for Wrapping<T> {
            fn $assign(&mut self, rhs: Wrapping<T>) {
                self.0 = $operation(self.0, rhs.0);
            }
        }

        impl<T: Integer> $Assign<T> for Wrapping<T> {
            fn $assign(&mut self, rhs: T) {
                self.0 = $operation(self.0, rhs);
            }
        }
    )*};
}

binary! {
    Add add AddAssign add_assign: wrapping_add;
    Sub sub SubAssign sub_assign: wrapping_sub;
    Mul mul MulAssign mul_assign: wrapping_mul;
    Div div DivAssign div_assign: T::quotient;
    Rem rem RemAssign rem_assign: T::remainder;
    BitAnd bitand BitAndAssign bitand_assign: T::bitand;
    BitOr bitor BitOrAssign bitor_assign: T::bitor;
    BitXor bitxor BitXorAssign bitxor_assign: T::bitxor;
}

macro_rules! shift {
    ($($Trait:ident $method:ident $Assign:ident $assign:ident: $operation:ident;)*) => {$(
        impl<T: Integer> $Trait<usize> for Wrapping<T> {
            type Output = Wrapping<T>;

            fn $method(self, count: usize) -> Wrapping<T> {
                Wrapping(T::$operation(self.0, count))
            }
        }

        impl<T: Integer> $Assign<usize> for Wrapping<T> {
            fn $assign(&mut self, count: usize) {
                self.0 = T::$operation(self.0, count);
            }
        }
    )*};
}

shift! {
    Shl shl ShlAssign shl_assign: shift_left;
    Shr shr ShrAssign shr_assign: shift_right;
}

impl<T: Integer> Neg for Wrapping<T> {
    type Output = Wrapping<T>;

    fn neg(self) -> Wrapping<T> {
        Wrapping(wrapping_sub(T::ZERO, self.0))
    }
}

impl<T: Integer> Not for Wrapping<T> {
    type Output = Wrapping<T>;

    fn not(self) -> Wrapping<T> {
        Wrapping(!self.0)
    }
}

impl<T: Integer> Sum for Wrapping<T> {
    fn sum<I: Iterator<Item = Wrapping<T>>>(items: I) -> Wrapping<T> {
        items.fold(Wrapping(T::ZERO), |total, item| total + item)
    }
}

impl<T: Integer> Product for Wrapping<T> {
    fn product<I: Iterator<Item = Wrapping<T>>>(items: I) -> Wrapping<T> {
        items.fold(Wrapping(T::ONE), |total, item| total * item)
    }
}

macro_rules! formats {
    ($($Trait:ident)*) => {$(
        impl<T: $Trait> $Trait for Wrapping<T> {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                $Trait::fmt(&self.0, f)
            }
        }
    )*};
}

formats!(Display Debug Binary Octal LowerHex UpperHex);
