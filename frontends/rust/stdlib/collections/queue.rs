//! The traits that `VecDeque` and `LinkedList` get from `new`, `push_back`, `iter` and `iter_mut`.

macro_rules! queue {
    ($Queue:ident) => {
        compares_as_items!($Queue<T>);
        iterable!(['a, T] &'a $Queue<T> => &'a T, Iter<'a, T>, iter);
        iterable!(['a, T] &'a mut $Queue<T> => &'a mut T, IterMut<'a, T>, iter_mut);

        impl<T> Default for $Queue<T> {
            fn default() -> Self { $Queue::new() }
        }

        impl<T: Clone> Clone for $Queue<T> {
            fn clone(&self) -> Self { self.iter().cloned().collect() }
        }

        impl<T: crate::fmt::Debug> crate::fmt::Debug for $Queue<T> {
            fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result { f.debug_list().entries(self.iter()).finish() }
        }

        impl<T> Extend<T> for $Queue<T> {
            fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
                for value in values {
                    self.push_back(value);
                }
            }
        }

        impl<'a, T: 'a + Copy> Extend<&'a T> for $Queue<T> {
            fn extend<I: IntoIterator<Item = &'a T>>(&mut self, values: I) {
                for value in values {
                    self.push_back(*value);
                }
            }
        }

        impl<T> FromIterator<T> for $Queue<T> {
            fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
                let mut queue: Self = $Queue::new();
                <Self as Extend<T>>::extend(&mut queue, values);
                queue
            }
        }

        impl<T, const N: usize> From<[T; N]> for $Queue<T> {
            fn from(values: [T; N]) -> Self { <Self as FromIterator<T>>::from_iter(values) }
        }
    };
}
