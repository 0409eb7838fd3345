//! Shared ownership. With one thread, `Arc` differs from `Rc` only in name, so a macro makes both.

use crate::intrinsics::{Pointer, buffer_get_mut, buffer_new};
use crate::intrinsics::{pointer_get_mut, pointer_new, pointer_to};

/// The numbers of owners and of weak references to one value.
#[derive(Clone, Copy)]
pub(crate) struct Counts(pub(crate) Pointer<Tally>);

pub(crate) struct Tally {
    pub(crate) strong: usize,
    pub(crate) weak: usize,
}

impl Counts {
    pub(crate) fn new(strong: usize, weak: usize) -> Counts {
        Counts(pointer_new(Tally { strong, weak }))
    }

    pub(crate) fn get<'a>(self) -> &'a mut Tally {
        pointer_get_mut(self.0)
    }
}

/// A pointer to no value, which must never be followed.
pub(crate) fn dangling<T>() -> Pointer<T> {
    pointer_to(buffer_get_mut(buffer_new::<T>(1), 0))
}

#[lang = "rc"]
pub struct Rc<T: ?Sized> {
    counts: Counts,
    value: Pointer<T>,
}

#[lang = "rc_weak"]
pub struct Weak<T: ?Sized> {
    counts: Counts,
    /// Shared among clones, so that `new_cyclic` can tell them all where the value is.
    value: Pointer<Pointer<T>>,
}

