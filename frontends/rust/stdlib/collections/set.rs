//! What hash sets and ordered sets have in common.
//!
//! Each has a field `map`, whose values are `()`, and a function `arrange` that puts members in
//! its order. Its module imports the map's `Keys` and `IntoKeys`.

/// `$S` is the parameter for the hasher, if there is one, and `$key` is what members must implement.
macro_rules! set {
    ($Set:ident<T $(, $S:ident)?> [$($key:tt)*]) => {
        map_iterators! {
            Iter ['a, T] Keys<'a, T, ()> => &'a T, |member| member;
            IntoIter [T] IntoKeys<T, ()> => T, |member| member;
            Selection ['a, T] crate::vec::IntoIter<&'a T> => &'a T, |member| member;
        }

        listed!(Iter<T> showing T);
        listed!(Selection<T> showing T);

        iterable!(['a, T $(, $S)?] &'a $Set<T $(, $S)?> => &'a T, Iter<'a, T>, iter);

        impl<T $(, $S)?> IntoIterator for $Set<T $(, $S)?> {
            type Item = T;
            type IntoIter = IntoIter<T>;

            fn into_iter(self) -> IntoIter<T> { IntoIter { inner: self.map.into_keys() } }
        }

        impl<T $(, $S)?> $Set<T $(, $S)?> {
            pub fn len(&self) -> usize { self.map.len() }

            pub fn is_empty(&self) -> bool { self.map.is_empty() }

            pub fn clear(&mut self) { self.map.clear() }

            pub fn iter(&self) -> Iter<'_, T> { Iter { inner: self.map.keys() } }

            pub fn retain<F: FnMut(&T) -> bool>(&mut self, mut keep: F) { self.map.retain(|member, _| keep(member)) }
        }

        impl<T: $($key)* $(, $S: BuildHasher)?> $Set<T $(, $S)?> {
            pub fn insert(&mut self, value: T) -> bool { self.map.insert(value, ()).is_none() }

            pub fn replace(&mut self, value: T) -> Option<T> {
                let old = self.take::<T>(&value);
                self.insert(value);
                old
            }

            pub fn contains<Q: ?Sized + $($key)*>(&self, value: &Q) -> bool
            where
                T: Borrow<Q>,
            {
                self.map.contains_key::<Q>(value)
            }

            pub fn get<Q: ?Sized + $($key)*>(&self, value: &Q) -> Option<&T>
            where
                T: Borrow<Q>,
            {
                Some(self.map.get_key_value::<Q>(value)?.0)
            }

            pub fn remove<Q: ?Sized + $($key)*>(&mut self, value: &Q) -> bool
            where
                T: Borrow<Q>,
            {
                self.take::<Q>(value).is_some()
            }

            pub fn take<Q: ?Sized + $($key)*>(&mut self, value: &Q) -> Option<T>
            where
                T: Borrow<Q>,
            {
                Some(self.map.remove_entry::<Q>(value)?.0)
            }

            pub fn is_subset(&self, other: &Self) -> bool { self.iter().all(|member| other.contains::<T>(member)) }

            pub fn is_superset(&self, other: &Self) -> bool { other.is_subset(self) }

            pub fn is_disjoint(&self, other: &Self) -> bool { !self.iter().any(|member| other.contains::<T>(member)) }

            pub fn difference<'a>(&'a self, other: &'a Self) -> Selection<'a, T> { Self::select(self.outside(other), Vec::new()) }

            pub fn symmetric_difference<'a>(&'a self, other: &'a Self) -> Selection<'a, T> { Self::select(self.outside(other), other.outside(self)) }

            pub fn union<'a>(&'a self, other: &'a Self) -> Selection<'a, T> { Self::select(Vec::from_iter(self.iter()), other.outside(self)) }

            pub fn intersection<'a>(&'a self, other: &'a Self) -> Selection<'a, T> {
                let smaller = if self.len() <= other.len() { self } else { other };
                let shared = smaller.iter().filter(|member| other.contains::<T>(*member));
                let ours = shared.filter_map(|member| self.get::<T>(member));
                Self::select(Vec::from_iter(ours), Vec::new())
            }

            fn outside(&self, other: &Self) -> Vec<&T> { Vec::from_iter(self.iter().filter(|member| !other.contains::<T>(*member))) }

            fn select<'a>(mut members: Vec<&'a T>, mut more: Vec<&'a T>) -> Selection<'a, T> {
                members.append(&mut more);
                Self::arrange(members.as_mut_slice());
                Selection { inner: members.into_iter() }
            }
        }

        impl<T $(, $S: Default)?> Default for $Set<T $(, $S)?> {
            fn default() -> Self { $Set { map: Default::default() } }
        }

        impl<T: $($key)* $(, $S: BuildHasher)?> Extend<T> for $Set<T $(, $S)?> {
            fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
                for value in values {
                    self.insert(value);
                }
            }
        }

        impl<'a, T: 'a + Copy + $($key)* $(, $S: BuildHasher)?> Extend<&'a T> for $Set<T $(, $S)?> {
            fn extend<I: IntoIterator<Item = &'a T>>(&mut self, values: I) {
                for value in values {
                    self.insert(*value);
                }
            }
        }

        impl<T: $($key)* $(, $S: BuildHasher + Default)?> FromIterator<T> for $Set<T $(, $S)?> {
            fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
                let mut set = <Self as Default>::default();
                <Self as Extend<T>>::extend(&mut set, values);
                set
            }
        }

        impl<T: $($key)*, const N: usize> From<[T; N]> for $Set<T> {
            fn from(values: [T; N]) -> Self { <Self as FromIterator<T>>::from_iter(values) }
        }

        impl<T: Debug $(, $S)?> Debug for $Set<T $(, $S)?> {
            fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result { f.debug_set().entries(self.iter()).finish() }
        }

        set_operators!([T: Clone + $($key)* $(, $S: BuildHasher + Default)?] $Set<T $(, $S)?>);
    };
}

macro_rules! set_operators {
    ($generics:tt $set:ty) => {
        set_operators!($generics $set, BitOr bitor union);
        set_operators!($generics $set, BitAnd bitand intersection);
        set_operators!($generics $set, BitXor bitxor symmetric_difference);
        set_operators!($generics $set, Sub sub difference);
    };
    ([$($generics:tt)*] $set:ty, $Trait:ident $method:ident $operation:ident) => {
        impl<$($generics)*> crate::ops::$Trait<&$set> for &$set {
            type Output = $set;

            fn $method(self, other: &$set) -> $set { self.$operation(other).cloned().collect() }
        }
    };
}
