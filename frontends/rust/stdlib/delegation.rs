//! Macros for the library's own types that leave their work to another.

/// Makes an iterator of a struct whose field `inner` is one, by changing each item.
macro_rules! projection {
    ([$($generics:tt)*] $type:ty => $item:ty, |$taken:pat_param| $given:expr) => {
        impl<$($generics)*> Iterator for $type {
            type Item = $item;

            fn next(&mut self) -> Option<$item> {
                match self.inner.next() {
                    Some($taken) => Some($given),
                    None => None,
                }
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.inner.size_hint()
            }
        }

        impl<$($generics)*> DoubleEndedIterator for $type {
            fn next_back(&mut self) -> Option<$item> {
                match self.inner.next_back() {
                    Some($taken) => Some($given),
                    None => None,
                }
            }
        }

        impl<$($generics)*> ExactSizeIterator for $type {}
    };
}

/// Lets `for` go through a type, by calling one of its methods.
macro_rules! iterable {
    ([$($generics:tt)*] $type:ty => $item:ty, $iterator:ty, $method:ident) => {
        impl<$($generics)*> IntoIterator for $type {
            type Item = $item;
            type IntoIter = $iterator;

            fn into_iter(self) -> $iterator {
                self.$method()
            }
        }
    };
}

/// Formats a pointer to a `T` as the `T`.
macro_rules! formats_as_target {
    ($type:ty) => {
        impl<T: ?Sized + crate::fmt::Display> crate::fmt::Display for $type {
            fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result {
                <T as crate::fmt::Display>::fmt(&**self, f)
            }
        }

        impl<T: ?Sized + crate::fmt::Debug> crate::fmt::Debug for $type {
            fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result {
                <T as crate::fmt::Debug>::fmt(&**self, f)
            }
        }
    };
}

/// Compares, orders and hashes a type as the view of it that `$view` refers to.
macro_rules! compares_as {
    ([$($generics:tt)*] $type:ty, $target:ty: |$it:ident| $view:expr) => {
        impl<$($generics)*> PartialEq for $type where $target: PartialEq {
            fn eq(&self, other: &Self) -> bool {
                PartialEq::eq({ let $it = self; $view }, { let $it = other; $view })
            }
        }

        impl<$($generics)*> Eq for $type where $target: Eq {}

        impl<$($generics)*> PartialOrd for $type where $target: PartialOrd {
            fn partial_cmp(&self, other: &Self) -> Option<crate::cmp::Ordering> {
                PartialOrd::partial_cmp({ let $it = self; $view }, { let $it = other; $view })
            }
        }

        impl<$($generics)*> Ord for $type where $target: Ord {
            fn cmp(&self, other: &Self) -> crate::cmp::Ordering {
                Ord::cmp({ let $it = self; $view }, { let $it = other; $view })
            }
        }

        impl<$($generics)*> crate::hash::Hash for $type where $target: crate::hash::Hash {
            fn hash<H: crate::hash::Hasher>(&self, state: &mut H) {
                let $it = self;
                crate::hash::Hash::hash($view, state)
            }
        }
    };
}

/// Compares, orders and hashes a collection as the items of its `iter`, which are made of `$T`s.
macro_rules! compares_as_items {
    ($Collection:ident<$($T:ident),*>) => {
        impl<$($T: PartialEq),*> PartialEq for $Collection<$($T),*> {
            fn eq(&self, other: &Self) -> bool {
                self.len() == other.len() && Iterator::eq(self.iter(), other.iter())
            }
        }

        impl<$($T: Eq),*> Eq for $Collection<$($T),*> {}

        impl<$($T: PartialOrd),*> PartialOrd for $Collection<$($T),*> {
            fn partial_cmp(&self, other: &Self) -> Option<crate::cmp::Ordering> {
                Iterator::partial_cmp(self.iter(), other.iter())
            }
        }

        impl<$($T: Ord),*> Ord for $Collection<$($T),*> {
            fn cmp(&self, other: &Self) -> crate::cmp::Ordering {
                Iterator::cmp(self.iter(), other.iter())
            }
        }

        impl<$($T: crate::hash::Hash),*> crate::hash::Hash for $Collection<$($T),*> {
            fn hash<H: crate::hash::Hasher>(&self, state: &mut H) {
                state.write_usize(self.len());
                for item in self.iter() {
                    crate::hash::Hash::hash(&item, state);
                }
            }
        }
    };
}

/// Gives `Default` and `From` to a type whose `new` takes the one value that it holds.
macro_rules! wraps_a_value {
    ($Wrapper:ident) => {
        impl<T: Default> Default for $Wrapper<T> {
            fn default() -> $Wrapper<T> {
                $Wrapper::new(T::default())
            }
        }

        impl<T> From<T> for $Wrapper<T> {
            fn from(value: T) -> $Wrapper<T> {
                $Wrapper::new(value)
            }
        }
    };
}
