//! The traits behind operators, calls, `?` and ranges.

mod arithmetic;
mod control;
mod function;
mod range;

pub use self::arithmetic::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Rem, Shl, Shr, Sub};
pub use self::arithmetic::{AddAssign, DivAssign, MulAssign, RemAssign, SubAssign};
pub use self::arithmetic::{BitAndAssign, BitOrAssign, BitXorAssign, ShlAssign, ShrAssign};
pub use self::control::{ControlFlow, FromResidual, Try};
pub use self::function::{Fn, FnMut, FnOnce};
pub use self::range::{Bound, Range, RangeBounds, RangeFrom, RangeFull};
pub use self::range::{RangeInclusive, RangeTo, RangeToInclusive};

#[lang = "drop"]
pub trait Drop {
    fn drop(&mut self);
}

#[lang = "deref"]
pub trait Deref {
    type Target: ?Sized;

    fn deref(&self) -> &Self::Target;
}

#[lang = "deref_mut"]
pub trait DerefMut: Deref {
    fn deref_mut(&mut self) -> &mut Self::Target;
}

impl<T: ?Sized> Deref for &T {
    type Target = T;

    fn deref(&self) -> &T {
        &**self
    }
}

impl<T: ?Sized> Deref for &mut T {
    type Target = T;

    fn deref(&self) -> &T {
        &**self
    }
}

impl<T: ?Sized> DerefMut for &mut T {
    fn deref_mut(&mut self) -> &mut T {
        &mut **self
    }
}

#[lang = "index"]
pub trait Index<Idx> {
    type Output: ?Sized;

    fn index(&self, index: Idx) -> &Self::Output;
}

#[lang = "index_mut"]
pub trait IndexMut<Idx>: Index<Idx> {
    fn index_mut(&mut self, index: Idx) -> &mut Self::Output;
}
