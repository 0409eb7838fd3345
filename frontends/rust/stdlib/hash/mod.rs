//! Reducing values to numbers, for tables.

mod quick;
mod sip;

pub use self::quick::{QuickHasher, RandomState};
pub use self::sip::DefaultHasher;

use crate::marker::PhantomData;

pub trait Hash {
    fn hash<H: Hasher>(&self, state: &mut H);

    fn hash_slice<H: Hasher>(values: &[Self], state: &mut H)
    where
        Self: Sized,
    {
        for value in values {
            Self::hash(value, state);
        }
    }
}

pub trait Hasher {
    fn finish(&self) -> u64;
    fn write(&mut self, bytes: &[u8]);

    fn write_u8(&mut self, value: u8) {
        self.write(&[value])
    }

    fn write_u16(&mut self, value: u16) {
        self.write(&value.to_ne_bytes())
    }

    fn write_u32(&mut self, value: u32) {
        self.write(&value.to_ne_bytes())
    }

    fn write_u64(&mut self, value: u64) {
        self.write(&value.to_ne_bytes())
    }

    fn write_u128(&mut self, value: u128) {
        self.write(&value.to_ne_bytes())
    }

    fn write_usize(&mut self, value: usize) {
        self.write(&value.to_ne_bytes())
    }

    fn write_i8(&mut self, value: i8) {
        self.write_u8(value as u8)
    }

    fn write_i16(&mut self, value: i16) {
        self.write_u16(value as u16)
    }

    fn write_i32(&mut self, value: i32) {
        self.write_u32(value as u32)
    }

    fn write_i64(&mut self, value: i64) {
        self.write_u64(value as u64)
    }

    fn write_i128(&mut self, value: i128) {
        self.write_u128(value as u128)
    }

    fn write_isize(&mut self, value: isize) {
        self.write_usize(value as usize)
    }
}

pub trait BuildHasher {
    type Hasher: Hasher;

    fn build_hasher(&self) -> Self::Hasher;

    fn hash_one<T: Hash>(&self, value: T) -> u64
    where
        Self: Sized,
    {
        let mut state = self.build_hasher();
        T::hash(&value, &mut state);
        state.finish()
    }
}

pub struct BuildHasherDefault<H>(PhantomData<H>);

impl<H: Default + Hasher> BuildHasher for BuildHasherDefault<H> {
    type Hasher = H;

    fn build_hasher(&self) -> H {
        H::default()
    }
}

impl<H> Default for BuildHasherDefault<H> {
    fn default() -> Self {
        BuildHasherDefault(PhantomData)
    }
}

impl<H> Clone for BuildHasherDefault<H> {
    fn clone(&self) -> Self {
        BuildHasherDefault(PhantomData)
    }
}

macro_rules! scalars {
    ($($t:ident $write:ident),*) => {$(
        impl Hash for $t {
            fn hash<H: Hasher>(&self, state: &mut H) {
                H::$write(state, *self)
            }
        }
    )*};
}

scalars!(i8 write_i8, i16 write_i16, i32 write_i32, i64 write_i64, i128 write_i128);
scalars!(u8 write_u8, u16 write_u16, u32 write_u32, u64 write_u64, u128 write_u128);
scalars!(isize write_isize, usize write_usize);

impl Hash for bool {
    fn hash<H: Hasher>(&self, state: &mut H) {
        H::write_u8(state, *self as u8)
    }
}

impl Hash for char {
    fn hash<H: Hasher>(&self, state: &mut H) {
        H::write_u32(state, *self as u32)
    }
}

impl<T: ?Sized + Hash> Hash for &T {
    fn hash<H: Hasher>(&self, state: &mut H) {
        T::hash(&**self, state)
    }
}

impl<T: ?Sized + Hash> Hash for &mut T {
    fn hash<H: Hasher>(&self, state: &mut H) {
        T::hash(&**self, state)
    }
}
