//! Interned names.

use std::sync::{LazyLock, Mutex, PoisonError};
use std::{cmp, fmt, hash, ops, ptr};

use frontdoor_sdk::surface::Span;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A spelling that is copied, hashed and tested for equality as one word. It is ordered as text.
///
/// Each spelling is kept for the life of the process, so that crates can share them freely.
#[derive(Clone, Copy)]
pub(crate) struct Symbol(&'static &'static str);

impl Symbol {
    pub(crate) fn new(text: &str) -> Self {
        static ALL: LazyLock<Mutex<FxHashMap<&str, Symbol>>> = LazyLock::new(Mutex::default);
        let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
        all.get(text).copied().unwrap_or_else(|| {
            let symbol = Self(Box::leak(Box::new(&*String::leak(text.into()))));
            all.insert(symbol.as_str(), symbol);
            symbol
        })
    }

    pub(crate) fn as_str(self) -> &'static str {
        self.0
    }
}

impl ops::Deref for Symbol {
    type Target = str;

    fn deref(&self) -> &str {
        self.0
    }
}

impl PartialEq for Symbol {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.0, other.0)
    }
}

impl Eq for Symbol {}

impl PartialEq<&str> for Symbol {
    fn eq(&self, other: &&str) -> bool {
        self.0 == other
    }
}

impl hash::Hash for Symbol {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        ptr::hash(self.0, state);
    }
}

impl PartialOrd for Symbol {
    fn partial_cmp(&self, other: &Self) -> Option<cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Symbol {
    fn cmp(&self, other: &Self) -> cmp::Ordering {
        self.0.cmp(other.0)
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}

impl Serialize for Symbol {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de> Deserialize<'de> for Symbol {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&str>::deserialize(deserializer).map(Self::new)
    }
}

super::plain! {
    /// A name where it is written.
    pub(crate) struct Ident {
        pub name: Symbol,
        pub span: Span,
    }
}
