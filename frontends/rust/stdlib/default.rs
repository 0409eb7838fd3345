//! A type's natural starting value.

pub trait Default: Sized {
    fn default() -> Self;
}

macro_rules! default {
    ($value:expr => $($t:ty)*) => {$(
        impl Default for $t {
            fn default() -> $t {
                $value
            }
        }
    )*};
}

default!(0 => i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
default!(0.0 => f32 f64);
default!(false => bool);
default!('\0' => char);
