//! Conversions between the numeric types.

use crate::fmt::{self, Display, Formatter};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TryFromIntError(());

impl Display for TryFromIntError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad("out of range integral type conversion attempted")
    }
}

macro_rules! convert {
    ($from:ident always [$($wider:ident)*] sometimes [$($other:ident)*]) => {
        $(impl From<$from> for $wider {
            fn from(value: $from) -> $wider {
                value as $wider
            }
        })*

        $(impl TryFrom<$from> for $other {
            type Error = TryFromIntError;

            fn try_from(value: $from) -> Result<$other, TryFromIntError> {
                let converted = value as $other;
                let is_exact = converted as $from == value && (converted < 0) == (value < 0);
                if is_exact { Ok(converted) } else { Err(TryFromIntError(())) }
            }
        })*
    };
}

convert!(bool always [i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize] sometimes []);
convert!(i8 always [i16 i32 i64 i128 isize f32 f64] sometimes [u8 u16 u32 u64 u128 usize]);
convert!(i16 always [i32 i64 i128 isize f32 f64] sometimes [i8 u8 u16 u32 u64 u128 usize]);
convert!(i32 always [i64 i128 f64] sometimes [i8 i16 isize u8 u16 u32 u64 u128 usize]);
convert!(i64 always [i128] sometimes [i8 i16 i32 isize u8 u16 u32 u64 u128 usize]);
convert!(i128 always [] sometimes [i8 i16 i32 i64 isize u8 u16 u32 u64 u128 usize]);
convert!(isize always [] sometimes [i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 usize]);
convert!(u8 always [i16 i32 i64 i128 isize u16 u32 u64 u128 usize f32 f64 char] sometimes [i8]);
convert!(u16 always [i32 i64 i128 u32 u64 u128 usize f32 f64] sometimes [i8 i16 isize u8]);
convert!(u32 always [i64 i128 u64 u128 f64] sometimes [i8 i16 i32 isize u8 u16 usize]);
convert!(u64 always [i128 u128] sometimes [i8 i16 i32 i64 isize u8 u16 u32 usize]);
convert!(u128 always [] sometimes [i8 i16 i32 i64 i128 isize u8 u16 u32 u64 usize]);
convert!(usize always [] sometimes [i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128]);
convert!(f32 always [f64] sometimes []);
convert!(char always [u32 u64 u128] sometimes []);

impl From<bool> for f32 {
    fn from(value: bool) -> f32 {
        value as u8 as f32
    }
}

impl From<bool> for f64 {
    fn from(value: bool) -> f64 {
        value as u8 as f64
    }
}
