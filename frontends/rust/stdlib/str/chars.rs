//! Going through a string's characters or bytes.

use super::utf8;
use crate::fmt::{self, Debug, Formatter};
use crate::iter::Copied;
use crate::slice;

impl str {
    pub fn chars(&self) -> Chars<'_> {
        Chars { text: self, front: 0, back: self.len() }
    }

    pub fn char_indices(&self) -> CharIndices<'_> {
        CharIndices(self.chars())
    }

    pub fn bytes(&self) -> Bytes<'_> {
        self.as_bytes().iter().copied()
    }
}

pub type Bytes<'a> = Copied<slice::Iter<'a, u8>>;

#[derive(Clone)]
pub struct Chars<'a> {
    text: &'a str,
    front: usize,
    back: usize,
}

impl<'a> Chars<'a> {
    pub fn as_str(&self) -> &'a str {
        self.text.between(self.front, self.back)
    }
}

impl<'a> Iterator for Chars<'a> {
    type Item = char;

    fn next(&mut self) -> Option<char> {
        if self.front == self.back {
            return None;
        }
        let c = utf8::decode(self.text.as_bytes(), self.front);
        self.front += c.len_utf8();
        Some(c)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let bytes = self.back - self.front;
        ((bytes + 3) / 4, Some(bytes))
    }

    fn count(self) -> usize {
        self.as_str().char_count()
    }

    fn last(mut self) -> Option<char> {
        self.next_back()
    }
}

impl<'a> DoubleEndedIterator for Chars<'a> {
    fn next_back(&mut self) -> Option<char> {
        if self.front == self.back {
            return None;
        }
        self.back = utf8::start_of(self.text.as_bytes(), self.back - 1);
        Some(utf8::decode(self.text.as_bytes(), self.back))
    }
}

impl Debug for Chars<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("Chars(")?;
        f.debug_list().entries(self.clone()).finish()?;
        f.write_str(")")
    }
}

#[derive(Clone, Debug)]
pub struct CharIndices<'a>(Chars<'a>);

impl<'a> CharIndices<'a> {
    pub fn as_str(&self) -> &'a str {
        self.0.as_str()
    }

    pub fn offset(&self) -> usize {
        self.0.front
    }
}

impl<'a> Iterator for CharIndices<'a> {
    type Item = (usize, char);

    fn next(&mut self) -> Option<(usize, char)> {
        let index = self.0.front;
        Some((index, self.0.next()?))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<'a> DoubleEndedIterator for CharIndices<'a> {
    fn next_back(&mut self) -> Option<(usize, char)> {
        let c = self.0.next_back()?;
        Some((self.0.back, c))
    }
}
