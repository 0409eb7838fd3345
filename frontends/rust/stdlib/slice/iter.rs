//! Going through a slice's elements.

use crate::fmt::{self, Debug, Formatter};
use crate::intrinsics::{slice_get, slice_get_mut, slice_len, slice_part, wrapping_add};

pub struct Iter<'a, T> {
    slice: &'a [T],
    front: usize,
    back: usize,
}

pub struct IterMut<'a, T> {
    slice: &'a mut [T],
    front: usize,
    back: usize,
}

impl<T> [T] {
    pub fn iter(&self) -> Iter<'_, T> {
        Iter { slice: self, front: 0, back: slice_len(self) }
    }

    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        let back = slice_len(self);
        IterMut { slice: self, front: 0, back }
    }
}

iterable!(['a, T] &'a [T] => &'a T, Iter<'a, T>, iter);
iterable!(['a, T] &'a mut [T] => &'a mut T, IterMut<'a, T>, iter_mut);

impl<'a, T> Iter<'a, T> {
    pub fn as_slice(&self) -> &'a [T] {
        slice_part(self.slice, self.front, self.back - self.front)
    }
}

impl<T> IterMut<'_, T> {
    pub fn as_slice(&self) -> &[T] {
        slice_part(&*self.slice, self.front, self.back - self.front)
    }
}

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Iter { slice: self.slice, front: self.front, back: self.back }
    }
}

macro_rules! elements {
    ($Iter:ident $item:ty, $get:ident) => {
        impl<'a, T> Iterator for $Iter<'a, T> {
            type Item = $item;

            fn next(&mut self) -> Option<$item> {
                let index = self.front;
                if index < self.back {
                    self.front = wrapping_add(index, 1);
                    Some($get(self.slice, index))
                } else {
                    None
                }
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                let len = self.back - self.front;
                (len, Some(len))
            }

            fn nth(&mut self, n: usize) -> Option<$item> {
                self.front += n.min(self.back - self.front);
                self.next()
            }

            fn count(self) -> usize {
                self.back - self.front
            }

            fn last(mut self) -> Option<$item> {
                self.next_back()
            }
        }

        impl<'a, T> DoubleEndedIterator for $Iter<'a, T> {
            fn next_back(&mut self) -> Option<$item> {
                if self.front < self.back {
                    self.back -= 1;
                    Some($get(self.slice, self.back))
                } else {
                    None
                }
            }

            fn nth_back(&mut self, n: usize) -> Option<$item> {
                self.back -= n.min(self.back - self.front);
                self.next_back()
            }
        }

        impl<'a, T> ExactSizeIterator for $Iter<'a, T> {}

        impl<T: Debug> Debug for $Iter<'_, T> {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($Iter)).field(&self.as_slice()).finish()
            }
        }
    };
}

elements!(Iter &'a T, slice_get);
elements!(IterMut &'a mut T, slice_get_mut);
