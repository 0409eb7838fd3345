//! Equality and order.

#[lang = "eq"]
pub trait PartialEq<Rhs: ?Sized = Self> {
    fn eq(&self, other: &Rhs) -> bool;

    fn ne(&self, other: &Rhs) -> bool {
        !PartialEq::eq(self, other)
    }
}

pub trait Eq: PartialEq<Self> {
    /// Never called. A derived impl requires here that each field is `Eq`.
    fn assert_fields_are_eq(&self) {}
}

#[lang = "partial_ord"]
pub trait PartialOrd<Rhs: ?Sized = Self>: PartialEq<Rhs> {
    fn partial_cmp(&self, other: &Rhs) -> Option<Ordering>;

    fn lt(&self, other: &Rhs) -> bool {
        matches!(PartialOrd::partial_cmp(self, other), Some(Ordering::Less))
    }

    fn le(&self, other: &Rhs) -> bool {
        matches!(PartialOrd::partial_cmp(self, other), Some(Ordering::Less | Ordering::Equal))
    }

    fn gt(&self, other: &Rhs) -> bool {
        matches!(PartialOrd::partial_cmp(self, other), Some(Ordering::Greater))
    }

    fn ge(&self, other: &Rhs) -> bool {
        matches!(PartialOrd::partial_cmp(self, other), Some(Ordering::Greater | Ordering::Equal))
    }
}

pub trait Ord: Eq + PartialOrd<Self> {
    fn cmp(&self, other: &Self) -> Ordering;

    fn max(self, other: Self) -> Self
    where
        Self: Sized,
    {
        if other < self { self } else { other }
    }

    fn min(self, other: Self) -> Self
    where
        Self: Sized,
    {
        if other < self { other } else { self }
    }

