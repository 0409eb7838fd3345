//! Comparing, hashing and showing slices, and the arrays and vectors that act as them.

use crate::cmp::Ordering;
use crate::fmt::{self, Debug, Formatter};
use crate::hash::{Hash, Hasher};
use crate::intrinsics::{slice_get, slice_len};

impl<T: PartialEq<U>, U> PartialEq<[U]> for [T] {
    fn eq(&self, other: &[U]) -> bool {
        if slice_len(self) != slice_len(other) {
            return false;
        }
        for index in 0..slice_len(self) {
            if !T::eq(slice_get(self, index), slice_get(other, index)) {
                return false;
            }
        }
        true
    }
}

impl<T: Eq> Eq for [T] {}

impl<T: PartialOrd> PartialOrd for [T] {
    fn partial_cmp(&self, other: &[T]) -> Option<Ordering> {
        for index in 0..self.len().min(other.len()) {
            match T::partial_cmp(slice_get(self, index), slice_get(other, index)) {
                Some(Ordering::Equal) => {}
                decided => return decided,
            }
        }
        Some(usize::cmp(&self.len(), &other.len()))
    }
}

impl<T: Ord> Ord for [T] {
    fn cmp(&self, other: &[T]) -> Ordering {
        for index in 0..self.len().min(other.len()) {
            match T::cmp(slice_get(self, index), slice_get(other, index)) {
                Ordering::Equal => {}
                decided => return decided,
            }
        }
        usize::cmp(&self.len(), &other.len())
    }
}

impl<T: Hash> Hash for [T] {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.len());
        T::hash_slice(self, state);
    }
}

impl<T: Debug> Debug for [T] {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

macro_rules! equal_elements {
    ($([$($length:tt)*] $left:ty, $right:ty;)*) => {$(
        impl<T: PartialEq<U>, U, $($length)*> PartialEq<$right> for $left {
            fn eq(&self, other: &$right) -> bool {
                <[T] as PartialEq<[U]>>::eq(&self[..], &other[..])
            }
        }
    )*};
}

equal_elements! {
    [] Vec<T>, Vec<U>;
    [] Vec<T>, [U];
    [] Vec<T>, &[U];
    [] Vec<T>, &mut [U];
    [] [T], Vec<U>;
    [] &[T], Vec<U>;
    [] &mut [T], Vec<U>;
    [const N: usize] Vec<T>, [U; N];
    [const N: usize] Vec<T>, &[U; N];
    [const N: usize] [T; N], [U; N];
    [const N: usize] [T; N], [U];
    [const N: usize] [T; N], &[U];
    [const N: usize] [T; N], &mut [U];
    [const N: usize] [T], [U; N];
    [const N: usize] &[T], [U; N];
    [const N: usize] &mut [T], [U; N];
}

macro_rules! ordered_elements {
    ($([$($length:tt)*] $type:ty;)*) => {$(
        impl<T: Eq, $($length)*> Eq for $type {}

        impl<T: PartialOrd, $($length)*> PartialOrd for $type {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                <[T] as PartialOrd>::partial_cmp(self.as_slice(), other.as_slice())
            }
        }

        impl<T: Ord, $($length)*> Ord for $type {
            fn cmp(&self, other: &Self) -> Ordering {
                <[T] as Ord>::cmp(self.as_slice(), other.as_slice())
            }
        }

        impl<T: Hash, $($length)*> Hash for $type {
            fn hash<H: Hasher>(&self, state: &mut H) {
                <[T] as Hash>::hash(self.as_slice(), state)
            }
        }

        impl<T: Debug, $($length)*> Debug for $type {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                <[T] as Debug>::fmt(self.as_slice(), f)
            }
        }
    )*};
}

ordered_elements! {
    [] Vec<T>;
    [const N: usize] [T; N];
}