macro_rules! shared {
    ($Shared:ident) => {
        impl<T> $Shared<T> {
            pub fn new(value: T) -> $Shared<T> {
                $Shared { counts: Counts::new(1, 0), value: pointer_new(value) }
            }

            pub fn new_cyclic<F: FnOnce(&Weak<T>) -> T>(make: F) -> $Shared<T> {
                let weak: Weak<T> = Weak::new();
                let value = pointer_new(make(&weak));
                *pointer_get_mut(weak.value) = value;
                weak.counts.get().strong = 1;
                $Shared { counts: weak.counts, value }
            }

            pub fn try_unwrap(this: $Shared<T>) -> Result<T, $Shared<T>> {
                if this.counts.get().strong != 1 {
                    return Err(this);
                }
                this.counts.get().strong = 0;
                let value = crate::intrinsics::pointer_read(this.value);
                crate::mem::forget(this);
                Ok(value)
            }

            pub fn into_inner(this: $Shared<T>) -> Option<T> {
                $Shared::try_unwrap(this).ok()
            }

            pub fn unwrap_or_clone(this: $Shared<T>) -> T
            where
                T: Clone,
            {
                $Shared::try_unwrap(this).unwrap_or_else(|shared| T::clone(&*shared))
            }

            pub fn make_mut(this: &mut $Shared<T>) -> &mut T
            where
                T: Clone,
            {
                let tally = this.counts.get();
                if tally.strong > 1 {
                    *this = $Shared::new(T::clone(&**this));
                } else if tally.weak > 0 {
                    tally.strong = 0;
                    this.counts = Counts::new(1, 0);
                }
                pointer_get_mut(this.value)
            }
        }

        impl<T: ?Sized> $Shared<T> {
            pub fn strong_count(this: &$Shared<T>) -> usize {
                this.counts.get().strong
            }

            pub fn weak_count(this: &$Shared<T>) -> usize {
                this.counts.get().weak
            }

            pub fn ptr_eq(this: &$Shared<T>, other: &$Shared<T>) -> bool {
                crate::intrinsics::pointer_eq(this.counts.0, other.counts.0)
            }

            pub fn downgrade(this: &$Shared<T>) -> Weak<T> {
                this.counts.get().weak += 1;
                Weak { counts: this.counts, value: pointer_new(this.value) }
            }

            pub fn get_mut(this: &mut $Shared<T>) -> Option<&mut T> {
                let tally = this.counts.get();
                let is_unique = tally.strong == 1 && tally.weak == 0;
                if is_unique { Some(pointer_get_mut(this.value)) } else { None }
            }

            fn from_box(boxed: Box<T>) -> $Shared<T> {
                $Shared { counts: Counts::new(1, 0), value: Box::into_pointer(boxed) }
            }
        }

        impl<T: ?Sized> Clone for $Shared<T> {
            fn clone(&self) -> $Shared<T> {
                self.counts.get().strong += 1;
                $Shared { counts: self.counts, value: self.value }
            }
        }

        impl<T: ?Sized> Drop for $Shared<T> {
            fn drop(&mut self) {
                let tally = self.counts.get();
                tally.strong -= 1;
                if tally.strong == 0 {
                    crate::intrinsics::drop_in_place(pointer_get_mut(self.value));
                }
            }
        }

        impl<T: ?Sized> crate::ops::Deref for $Shared<T> {
            type Target = T;

            fn deref(&self) -> &T {
                crate::intrinsics::pointer_get(self.value)
            }
        }

        impl<T: ?Sized> AsRef<T> for $Shared<T> {
            fn as_ref(&self) -> &T {
                &**self
            }
        }

        impl<T: ?Sized> crate::borrow::Borrow<T> for $Shared<T> {
            fn borrow(&self) -> &T {
                &**self
            }
        }

        wraps_a_value!($Shared);
        formats_as_target!($Shared<T>);
        compares_as!([T: ?Sized] $Shared<T>, T: |it| &**it);

        impl<T: ?Sized> From<Box<T>> for $Shared<T> {
            fn from(boxed: Box<T>) -> $Shared<T> {
                $Shared::from_box(boxed)
            }
        }

        impl From<String> for $Shared<str> {
            fn from(text: String) -> $Shared<str> {
                $Shared::from_box(text.into_boxed_str())
            }
        }

        impl From<&str> for $Shared<str> {
            fn from(text: &str) -> $Shared<str> {
                $Shared::from_box(String::from(text).into_boxed_str())
            }
        }

        impl<T> From<Vec<T>> for $Shared<[T]> {
            fn from(elements: Vec<T>) -> $Shared<[T]> {
                $Shared::from_box(elements.into_boxed_slice())
            }
        }

        impl<T: Clone> From<&[T]> for $Shared<[T]> {
            fn from(elements: &[T]) -> $Shared<[T]> {
                $Shared::from_box(elements.to_vec().into_boxed_slice())
            }
        }

        impl<T, const N: usize> From<[T; N]> for $Shared<[T]> {
            fn from(elements: [T; N]) -> $Shared<[T]> {
                $Shared::from_box(crate::vec::from_array(elements).into_boxed_slice())
            }
        }

        impl Default for $Shared<str> {
            fn default() -> $Shared<str> {
                $Shared::from_box(String::new().into_boxed_str())
            }
        }

        impl<T> Default for $Shared<[T]> {
            fn default() -> $Shared<[T]> {
                $Shared::from_box(Vec::new().into_boxed_slice())
            }
        }

        impl<T> FromIterator<T> for $Shared<[T]> {
            fn from_iter<I: IntoIterator<Item = T>>(items: I) -> $Shared<[T]> {
                $Shared::from_box(Vec::from_iter(items).into_boxed_slice())
            }
        }

        impl<T> Weak<T> {
            pub fn new() -> Weak<T> {
                Weak { counts: Counts::new(0, 1), value: pointer_new(crate::rc::dangling()) }
            }
        }

        impl<T: ?Sized> Weak<T> {
            pub fn upgrade(&self) -> Option<$Shared<T>> {
                if self.strong_count() == 0 {
                    return None;
                }
                let value = *pointer_get_mut(self.value);
                self.counts.get().strong += 1;
                Some($Shared { counts: self.counts, value })
            }

            pub fn strong_count(&self) -> usize {
                self.counts.get().strong
            }

            pub fn weak_count(&self) -> usize {
                if self.strong_count() == 0 { 0 } else { self.counts.get().weak }
            }

            pub fn ptr_eq(&self, other: &Weak<T>) -> bool {
                crate::intrinsics::pointer_eq(self.counts.0, other.counts.0)
            }
        }

        impl<T: ?Sized> Clone for Weak<T> {
            fn clone(&self) -> Weak<T> {
                self.counts.get().weak += 1;
                Weak { counts: self.counts, value: self.value }
            }
        }

        impl<T: ?Sized> Drop for Weak<T> {
            fn drop(&mut self) {
                self.counts.get().weak -= 1;
            }
        }

        impl<T> Default for Weak<T> {
            fn default() -> Weak<T> {
                Weak::new()
            }
        }

        impl<T: ?Sized> crate::fmt::Debug for Weak<T> {
            fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result {
                f.write_str("(Weak)")
            }
        }
    };
}

shared!(Rc);
