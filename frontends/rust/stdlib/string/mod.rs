//! Growable strings.

mod traits;

use crate::borrow::Cow;
use crate::fmt::{self, Display, Formatter};
use crate::intrinsics::{panic, str_from_bytes, str_from_bytes_mut};
use crate::ops::RangeBounds;
use crate::str::{Utf8Error, from_utf8, utf8};

#[lang = "string"]
pub struct String {
    bytes: Vec<u8>,
}

pub type Drain<'a> = crate::vec::Drain<'a, char>;
pub type ParseError = crate::convert::Infallible;

pub trait ToString {
    fn to_string(&self) -> String;
}

impl<T: Display + ?Sized> ToString for T {
    fn to_string(&self) -> String {
        fmt::format(format_args!("{}", self))
    }
}

impl String {
    pub fn new() -> String {
        String { bytes: Vec::new() }
    }

    pub fn with_capacity(capacity: usize) -> String {
        String { bytes: Vec::with_capacity(capacity) }
    }

    pub fn from_utf8(bytes: Vec<u8>) -> Result<String, FromUtf8Error> {
        match from_utf8(bytes.as_slice()).err() {
            Some(error) => Err(FromUtf8Error { bytes, error }),
            None => Ok(String { bytes }),
        }
    }

    pub fn from_utf8_lossy(bytes: &[u8]) -> Cow<'_, str> {
        let mut text = String::new();
        let mut rest = bytes;
        while let Err(error) = from_utf8(rest) {
            let valid = error.valid_up_to();
            text.bytes.push_bytes(&rest[..valid]);
            text.push(char::REPLACEMENT_CHARACTER);
            rest = &rest[error.error_len().map_or(rest.len(), |len| valid + len)..];
        }
        if text.is_empty() {
            return Cow::Borrowed(str_from_bytes(bytes));
        }
        text.bytes.push_bytes(rest);
        Cow::Owned(text)
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    pub fn capacity(&self) -> usize {
        self.bytes.capacity()
    }

    pub fn reserve(&mut self, additional: usize) {
        self.bytes.reserve(additional)
    }

    pub fn reserve_exact(&mut self, additional: usize) {
        self.bytes.reserve_exact(additional)
    }

    pub fn shrink_to_fit(&mut self) {
        self.bytes.shrink_to_fit()
    }

    pub fn as_str(&self) -> &str {
        str_from_bytes(self.bytes.as_slice())
    }

    pub fn as_mut_str(&mut self) -> &mut str {
        str_from_bytes_mut(self.bytes.as_mut_slice())
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.as_slice()
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    pub fn into_boxed_str(self) -> Box<str> {
        Box::owning(self.leak())
    }

    pub fn leak<'a>(self) -> &'a mut str {
        str_from_bytes_mut(self.bytes.leak())
    }

    pub fn push(&mut self, c: char) {
        if c < '\u{80}' {
            self.bytes.push(c as u8);
        } else {
            let mut encoded: [u8; 4] = [0; 4];
            self.push_str(c.encode_utf8(&mut encoded));
        }
    }

    pub fn push_str(&mut self, text: &str) {
        self.bytes.push_bytes(text.as_bytes());
    }

    pub fn pop(&mut self) -> Option<char> {
        let c = self.chars().next_back()?;
        self.bytes.len -= c.len_utf8();
        Some(c)
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
    }

    #[track_caller]
    pub fn truncate(&mut self, new_len: usize) {
        if new_len <= self.len() {
            assert!(self.is_char_boundary(new_len));
            self.bytes.truncate(new_len);
        }
    }

    #[track_caller]
    pub fn split_off(&mut self, at: usize) -> String {
        assert!(self.is_char_boundary(at));
        String { bytes: self.bytes.split_off(at) }
    }

    #[track_caller]
    pub fn insert(&mut self, idx: usize, c: char) {
        let mut encoded: [u8; 4] = [0; 4];
        self.insert_str(idx, c.encode_utf8(&mut encoded));
    }

    #[track_caller]
    pub fn insert_str(&mut self, idx: usize, text: &str) {
        assert!(self.is_char_boundary(idx));
        self.overwrite(idx, idx, text);
    }

    #[track_caller]
    pub fn remove(&mut self, index: usize) -> char {
        if self.as_str()[index..].is_empty() {
            panic("cannot remove a char from the end of a string");
        }
        let c = utf8::decode(self.as_bytes(), index);
        self.overwrite(index, index + c.len_utf8(), "");
        c
    }

    #[track_caller]
    pub fn replace_range<R: RangeBounds<usize>>(&mut self, range: R, replacement: &str) {
        let (start, end) = self.resolve(&range);
        self.overwrite(start, end, replacement);
    }

    #[track_caller]
    pub fn drain<R: RangeBounds<usize>>(&mut self, range: R) -> Drain<'_> {
        let (start, end) = self.resolve(&range);
        let removed: Vec<char> = self.between(start, end).chars().collect();
        self.overwrite(start, end, "");
        crate::vec::Drain::new(removed)
    }

    pub fn retain<F: FnMut(char) -> bool>(&mut self, mut keep: F) {
        *self = self.chars().filter(|c| keep(*c)).collect();
    }

    fn overwrite(&mut self, start: usize, end: usize, text: &str) {
        let tail = self.bytes.split_off(end);
        self.bytes.truncate(start);
        self.push_str(text);
        self.bytes.push_bytes(tail.as_slice());
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FromUtf8Error {
    bytes: Vec<u8>,
    error: Utf8Error,
}

impl FromUtf8Error {
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.as_slice()
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    pub fn utf8_error(&self) -> Utf8Error {
        self.error
    }
}

impl Display for FromUtf8Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.error, f)
    }
}
