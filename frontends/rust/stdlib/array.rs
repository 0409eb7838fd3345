//! The methods and traits of arrays. Their comparisons are with those of slices.

use crate::fmt::{self, Display, Formatter};
use crate::intrinsics::{Buffer, array_from_buffer, buffer_new, buffer_write};
use crate::ops::{Index, IndexMut};
use crate::slice::{Iter, IterMut, SliceIndex};

pub fn from_fn<T, const N: usize, F: FnMut(usize) -> T>(mut element: F) -> [T; N] {
    let buffer: Buffer<T> = buffer_new(N);
    for index in 0..N {
        buffer_write(buffer, index, element(index));
    }
    array_from_buffer(buffer)
}

impl<T, const N: usize> [T; N] {
    pub fn as_slice(&self) -> &[T] {
        self
    }

    pub fn as_mut_slice(&mut self) -> &mut [T] {
        self
    }

    pub fn map<F: FnMut(T) -> U, U>(self, mut f: F) -> [U; N] {
        let mut elements = crate::vec::from_array(self).into_iter();
        from_fn(|_| f(elements.next().unwrap()))
    }

    pub fn each_ref(&self) -> [&T; N] {
        let mut elements = self.iter();
        from_fn(|_| elements.next().unwrap())
    }

    pub fn each_mut(&mut self) -> [&mut T; N] {
        let mut elements = self.iter_mut();
        from_fn(|_| elements.next().unwrap())
    }
}

impl<T: Copy, const N: usize> Copy for [T; N] {}

impl<T: Clone, const N: usize> Clone for [T; N] {
    fn clone(&self) -> [T; N] {
        from_fn(|index| T::clone(&self[index]))
    }
}

impl<T: Default, const N: usize> Default for [T; N] {
    fn default() -> [T; N] {
        from_fn(|_| T::default())
    }
}

impl<T, I: SliceIndex<[T]>, const N: usize> Index<I> for [T; N] {
    type Output = I::Output;

    #[track_caller]
    fn index(&self, index: I) -> &I::Output {
        I::of_slice(index, self.as_slice())
    }
}

impl<T, I: SliceIndex<[T]>, const N: usize> IndexMut<I> for [T; N] {
    #[track_caller]
    fn index_mut(&mut self, index: I) -> &mut I::Output {
        I::of_slice_mut(index, self.as_mut_slice())
    }
}

impl<T, const N: usize> AsRef<[T]> for [T; N] {
    fn as_ref(&self) -> &[T] {
        self
    }
}

impl<T, const N: usize> AsMut<[T]> for [T; N] {
    fn as_mut(&mut self) -> &mut [T] {
        self
    }
}

#[derive(Clone)]
pub struct IntoIter<T, const N: usize> {
    inner: crate::vec::IntoIter<T>,
}

projection!([T, const N: usize] IntoIter<T, N> => T, |element| element);

impl<T: fmt::Debug, const N: usize> fmt::Debug for IntoIter<T, N> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.inner, f)
    }
}

impl<T, const N: usize> IntoIterator for [T; N] {
    type Item = T;
    type IntoIter = IntoIter<T, N>;

    fn into_iter(self) -> IntoIter<T, N> {
        IntoIter { inner: crate::vec::from_array(self).into_iter() }
    }
}

iterable!(['a, T, const N: usize] &'a [T; N] => &'a T, Iter<'a, T>, iter);
iterable!(['a, T, const N: usize] &'a mut [T; N] => &'a mut T, IterMut<'a, T>, iter_mut);

#[derive(Clone, Copy, Debug)]
pub struct TryFromSliceError(());

impl Display for TryFromSliceError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad("could not convert slice to array")
    }
}

impl<T: Copy, const N: usize> TryFrom<&[T]> for [T; N] {
    type Error = TryFromSliceError;

    fn try_from(slice: &[T]) -> Result<[T; N], TryFromSliceError> {
        if slice.len() == N {
            Ok(from_fn(|index| slice[index]))
        } else {
            Err(TryFromSliceError(()))
        }
    }
}

impl<T: Copy, const N: usize> TryFrom<&mut [T]> for [T; N] {
    type Error = TryFromSliceError;

    fn try_from(slice: &mut [T]) -> Result<[T; N], TryFromSliceError> {
        <[T; N] as TryFrom<&[T]>>::try_from(&*slice)
    }
}

/// An array is a whole buffer, so this refers to a copy of the elements.
impl<'a, T: Copy, const N: usize> TryFrom<&'a [T]> for &'a [T; N] {
    type Error = TryFromSliceError;

    fn try_from(slice: &'a [T]) -> Result<&'a [T; N], TryFromSliceError> {
        let copy = <[T; N] as TryFrom<&[T]>>::try_from(slice)?;
        Ok(&*Box::leak(Box::new(copy)))
    }
}

impl<T, const N: usize> TryFrom<Vec<T>> for [T; N] {
    type Error = Vec<T>;

    fn try_from(elements: Vec<T>) -> Result<[T; N], Vec<T>> {
        if elements.len() != N {
            return Err(elements);
        }
        let mut elements = elements.into_iter();
        Ok(from_fn(|_| elements.next().unwrap()))
    }
}

macro_rules! like_tuples {
    ($($N:tt $tuple:ty: $($part:ident)*;)*) => {$(
        impl<T> From<$tuple> for [T; $N] {
            fn from(($($part),*): $tuple) -> [T; $N] {
                [$($part),*]
            }
        }

        impl<T> From<[T; $N]> for $tuple {
            fn from([$($part),*]: [T; $N]) -> $tuple {
                ($($part),*)
            }
        }
    )*};
}

like_tuples! {
    2 (T, T): a b;
    3 (T, T, T): a b c;
    4 (T, T, T, T): a b c d;
}
