//! Owned values and the borrowed forms that compare and hash as they do.

use crate::fmt::{self, Debug, Display, Formatter};
use crate::ops::{Add, AddAssign, Deref};

pub trait Borrow<Borrowed: ?Sized> {
    fn borrow(&self) -> &Borrowed;
}

pub trait BorrowMut<Borrowed: ?Sized>: Borrow<Borrowed> {
    fn borrow_mut(&mut self) -> &mut Borrowed;
}

macro_rules! borrows {
    ($([$($generics:tt)*] $type:ty => $borrowed:ty;)*) => {$(
        impl<$($generics)*> Borrow<$borrowed> for $type {
            fn borrow(&self) -> &$borrowed {
                self
            }
        }
    )*};
}

borrows! {
    [T: ?Sized] T => T;
    [T: ?Sized] &T => T;
    [T: ?Sized] &mut T => T;
    [T] Vec<T> => [T];
    [T, const N: usize] [T; N] => [T];
    [] String => str;
    [B: ?Sized + ToOwned] Cow<'_, B> => B;
}

impl<T: ?Sized> BorrowMut<T> for T {
    fn borrow_mut(&mut self) -> &mut T {
        self
    }
}

impl<T: ?Sized> BorrowMut<T> for &mut T {
    fn borrow_mut(&mut self) -> &mut T {
        &mut **self
    }
}

impl<T> BorrowMut<[T]> for Vec<T> {
    fn borrow_mut(&mut self) -> &mut [T] {
        self.as_mut_slice()
    }
}

pub trait ToOwned {
    type Owned: Borrow<Self>;

    fn to_owned(&self) -> Self::Owned;

    fn clone_into(&self, target: &mut Self::Owned) {
        *target = Self::to_owned(self);
    }
}

impl<T: Clone> ToOwned for T {
    type Owned = T;

    fn to_owned(&self) -> T {
        T::clone(self)
    }
}

impl<T: Clone> ToOwned for [T] {
    type Owned = Vec<T>;

    fn to_owned(&self) -> Vec<T> {
        self.to_vec()
    }
}

impl ToOwned for str {
    type Owned = String;

    fn to_owned(&self) -> String {
        String::from(self)
    }
}

pub enum Cow<'a, B: ?Sized + ToOwned + 'a> {
    Borrowed(&'a B),
    Owned(B::Owned),
}

impl<B: ?Sized + ToOwned> Cow<'_, B> {
    pub fn to_mut(&mut self) -> &mut B::Owned {
        match self {
            Cow::Borrowed(borrowed) => {
                *self = Cow::Owned(B::to_owned(*borrowed));
                self.to_mut()
            }
            Cow::Owned(owned) => owned,
        }
    }

    pub fn into_owned(self) -> B::Owned {
        match self {
            Cow::Borrowed(borrowed) => B::to_owned(borrowed),
            Cow::Owned(owned) => owned,
        }
    }
}

impl<B: ?Sized + ToOwned> Deref for Cow<'_, B> {
    type Target = B;

    fn deref(&self) -> &B {
        match self {
            Cow::Borrowed(borrowed) => *borrowed,
            Cow::Owned(owned) => <B::Owned as Borrow<B>>::borrow(owned),
        }
    }
}

impl<B: ?Sized + ToOwned> AsRef<B> for Cow<'_, B> {
    fn as_ref(&self) -> &B {
        &**self
    }
}

impl<B: ?Sized + ToOwned> Clone for Cow<'_, B> {
    fn clone(&self) -> Self {
        match self {
            Cow::Borrowed(borrowed) => Cow::Borrowed(*borrowed),
            Cow::Owned(_) => Cow::Owned(B::to_owned(&**self)),
        }
    }
}

impl<B: ?Sized + ToOwned> Default for Cow<'_, B>
where
    B::Owned: Default,
{
    fn default() -> Self {
        Cow::Owned(Default::default())
    }
}

compares_as!([B: ?Sized + ToOwned] Cow<'_, B>, B: |it| &**it);

impl<B: ?Sized + ToOwned + Display> Display for Cow<'_, B> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        <B as Display>::fmt(&**self, f)
    }
}

impl<B: ?Sized + ToOwned + Debug> Debug for Cow<'_, B> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        <B as Debug>::fmt(&**self, f)
    }
}

macro_rules! into_cow {
    ($([$($generics:tt)*] $source:ty => $Variant:ident $borrowed:ty;)*) => {$(
        impl<'a, $($generics)*> From<$source> for Cow<'a, $borrowed> {
            fn from(source: $source) -> Cow<'a, $borrowed> {
                Cow::<'a, $borrowed>::$Variant(source)
            }
        }
    )*};
}

into_cow! {
    [] &'a str => Borrowed str;
    [] &'a String => Borrowed str;
    [] String => Owned str;
    [T: Clone] &'a [T] => Borrowed [T];
    [T: Clone] &'a Vec<T> => Borrowed [T];
    [T: Clone, const N: usize] &'a [T; N] => Borrowed [T];
    [T: Clone] Vec<T> => Owned [T];
}

impl<'a> AddAssign<&'a str> for Cow<'a, str> {
    fn add_assign(&mut self, text: &'a str) {
        self.to_mut().push_str(text);
    }
}

impl<'a> Add<&'a str> for Cow<'a, str> {
    type Output = Cow<'a, str>;

    fn add(mut self, text: &'a str) -> Cow<'a, str> {
        self.to_mut().push_str(text);
        self
    }
}
