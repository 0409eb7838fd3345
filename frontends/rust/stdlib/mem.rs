//! Moving values between places.

use crate::fmt::{self, Debug, Formatter};
use crate::hash::{Hash, Hasher};
use crate::intrinsics;
use crate::marker::PhantomData;

pub fn drop<T>(_value: T) {}

pub fn forget<T>(value: T) {
    intrinsics::forget(value)
}

pub fn swap<T>(left: &mut T, right: &mut T) {
    intrinsics::swap(left, right)
}

pub fn replace<T>(place: &mut T, value: T) -> T {
    intrinsics::replace(place, value)
}

pub fn take<T: Default>(place: &mut T) -> T {
    intrinsics::replace(place, T::default())
}

pub fn needs_drop<T: ?Sized>() -> bool {
    intrinsics::needs_drop::<T>()
}

pub fn size_of<T>() -> usize {
    intrinsics::size_of::<T>()
}

pub fn size_of_val<T: ?Sized>(value: &T) -> usize {
    intrinsics::size_of_val(value)
}

pub fn align_of<T>() -> usize {
    intrinsics::align_of::<T>()
}

pub struct Discriminant<T>(isize, PhantomData<T>);

pub fn discriminant<T>(value: &T) -> Discriminant<T> {
    Discriminant(intrinsics::discriminant_value(value), PhantomData)
}

impl<T> Copy for Discriminant<T> {}

impl<T> Clone for Discriminant<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> PartialEq for Discriminant<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Discriminant<T> {}

impl<T> Hash for Discriminant<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_isize(self.0)
    }
}

impl<T> Debug for Discriminant<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Discriminant").field(&self.0).finish()
    }
}
