//! How strings are built, compared, indexed and shown.

use crate::borrow::Cow;
use crate::cmp::Ordering;
use crate::convert::Infallible;
use crate::fmt::{self, Debug, Display, Formatter};
use crate::hash::{Hash, Hasher};
use crate::ops::{Add, AddAssign, Deref, DerefMut, Index, IndexMut};
use crate::str::{FromStr, StrIndex, str_eq};

impl Deref for String {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl DerefMut for String {
    fn deref_mut(&mut self) -> &mut str {
        self.as_mut_str()
    }
}

impl<I: StrIndex> Index<I> for String {
    type Output = str;

    #[track_caller]
    fn index(&self, range: I) -> &str {
        &self.as_str()[range]
    }
}

impl<I: StrIndex> IndexMut<I> for String {
    #[track_caller]
    fn index_mut(&mut self, range: I) -> &mut str {
        &mut self.as_mut_str()[range]
    }
}

impl Clone for String {
    fn clone(&self) -> String {
        String::from(self.as_str())
    }
}

impl Default for String {
    fn default() -> String {
        String::new()
    }
}

impl Display for String {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Debug for String {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(self.as_str(), f)
    }
}

impl fmt::Write for String {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push_str(text);
        Ok(())
    }

    fn write_char(&mut self, c: char) -> fmt::Result {
        self.push(c);
        Ok(())
    }

    fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) -> fmt::Result {
        fmt::write(self, arguments)
    }
}

macro_rules! equal_text {
    ($($left:ty, $right:ty;)*) => {$(
        impl PartialEq<$right> for $left {
            fn eq(&self, other: &$right) -> bool {
                str_eq(self, other)
            }
        }
    )*};
}

equal_text! {
    String, String;
    String, str;
    String, &str;
    String, Cow<'_, str>;
    str, String;
    str, Cow<'_, str>;
    &str, String;
    &str, Cow<'_, str>;
    Cow<'_, str>, String;
    Cow<'_, str>, str;
    Cow<'_, str>, &str;
}

impl Eq for String {}

impl PartialOrd for String {
    fn partial_cmp(&self, other: &String) -> Option<Ordering> {
        Some(Ord::cmp(self.as_str(), other.as_str()))
    }
}

impl Ord for String {
    fn cmp(&self, other: &String) -> Ordering {
        Ord::cmp(self.as_str(), other.as_str())
    }
}

impl Hash for String {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Hash::hash(self.as_str(), state)
    }
}

impl Add<&str> for String {
    type Output = String;

    fn add(mut self, text: &str) -> String {
        self.push_str(text);
        self
    }
}

impl AddAssign<&str> for String {
    fn add_assign(&mut self, text: &str) {
        self.push_str(text);
    }
}

impl AsRef<str> for String {
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}

impl AsRef<[u8]> for String {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl FromStr for String {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<String, Infallible> {
        Ok(String::from(text))
    }
}

impl From<char> for String {
    fn from(c: char) -> String {
        let mut text = String::new();
        text.push(c);
        text
    }
}

macro_rules! from_text {
    ($($type:ty),*) => {$(
        impl From<$type> for String {
            fn from(source: $type) -> String {
                let mut text = String::with_capacity(source.len());
                text.push_str(&source);
                text
            }
        }
    )*};
}

from_text!(&str, &mut str, &String, Box<str>, Cow<'_, str>);

macro_rules! gather {
    ($([$($lifetime:tt)*] $type:ty: |$item:ident| $push:ident($part:expr);)*) => {$(
        impl<$($lifetime)*> Extend<$type> for String {
            fn extend<I: IntoIterator<Item = $type>>(&mut self, items: I) {
                for $item in items {
                    self.$push($part);
                }
            }
        }

        impl<$($lifetime)*> FromIterator<$type> for String {
            fn from_iter<I: IntoIterator<Item = $type>>(items: I) -> String {
                let mut text = String::new();
                <String as Extend<$type>>::extend(&mut text, items);
                text
            }
        }
    )*};
}

gather! {
    [] char: |c| push(c);
    ['a] &'a char: |c| push(*c);
    ['a] &'a str: |text| push_str(text);
    [] String: |text| push_str(&text);
    [] Box<str>: |text| push_str(&text);
    ['a] Cow<'a, str>: |text| push_str(&text);
}
