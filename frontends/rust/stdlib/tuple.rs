//! The traits of tuples, up to twelve fields.

use crate::cmp::Ordering;
use crate::fmt::{self, Debug, Formatter};
use crate::hash::{Hash, Hasher};

macro_rules! tuple {
    ($($T:ident $index:tt)*) => {
        impl<$($T: Copy),*> Copy for ($($T,)*) {}

        impl<$($T: Clone),*> Clone for ($($T,)*) {
            fn clone(&self) -> Self {
                ($(Clone::clone(&self.$index),)*)
            }
        }

        impl<$($T: Default),*> Default for ($($T,)*) {
            fn default() -> Self {
                ($(<$T as Default>::default(),)*)
            }
        }

        impl<$($T: PartialEq),*> PartialEq for ($($T,)*) {
            fn eq(&self, other: &Self) -> bool {
                $(self.$index == other.$index &&)* true
            }
        }

        impl<$($T: Eq),*> Eq for ($($T,)*) {}

        impl<$($T: PartialOrd),*> PartialOrd for ($($T,)*) {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                $(match PartialOrd::partial_cmp(&self.$index, &other.$index) {
                    Some(Ordering::Equal) => {}
                    decided => return decided,
                })*
                Some(Ordering::Equal)
            }
        }

        impl<$($T: Ord),*> Ord for ($($T,)*) {
            fn cmp(&self, other: &Self) -> Ordering {
                $(match Ord::cmp(&self.$index, &other.$index) {
                    Ordering::Equal => {}
                    decided => return decided,
                })*
                Ordering::Equal
            }
        }

        impl<$($T: Hash),*> Hash for ($($T,)*) {
            fn hash<State: Hasher>(&self, state: &mut State) {
                $(Hash::hash(&self.$index, state);)*
            }
        }

        impl<$($T: Debug),*> Debug for ($($T,)*) {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                f.debug_tuple("")$(.field(&self.$index))*.finish()
            }
        }
    };
}

tuple!(A 0);
tuple!(A 0 B 1);
tuple!(A 0 B 1 C 2);
tuple!(A 0 B 1 C 2 D 3);
tuple!(A 0 B 1 C 2 D 3 E 4);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10);
tuple!(A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);

impl Copy for () {}

impl Clone for () {
    fn clone(&self) {}
}

impl Default for () {
    fn default() {}
}

impl PartialEq for () {
    fn eq(&self, _other: &()) -> bool {
        true
    }
}

impl Eq for () {}

impl PartialOrd for () {
    fn partial_cmp(&self, _other: &()) -> Option<Ordering> {
        Some(Ordering::Equal)
    }
}

impl Ord for () {
    fn cmp(&self, _other: &()) -> Ordering {
        Ordering::Equal
    }
}

impl Hash for () {
    fn hash<H: Hasher>(&self, _state: &mut H) {}
}

impl Debug for () {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad("()")
    }
}
