//! Explicit copies.

#[lang = "clone"]
pub trait Clone: Sized {
    fn clone(&self) -> Self;

    fn clone_from(&mut self, source: &Self) {
        *self = Clone::clone(source);
    }
}

macro_rules! copied {
    ($($t:ty)*) => {$(
        impl Copy for $t {}

        impl Clone for $t {
            fn clone(&self) -> $t {
                *self
            }
        }
    )*};
}

copied!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64 bool char);

impl<T: ?Sized> Copy for &T {}

impl<T: ?Sized> Clone for &T {
    fn clone(&self) -> Self {
        *self
    }
}
