//! A value on the heap. The compiler dereferences and drops a box by itself.
//!
//! A box is represented as its contents, so its pointer is good only until the box is next moved.

use crate::borrow::{Borrow, BorrowMut};
use crate::intrinsics::{Pointer, forget, pointer_get_mut, pointer_new, pointer_to};
use crate::ops::{Deref, DerefMut};
use crate::slice::{Iter, IterMut};

#[lang = "owned_box"]
pub struct Box<T: ?Sized>(Pointer<T>);

impl<T> Box<T> {
    pub fn new(value: T) -> Box<T> {
        Box(pointer_new(value))
    }
}

impl<T: ?Sized> Box<T> {
    pub fn leak<'a>(boxed: Box<T>) -> &'a mut T {
        pointer_get_mut(Box::into_pointer(boxed))
    }

    /// Takes over a place that nothing else will drop.
    pub(crate) fn owning(place: &mut T) -> Box<T> {
        Box(pointer_to(place))
    }

    pub(crate) fn from_pointer(pointer: Pointer<T>) -> Box<T> {
        Box(pointer)
    }

    pub(crate) fn into_pointer(boxed: Box<T>) -> Pointer<T> {
        let pointer = boxed.0;
        forget(boxed);
        pointer
    }
}

impl<T: ?Sized> Deref for Box<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &**self
    }
}

impl<T: ?Sized> DerefMut for Box<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut **self
    }
}

formats_as_target!(Box<T>);
compares_as!([T: ?Sized] Box<T>, T: |it| &**it);

impl<T: ?Sized> AsRef<T> for Box<T> {
    fn as_ref(&self) -> &T {
        &**self
    }
}

impl<T: ?Sized> AsMut<T> for Box<T> {
    fn as_mut(&mut self) -> &mut T {
        &mut **self
    }
}

impl<T: ?Sized> Borrow<T> for Box<T> {
    fn borrow(&self) -> &T {
        &**self
    }
}

impl<T: ?Sized> BorrowMut<T> for Box<T> {
    fn borrow_mut(&mut self) -> &mut T {
        &mut **self
    }
}

impl<T: Clone> Clone for Box<T> {
    fn clone(&self) -> Box<T> {
        Box::new(T::clone(&**self))
    }
}

impl<T: Clone> Clone for Box<[T]> {
    fn clone(&self) -> Box<[T]> {
        self.to_vec().into_boxed_slice()
    }
}

impl Clone for Box<str> {
    fn clone(&self) -> Box<str> {
        String::from(&**self).into_boxed_str()
    }
}

impl<T: Default> Default for Box<T> {
    fn default() -> Box<T> {
        Box::new(T::default())
    }
}

impl<T> Default for Box<[T]> {
    fn default() -> Box<[T]> {
        Vec::new().into_boxed_slice()
    }
}

impl Default for Box<str> {
    fn default() -> Box<str> {
        String::new().into_boxed_str()
    }
}

impl<T> From<T> for Box<T> {
    fn from(value: T) -> Box<T> {
        Box::new(value)
    }
}

impl<T> From<Vec<T>> for Box<[T]> {
    fn from(elements: Vec<T>) -> Box<[T]> {
        elements.into_boxed_slice()
    }
}

impl<T: Clone> From<&[T]> for Box<[T]> {
    fn from(elements: &[T]) -> Box<[T]> {
        elements.to_vec().into_boxed_slice()
    }
}

impl<T, const N: usize> From<[T; N]> for Box<[T]> {
    fn from(elements: [T; N]) -> Box<[T]> {
        crate::vec::from_array(elements).into_boxed_slice()
    }
}

impl From<String> for Box<str> {
    fn from(text: String) -> Box<str> {
        text.into_boxed_str()
    }
}

impl From<&str> for Box<str> {
    fn from(text: &str) -> Box<str> {
        String::from(text).into_boxed_str()
    }
}

impl FromIterator<char> for Box<str> {
    fn from_iter<I: IntoIterator<Item = char>>(chars: I) -> Box<str> {
        <String as FromIterator<char>>::from_iter(chars).into_boxed_str()
    }
}

impl<T> FromIterator<T> for Box<[T]> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Box<[T]> {
        Vec::from_iter(items).into_boxed_slice()
    }
}

iterable!(['a, T] &'a Box<[T]> => &'a T, Iter<'a, T>, iter);
iterable!(['a, T] &'a mut Box<[T]> => &'a mut T, IterMut<'a, T>, iter_mut);

impl<T> IntoIterator for Box<[T]> {
    type Item = T;
    type IntoIter = crate::vec::IntoIter<T>;

    fn into_iter(self) -> crate::vec::IntoIter<T> {
        self.into_vec().into_iter()
    }
}
