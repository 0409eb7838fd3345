//! The methods of the numeric types, and the types that go with them.

mod bits;
mod convert;
mod float;
mod integer;
pub(crate) mod limits;
mod non_zero;
mod parse;
mod sign;
pub(crate) mod word;
mod wrapping;

pub use self::convert::TryFromIntError;
pub use self::float::FpCategory;
pub use self::non_zero::{NonZero, NonZeroI32, NonZeroI64, NonZeroU8, NonZeroU16};
pub use self::non_zero::{NonZeroU32, NonZeroU64, NonZeroUsize};
pub use self::parse::{IntErrorKind, ParseFloatError, ParseIntError};
pub use self::wrapping::{Integer, Wrapping};
