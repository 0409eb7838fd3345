//! The one way in which the library changes a value behind a shared reference.

use crate::intrinsics::{pointer_get_mut, pointer_read};

/// A value kept behind a pointer, so that every copy of a shared reference sees it change.
#[lang = "unsafe_cell"]
pub(crate) struct UnsafeCell<T: ?Sized>(Box<T>);

impl<T> UnsafeCell<T> {
    pub(crate) fn new(value: T) -> UnsafeCell<T> {
        UnsafeCell(Box::new(value))
    }

    pub(crate) fn into_inner(self) -> T {
        pointer_read(Box::into_pointer(self.0))
    }
}

impl<T: ?Sized> UnsafeCell<T> {
    pub(crate) fn get<'a>(&self) -> &'a mut T {
        pointer_get_mut(Box::pointer(&self.0))
    }
}
