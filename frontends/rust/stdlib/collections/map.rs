//! What hash maps and ordered maps have in common.
//!
//! Each has a field `store` and a method `locate`, and its module imports `Store`, `Place`, `Gap`
//! and the iterators over pairs from its kind of storage.

/// Lets an iterator that only borrows be cloned, and shown as the list of its items.
macro_rules! listed {
    ($Iter:ident<$($T:ident),*> showing $($Shown:ident),*) => {
        impl<$($T),*> Clone for $Iter<'_, $($T),*> {
            fn clone(&self) -> Self {
                $Iter { inner: self.inner.clone() }
            }
        }

        impl<$($T),*> crate::fmt::Debug for $Iter<'_, $($T),*>
        where
            $($Shown: crate::fmt::Debug),*
        {
            fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result {
                f.debug_list().entries(self.clone()).finish()
            }
        }
    };
}

macro_rules! map_iterators {
    ($($Iter:ident [$($generics:tt)*] $inner:ty => $item:ty, |$pair:ident| $given:expr;)*) => {$(
        pub struct $Iter<$($generics)*> {
            inner: $inner,
        }

        projection!([$($generics)*] $Iter<$($generics)*> => $item, |$pair| $given);
    )*};
}

/// `$S` is the parameter for the hasher, if there is one, and `$key` is what keys must implement.
macro_rules! map {
    ($Map:ident<K, V $(, $S:ident)?> [$($key:tt)*]) => {
        map_iterators! {
            Iter ['a, K, V] Pairs<'a, K, V> => (&'a K, &'a V), |pair| (&pair.0, &pair.1);
            IterMut ['a, K, V] PairsMut<'a, K, V> => (&'a K, &'a mut V), |pair| (&pair.0, &mut pair.1);
            Keys ['a, K, V] Pairs<'a, K, V> => &'a K, |pair| &pair.0;
            Values ['a, K, V] Pairs<'a, K, V> => &'a V, |pair| &pair.1;
            ValuesMut ['a, K, V] PairsMut<'a, K, V> => &'a mut V, |pair| &mut pair.1;
            IntoIter [K, V] IntoPairs<K, V> => (K, V), |pair| pair;
            IntoKeys [K, V] IntoPairs<K, V> => K, |pair| pair.0;
            IntoValues [K, V] IntoPairs<K, V> => V, |pair| pair.1;
        }

        listed!(Iter<K, V> showing K, V);
        listed!(Keys<K, V> showing K);
        listed!(Values<K, V> showing V);

        iterable!(['a, K, V $(, $S)?] &'a $Map<K, V $(, $S)?> => (&'a K, &'a V), Iter<'a, K, V>, iter);
        iterable!(['a, K, V $(, $S)?] &'a mut $Map<K, V $(, $S)?> => (&'a K, &'a mut V), IterMut<'a, K, V>, iter_mut);

        impl<K, V $(, $S)?> IntoIterator for $Map<K, V $(, $S)?> {
            type Item = (K, V);
            type IntoIter = IntoIter<K, V>;

            fn into_iter(self) -> IntoIter<K, V> {
                IntoIter { inner: self.store.into_pairs() }
            }
        }

        impl<K, V $(, $S)?> $Map<K, V $(, $S)?> {
            pub fn len(&self) -> usize { self.store.len() }

            pub fn is_empty(&self) -> bool { self.store.len() == 0 }

            pub fn clear(&mut self) { self.store = Store::new(); }

            pub fn retain<F: FnMut(&K, &mut V) -> bool>(&mut self, keep: F) { self.store.retain(keep) }

            pub fn iter(&self) -> Iter<'_, K, V> { Iter { inner: self.store.pairs() } }

            pub fn iter_mut(&mut self) -> IterMut<'_, K, V> { IterMut { inner: self.store.pairs_mut() } }

            pub fn keys(&self) -> Keys<'_, K, V> { Keys { inner: self.store.pairs() } }

            pub fn values(&self) -> Values<'_, K, V> { Values { inner: self.store.pairs() } }

            pub fn values_mut(&mut self) -> ValuesMut<'_, K, V> { ValuesMut { inner: self.store.pairs_mut() } }

            pub fn into_keys(self) -> IntoKeys<K, V> { IntoKeys { inner: self.store.into_pairs() } }

            pub fn into_values(self) -> IntoValues<K, V> { IntoValues { inner: self.store.into_pairs() } }
        }

        impl<K: $($key)*, V $(, $S: BuildHasher)?> $Map<K, V $(, $S)?> {
            pub fn contains_key<Q: ?Sized + $($key)*>(&self, key: &Q) -> bool
            where
                K: Borrow<Q>,
            {
                self.locate::<Q>(key).is_ok()
            }

            pub fn get<Q: ?Sized + $($key)*>(&self, key: &Q) -> Option<&V>
            where
                K: Borrow<Q>,
            {
                match self.locate::<Q>(key) {
                    Ok(place) => Some(&self.store.pair(place).1),
                    Err(_) => None,
                }
            }

            pub fn get_mut<Q: ?Sized + $($key)*>(&mut self, key: &Q) -> Option<&mut V>
            where
                K: Borrow<Q>,
            {
                match self.locate::<Q>(key) {
                    Ok(place) => Some(&mut self.store.pair_mut(place).1),
                    Err(_) => None,
                }
            }

            pub fn get_key_value<Q: ?Sized + $($key)*>(&self, key: &Q) -> Option<(&K, &V)>
            where
                K: Borrow<Q>,
            {
                let pair = self.store.pair(self.locate::<Q>(key).ok()?);
                Some((&pair.0, &pair.1))
            }

            pub fn remove<Q: ?Sized + $($key)*>(&mut self, key: &Q) -> Option<V>
            where
                K: Borrow<Q>,
            {
                Some(self.remove_entry::<Q>(key)?.1)
            }

            pub fn remove_entry<Q: ?Sized + $($key)*>(&mut self, key: &Q) -> Option<(K, V)>
            where
                K: Borrow<Q>,
            {
                let place = self.locate::<Q>(key).ok()?;
                Some(self.store.remove(place))
            }

            pub fn insert(&mut self, key: K, value: V) -> Option<V> {
                match self.locate::<K>(&key) {
                    Ok(place) => Some(mem::replace(&mut self.store.pair_mut(place).1, value)),
                    Err(gap) => {
                        self.store.insert(gap, key, value);
                        None
                    }
                }
            }

            pub fn entry(&mut self, key: K) -> Entry<'_, K, V> {
                match self.locate::<K>(&key) {
                    Ok(place) => Entry::Occupied(OccupiedEntry { store: &mut self.store, place }),
                    Err(gap) => Entry::Vacant(VacantEntry { store: &mut self.store, gap, key }),
                }
            }
        }

        impl<K, V, Q $(, $S: BuildHasher)?> crate::ops::Index<&Q> for $Map<K, V $(, $S)?>
        where
            K: Borrow<Q> + $($key)*,
            Q: ?Sized + $($key)*,
        {
            type Output = V;

            #[track_caller]
            fn index(&self, key: &Q) -> &V {
                self.get::<Q>(key).expect("no entry found for key")
            }
        }

        impl<K: $($key)*, V $(, $S: BuildHasher)?> Extend<(K, V)> for $Map<K, V $(, $S)?> {
            fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, pairs: I) {
                for (key, value) in pairs {
                    self.insert(key, value);
                }
            }
        }

        impl<'a, K, V $(, $S: BuildHasher)?> Extend<(&'a K, &'a V)> for $Map<K, V $(, $S)?>
        where
            K: Copy + $($key)*,
            V: Copy,
        {
            fn extend<I: IntoIterator<Item = (&'a K, &'a V)>>(&mut self, pairs: I) {
                for (key, value) in pairs {
                    self.insert(*key, *value);
                }
            }
        }

        impl<K, V $(, $S: BuildHasher + Default)?> FromIterator<(K, V)> for $Map<K, V $(, $S)?>
        where
            K: $($key)*,
        {
            fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
                let mut map = <Self as Default>::default();
                <Self as Extend<(K, V)>>::extend(&mut map, pairs);
                map
            }
        }

        impl<K: $($key)*, V, const N: usize> From<[(K, V); N]> for $Map<K, V> {
            fn from(pairs: [(K, V); N]) -> Self {
                <Self as FromIterator<(K, V)>>::from_iter(pairs)
            }
        }

        impl<K: Debug, V: Debug $(, $S)?> Debug for $Map<K, V $(, $S)?> {
            fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result {
                f.debug_map().entries(self.iter()).finish()
            }
        }
    };
}

/// Declares the types through which a map finds a key once, and then reads or changes its pair.
macro_rules! entries {
    () => {
        pub enum Entry<'a, K, V> {
            Occupied(OccupiedEntry<'a, K, V>),
            Vacant(VacantEntry<'a, K, V>),
        }

        impl<'a, K, V> Entry<'a, K, V> {
            pub fn key(&self) -> &K {
                match self {
                    Entry::Occupied(entry) => entry.key(),
                    Entry::Vacant(entry) => entry.key(),
                }
            }

            pub fn or_insert(self, default: V) -> &'a mut V {
                match self {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => entry.insert(default),
                }
            }

            pub fn or_insert_with<F: FnOnce() -> V>(self, default: F) -> &'a mut V {
                match self {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => entry.insert(default()),
                }
            }

            pub fn or_insert_with_key<F: FnOnce(&K) -> V>(self, default: F) -> &'a mut V {
                match self {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => {
                        let value = default(entry.key());
                        entry.insert(value)
                    }
                }
            }

            pub fn or_default(self) -> &'a mut V
            where
                V: Default,
            {
                self.or_insert_with(|| V::default())
            }

            pub fn and_modify<F: FnOnce(&mut V)>(mut self, f: F) -> Self {
                if let Entry::Occupied(entry) = &mut self {
                    f(entry.get_mut());
                }
                self
            }
        }

        pub struct OccupiedEntry<'a, K, V> {
            store: &'a mut Store<K, V>,
            place: Place,
        }

        impl<'a, K, V> OccupiedEntry<'a, K, V> {
            pub fn key(&self) -> &K {
                &self.store.pair(self.place).0
            }

            pub fn get(&self) -> &V {
                &self.store.pair(self.place).1
            }

            pub fn get_mut(&mut self) -> &mut V {
                &mut self.store.pair_mut(self.place).1
            }

            pub fn into_mut(self) -> &'a mut V {
                &mut self.store.pair_mut(self.place).1
            }

            pub fn insert(&mut self, value: V) -> V {
                mem::replace(self.get_mut(), value)
            }

            pub fn remove(self) -> V {
                self.remove_entry().1
            }

            pub fn remove_entry(self) -> (K, V) {
                self.store.remove(self.place)
            }
        }

        pub struct VacantEntry<'a, K, V> {
            store: &'a mut Store<K, V>,
            gap: Gap,
            key: K,
        }

        impl<'a, K, V> VacantEntry<'a, K, V> {
            pub fn key(&self) -> &K {
                &self.key
            }

            pub fn into_key(self) -> K {
                self.key
            }

            pub fn insert(self, value: V) -> &'a mut V {
                let place = self.store.insert(self.gap, self.key, value);
                &mut self.store.pair_mut(place).1
            }
        }
    };
}
