//! The methods of string slices.

mod chars;
mod index;
pub mod pattern;
mod search;
mod split;
pub(crate) mod utf8;

pub use self::chars::{Bytes, CharIndices, Chars};
pub use self::index::StrIndex;
pub use self::search::{MatchIndices, Matches};
pub use self::split::{Lines, RSplit, RSplitN, Split, SplitAsciiWhitespace, SplitInclusive};
pub use self::split::{SplitN, SplitTerminator, SplitWhitespace};
pub use self::utf8::{Utf8Error, from_utf8};

use crate::char::Spelling;
use crate::cmp::Ordering;
use crate::fmt::{self, Display, Formatter};
use crate::hash::{Hash, Hasher};
use crate::intrinsics::{slice_get, slice_len, slice_part, str_as_bytes, str_from_bytes};

pub trait FromStr: Sized {
    type Err;

    fn from_str(text: &str) -> Result<Self, Self::Err>;
}

impl str {
    pub fn len(&self) -> usize {
        slice_len(str_as_bytes(self))
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn as_bytes(&self) -> &[u8] {
        str_as_bytes(self)
    }

    pub fn from_utf8(bytes: &[u8]) -> Result<&str, Utf8Error> {
        from_utf8(bytes)
    }

    pub fn is_char_boundary(&self, index: usize) -> bool {
        if index >= self.len() {
            return index == self.len();
        }
        !utf8::is_continuation(*slice_get(self.as_bytes(), index))
    }

    #[track_caller]
    pub fn split_at(&self, mid: usize) -> (&str, &str) {
        (&self[..mid], self.after(mid))
    }

    pub fn split_at_checked(&self, mid: usize) -> Option<(&str, &str)> {
        if self.is_char_boundary(mid) { Some(self.split_at(mid)) } else { None }
    }

    pub fn parse<F: FromStr>(&self) -> Result<F, F::Err> {
        F::from_str(self)
    }

    pub fn repeat(&self, count: usize) -> String {
        let mut text = String::with_capacity(self.len().saturating_mul(count));
        for _ in 0..count {
            text.push_str(self);
        }
        text
    }

    pub fn to_lowercase(&self) -> String {
        if self.is_ascii() {
            return self.to_ascii_lowercase();
        }
        let is_cased = |c: char| c.is_lowercase() || c.is_uppercase();
        let mut text = String::new();
        for (at, c) in self.char_indices() {
            // Sigma has a form of its own for the end of a word.
            let is_final_sigma = c == 'Σ'
                && self.between(0, at).ends_with(is_cased)
                && !self.after(at + 2).starts_with(is_cased);
            text.extend(if is_final_sigma { 'ς' } else { c }.to_lowercase());
        }
        text
    }

    pub fn to_uppercase(&self) -> String {
        if self.is_ascii() {
            return self.to_ascii_uppercase();
        }
        self.chars().flat_map(char::to_uppercase).collect()
    }

    pub fn escape_debug(&self) -> Spelling {
        self.chars().flat_map(char::escape_debug).collect()
    }

    pub fn escape_default(&self) -> Spelling {
        self.chars().flat_map(char::escape_default).collect()
    }

    pub fn escape_unicode(&self) -> Spelling {
        self.chars().flat_map(char::escape_unicode).collect()
    }

    pub fn encode_utf16(&self) -> crate::vec::IntoIter<u16> {
        let mut units: Vec<u16> = Vec::new();
        for c in self.chars() {
            match (c as u32).checked_sub(0x10000) {
                Some(high) => {
                    units.push(0xd800 | (high >> 10) as u16);
                    units.push(0xdc00 | high as u16 & 0x3ff);
                }
                None => units.push(c as u16),
            }
        }
        units.into_iter()
    }

    pub fn into_string(self: Box<str>) -> String {
        String::from(&*self)
    }

    /// The text between two indices, which the caller knows to be boundaries.
    pub(crate) fn between(&self, start: usize, end: usize) -> &str {
        str_from_bytes(slice_part(str_as_bytes(self), start, end - start))
    }

    pub(crate) fn after(&self, start: usize) -> &str {
        self.between(start, self.len())
    }

    pub(crate) fn char_count(&self) -> usize {
        let mut count: usize = 0;
        for byte in self.as_bytes() {
            count += !utf8::is_continuation(*byte) as usize;
        }
        count
    }

    pub(crate) fn first_chars(&self, count: usize) -> &str {
        let mut end: usize = 0;
        let mut taken: usize = 0;
        while taken < count && end < self.len() {
            end += utf8::width(self.as_bytes()[end]);
            taken += 1;
        }
        self.between(0, end)
    }
}

#[lang = "str_eq"]
pub fn str_eq(left: &str, right: &str) -> bool {
    <[u8] as PartialEq>::eq(left.as_bytes(), right.as_bytes())
}

impl PartialEq for str {
    fn eq(&self, other: &str) -> bool {
        str_eq(self, other)
    }
}

impl Eq for str {}

impl PartialOrd for str {
    fn partial_cmp(&self, other: &str) -> Option<Ordering> {
        Some(Ord::cmp(self, other))
    }
}

impl Ord for str {
    fn cmp(&self, other: &str) -> Ordering {
        <[u8] as Ord>::cmp(self.as_bytes(), other.as_bytes())
    }
}

impl Hash for str {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(self.as_bytes());
        // No text has this byte, so it marks where one string ends and the next begins.
        state.write_u8(0xff);
    }
}

impl Default for &str {
    fn default() -> Self {
        ""
    }
}

impl AsRef<str> for str {
    fn as_ref(&self) -> &str {
        self
    }
}

impl AsRef<[u8]> for str {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseBoolError;

impl Display for ParseBoolError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad("provided string was not `true` or `false`")
    }
}

impl FromStr for bool {
    type Err = ParseBoolError;

    fn from_str(text: &str) -> Result<bool, ParseBoolError> {
        match text {
            "true" => Ok(true),
            "false" => Ok(false),
            _ => Err(ParseBoolError),
        }
    }
}