    #[track_caller]
    fn clamp(self, min: Self, max: Self) -> Self
    where
        Self: Sized,
    {
        assert!(min <= max);
        if self < min {
            min
        } else if self > max {
            max
        } else {
            self
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(i8)]
pub enum Ordering {
    Less = -1,
    Equal = 0,
    Greater = 1,
}

impl Ordering {
    pub fn is_eq(self) -> bool {
        matches!(self, Ordering::Equal)
    }

    pub fn is_ne(self) -> bool {
        !self.is_eq()
    }

    pub fn is_lt(self) -> bool {
        matches!(self, Ordering::Less)
    }

    pub fn is_gt(self) -> bool {
        matches!(self, Ordering::Greater)
    }

    pub fn is_le(self) -> bool {
        !self.is_gt()
    }

    pub fn is_ge(self) -> bool {
        !self.is_lt()
    }

    pub fn reverse(self) -> Ordering {
        match self {
            Ordering::Less => Ordering::Greater,
            Ordering::Equal => Ordering::Equal,
            Ordering::Greater => Ordering::Less,
        }
    }

    pub fn then(self, other: Ordering) -> Ordering {
        if self.is_eq() { other } else { self }
    }

    pub fn then_with<F: FnOnce() -> Ordering>(self, f: F) -> Ordering {
        if self.is_eq() { f() } else { self }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reverse<T>(pub T);

impl<T: PartialOrd> PartialOrd for Reverse<T> {
    fn partial_cmp(&self, other: &Reverse<T>) -> Option<Ordering> {
        PartialOrd::partial_cmp(&other.0, &self.0)
    }

    fn lt(&self, other: &Reverse<T>) -> bool {
        other.0 < self.0
    }

    fn le(&self, other: &Reverse<T>) -> bool {
        other.0 <= self.0
    }
}

impl<T: Ord> Ord for Reverse<T> {
    fn cmp(&self, other: &Reverse<T>) -> Ordering {
        Ord::cmp(&other.0, &self.0)
    }
}

pub fn min<T: Ord>(a: T, b: T) -> T {
    Ord::min(a, b)
}

pub fn max<T: Ord>(a: T, b: T) -> T {
    Ord::max(a, b)
}

pub fn min_by<T, F: FnOnce(&T, &T) -> Ordering>(a: T, b: T, compare: F) -> T {
    if compare(&a, &b).is_gt() { b } else { a }
}

pub fn max_by<T, F: FnOnce(&T, &T) -> Ordering>(a: T, b: T, compare: F) -> T {
    if compare(&a, &b).is_gt() { a } else { b }
}

pub fn min_by_key<T, F: FnMut(&T) -> K, K: Ord>(a: T, b: T, mut key: F) -> T {
    if key(&b) < key(&a) { b } else { a }
}

pub fn max_by_key<T, F: FnMut(&T) -> K, K: Ord>(a: T, b: T, mut key: F) -> T {
    if key(&b) < key(&a) { a } else { b }
}

macro_rules! partially_ordered {
    ($($t:ty)*) => {$(
        impl PartialEq for $t {
            fn eq(&self, other: &$t) -> bool {
                *self == *other
            }
        }

        impl PartialOrd for $t {
            fn partial_cmp(&self, other: &$t) -> Option<Ordering> {
                if *self < *other {
                    Some(Ordering::Less)
                } else if *self > *other {
                    Some(Ordering::Greater)
                } else if *self == *other {
                    Some(Ordering::Equal)
                } else {
                    None
                }
            }

            fn lt(&self, other: &$t) -> bool {
                *self < *other
            }

            fn le(&self, other: &$t) -> bool {
                *self <= *other
            }

            fn gt(&self, other: &$t) -> bool {
                *self > *other
            }

            fn ge(&self, other: &$t) -> bool {
                *self >= *other
            }
        }
    )*};
}

macro_rules! totally_ordered {
    ($($t:ty)*) => {$(
        impl Eq for $t {}

        impl Ord for $t {
            fn cmp(&self, other: &$t) -> Ordering {
                if *self < *other {
                    Ordering::Less
                } else if *self == *other {
                    Ordering::Equal
                } else {
                    Ordering::Greater
                }
            }

            fn max(self, other: $t) -> $t {
                if other < self { self } else { other }
            }

            fn min(self, other: $t) -> $t {
                if other < self { other } else { self }
            }

            #[track_caller]
            fn clamp(self, min: $t, max: $t) -> $t {
                assert!(min <= max, "min > max. min = {:?}, max = {:?}", min, max);
                Ord::min(Ord::max(self, min), max)
            }
        }
    )*};
}

partially_ordered!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64 bool char);
totally_ordered!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize bool char);

macro_rules! equal_referents {
    ($($left:ty, $right:ty;)*) => {$(
        impl<A: ?Sized + PartialEq<B>, B: ?Sized> PartialEq<$right> for $left {
            fn eq(&self, other: &$right) -> bool {
                <A as PartialEq<B>>::eq(&**self, &**other)
            }

            fn ne(&self, other: &$right) -> bool {
                <A as PartialEq<B>>::ne(&**self, &**other)
            }
        }
    )*};
}

macro_rules! ordered_referents {
    ($($left:ty, $right:ty;)*) => {$(
        impl<A: ?Sized + PartialOrd<B>, B: ?Sized> PartialOrd<$right> for $left {
            fn partial_cmp(&self, other: &$right) -> Option<Ordering> {
                <A as PartialOrd<B>>::partial_cmp(&**self, &**other)
            }

            fn lt(&self, other: &$right) -> bool {
                <A as PartialOrd<B>>::lt(&**self, &**other)
            }

            fn le(&self, other: &$right) -> bool {
                <A as PartialOrd<B>>::le(&**self, &**other)
            }

            fn gt(&self, other: &$right) -> bool {
                <A as PartialOrd<B>>::gt(&**self, &**other)
            }

            fn ge(&self, other: &$right) -> bool {
                <A as PartialOrd<B>>::ge(&**self, &**other)
            }
        }

        impl<A: ?Sized + Eq> Eq for $left {}

        impl<A: ?Sized + Ord> Ord for $left {
            fn cmp(&self, other: &Self) -> Ordering {
                <A as Ord>::cmp(&**self, &**other)
            }
        }
    )*};
}

equal_referents!(&A, &B; &mut A, &mut B; &A, &mut B; &mut A, &B;);
ordered_referents!(&A, &B; &mut A, &mut B;);
