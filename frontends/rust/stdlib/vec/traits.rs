//! How vectors are indexed, built and converted. Their comparisons are with those of slices.

use super::from_array;
use crate::borrow::Cow;
use crate::ops::{Deref, DerefMut, Index, IndexMut};
use crate::slice::SliceIndex;

impl<T> Deref for Vec<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.as_slice()
    }
}

impl<T> DerefMut for Vec<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        self.as_mut_slice()
    }
}

impl<T, I: SliceIndex<[T]>> Index<I> for Vec<T> {
    type Output = I::Output;

    #[track_caller]
    fn index(&self, index: I) -> &I::Output {
        I::of_vec(index, self)
    }
}

impl<T, I: SliceIndex<[T]>> IndexMut<I> for Vec<T> {
    #[track_caller]
    fn index_mut(&mut self, index: I) -> &mut I::Output {
        I::of_vec_mut(index, self)
    }
}

impl<T: Clone> Clone for Vec<T> {
    fn clone(&self) -> Vec<T> {
        self.as_slice().to_vec()
    }
}

impl<T> Default for Vec<T> {
    fn default() -> Vec<T> {
        Vec::new()
    }
}

impl<T> FromIterator<T> for Vec<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Vec<T> {
        let items = items.into_iter();
        let mut elements = Vec::with_capacity(items.size_hint().0);
        for item in items {
            elements.push(item);
        }
        elements
    }
}

impl<T> Extend<T> for Vec<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        let items = items.into_iter();
        self.reserve(items.size_hint().0);
        for item in items {
            self.push(item);
        }
    }
}

impl<'a, T: Copy + 'a> Extend<&'a T> for Vec<T> {
    fn extend<I: IntoIterator<Item = &'a T>>(&mut self, items: I) {
        <Vec<T> as Extend<T>>::extend(self, items.into_iter().copied());
    }
}

impl<T> AsRef<[T]> for Vec<T> {
    fn as_ref(&self) -> &[T] {
        self.as_slice()
    }
}

impl<T> AsRef<Vec<T>> for Vec<T> {
    fn as_ref(&self) -> &Vec<T> {
        self
    }
}

impl<T> AsMut<[T]> for Vec<T> {
    fn as_mut(&mut self) -> &mut [T] {
        self.as_mut_slice()
    }
}

impl<T> AsMut<Vec<T>> for Vec<T> {
    fn as_mut(&mut self) -> &mut Vec<T> {
        self
    }
}

impl<T: Clone> From<&[T]> for Vec<T> {
    fn from(elements: &[T]) -> Vec<T> {
        elements.to_vec()
    }
}

impl<T: Clone> From<&mut [T]> for Vec<T> {
    fn from(elements: &mut [T]) -> Vec<T> {
        elements.to_vec()
    }
}

impl<T: Clone, const N: usize> From<&[T; N]> for Vec<T> {
    fn from(elements: &[T; N]) -> Vec<T> {
        elements.to_vec()
    }
}

impl<T, const N: usize> From<[T; N]> for Vec<T> {
    fn from(elements: [T; N]) -> Vec<T> {
        from_array(elements)
    }
}

impl<T> From<Box<[T]>> for Vec<T> {
    fn from(elements: Box<[T]>) -> Vec<T> {
        elements.into_vec()
    }
}

impl<T: Clone> From<Cow<'_, [T]>> for Vec<T> {
    fn from(elements: Cow<'_, [T]>) -> Vec<T> {
        elements.into_owned()
    }
}

impl From<&str> for Vec<u8> {
    fn from(text: &str) -> Vec<u8> {
        text.as_bytes().to_vec()
    }
}

impl From<String> for Vec<u8> {
    fn from(text: String) -> Vec<u8> {
        text.into_bytes()
    }
}
