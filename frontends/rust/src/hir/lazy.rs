//! Parts of a cached crate that are decoded only if a program reaches them.

use std::sync::OnceLock;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A value that is stored as bytes and decoded on first use.
#[derive(Clone, Debug)]
pub(crate) struct Lazy<T> {
    encoded: Box<[u8]>,
    value: OnceLock<Box<T>>,
}

impl<T> From<T> for Lazy<T> {
    fn from(value: T) -> Self {
        Self { encoded: Box::default(), value: Box::new(value).into() }
    }
}

impl<T: DeserializeOwned> std::ops::Deref for Lazy<T> {
    type Target = T;

    fn deref(&self) -> &T {
        let decode = || postcard::from_bytes(&self.encoded).expect("this build encoded it");
        self.value.get_or_init(decode)
    }
}

impl<T: Serialize + DeserializeOwned> Serialize for Lazy<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let encoded = postcard::to_allocvec::<T>(self).map_err(serde::ser::Error::custom)?;
        serializer.serialize_bytes(&encoded)
    }
}

impl<'de, T> Deserialize<'de> for Lazy<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self { encoded: <&[u8]>::deserialize(deserializer)?.into(), value: OnceLock::new() })
    }
}
