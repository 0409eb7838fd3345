//! Moving the elements out of a vector.

use super::drop_slots;
use crate::fmt::{self, Debug, Formatter};
use crate::intrinsics::{Buffer, buffer_read, buffer_slice, wrapping_add};
use crate::marker::PhantomData;
use crate::slice::{Iter, IterMut};

#[lang = "vec_into_iter"]
pub struct IntoIter<T> {
    buffer: Buffer<T>,
    front: usize,
    back: usize,
}

impl<T> IntoIterator for Vec<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    fn into_iter(mut self) -> IntoIter<T> {
        let back = self.len;
        self.len = 0;
        IntoIter { buffer: self.buffer, front: 0, back }
    }
}

iterable!(['a, T] &'a Vec<T> => &'a T, Iter<'a, T>, iter);
iterable!(['a, T] &'a mut Vec<T> => &'a mut T, IterMut<'a, T>, iter_mut);

impl<T> IntoIter<T> {
    pub fn as_slice(&self) -> &[T] {
        buffer_slice(self.buffer, self.front, self.back - self.front)
    }
}

impl<T> Iterator for IntoIter<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let index = self.front;
        if index < self.back {
            self.front = wrapping_add(index, 1);
            Some(buffer_read(self.buffer, index))
        } else {
            None
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.back - self.front;
        (len, Some(len))
    }
}

impl<T> DoubleEndedIterator for IntoIter<T> {
    fn next_back(&mut self) -> Option<T> {
        if self.front < self.back {
            self.back -= 1;
            Some(buffer_read(self.buffer, self.back))
        } else {
            None
        }
    }
}

impl<T> ExactSizeIterator for IntoIter<T> {}

impl<T: Clone> Clone for IntoIter<T> {
    fn clone(&self) -> IntoIter<T> {
        self.as_slice().to_vec().into_iter()
    }
}

impl<T: Debug> Debug for IntoIter<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_tuple("IntoIter").field(&self.as_slice()).finish()
    }
}

impl<T> Drop for IntoIter<T> {
    fn drop(&mut self) {
        drop_slots(self.buffer, self.front, self.back);
    }
}

/// Elements that have already left a collection, which stays borrowed all the same.
pub struct Drain<'a, T: 'a> {
    inner: IntoIter<T>,
    _source: Borrowed<'a>,
}

/// Its destructor keeps a borrow alive until the end of its scope, as programs expect of a `Drain`.
struct Borrowed<'a>(PhantomData<&'a ()>);

impl Drop for Borrowed<'_> {
    fn drop(&mut self) {}
}

impl<'a, T> Drain<'a, T> {
    pub(crate) fn new(elements: Vec<T>) -> Drain<'a, T> {
        Drain { inner: elements.into_iter(), _source: Borrowed(PhantomData) }
    }
}

projection!(['a, T] Drain<'a, T> => T, |element| element);

impl<T: Debug> Debug for Drain<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Drain").field(&self.inner.as_slice()).finish()
    }
}
