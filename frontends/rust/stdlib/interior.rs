//! The one way in which the library changes a value behind a shared reference.

use crate::intrinsics::{Pointer, drop_in_place, forget, pointer_get_mut, pointer_new, pointer_read};

/// A value kept behind a pointer, so that every copy of a shared reference sees it change.
#[lang = "unsafe_cell"]
pub(crate) struct UnsafeCell<T: ?Sized>(Pointer<T>);

impl<T> UnsafeCell<T> {
    pub(crate) fn new(value: T) -> UnsafeCell<T> {
        UnsafeCell(pointer_new(value))
    }

    pub(crate) fn into_inner(self) -> T {
        let value = pointer_read(self.0);
        forget(self);
        value
    }
}

impl<T: ?Sized> UnsafeCell<T> {
    pub(crate) fn get<'a>(&self) -> &'a mut T {
        pointer_get_mut(self.0)
    }
}

impl<T: ?Sized> Drop for UnsafeCell<T> {
    fn drop(&mut self) {
        drop_in_place(self.get());
    }
}
