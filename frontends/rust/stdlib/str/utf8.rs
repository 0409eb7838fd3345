//! Decoding and validating UTF-8.

use crate::fmt::{self, Display, Formatter};
use crate::intrinsics::{char_from_code, slice_get, str_from_bytes};

pub(crate) fn is_continuation(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

/// The number of bytes in a character that starts with this one.
pub(crate) fn width(first: u8) -> usize {
    match first {
        0..=0x7f => 1,
        0x80..=0xdf => 2,
        0xe0..=0xef => 3,
        _ => 4,
    }
}

/// The character that starts at an index of valid text.
pub(crate) fn decode(bytes: &[u8], start: usize) -> char {
    let first = *slice_get(bytes, start);
    if first < 0x80 { first as char } else { decode_long(bytes, start, first) }
}

fn decode_long(bytes: &[u8], start: usize, first: u8) -> char {
    let len = width(first);
    let mut code = first as u32 & 0x7f >> len;
    for index in start + 1..start + len {
        code = code << 6 | *slice_get(bytes, index) as u32 & 0x3f;
    }
    char_from_code(code)
}

/// Where the character that includes a byte starts.
pub(crate) fn start_of(bytes: &[u8], mut index: usize) -> usize {
    while is_continuation(*slice_get(bytes, index)) {
        index -= 1;
    }
    index
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Utf8Error {
    valid_up_to: usize,
    error_len: Option<u8>,
}

impl Utf8Error {
    pub fn valid_up_to(&self) -> usize {
        self.valid_up_to
    }

    pub fn error_len(&self) -> Option<usize> {
        self.error_len.map(|len| len as usize)
    }
}

impl Display for Utf8Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let at = self.valid_up_to;
        match self.error_len {
            Some(len) => write!(f, "invalid utf-8 sequence of {} bytes from index {}", len, at),
            None => write!(f, "incomplete utf-8 byte sequence from index {}", at),
        }
    }
}

pub fn from_utf8(bytes: &[u8]) -> Result<&str, Utf8Error> {
    let mut at: usize = 0;
    while at < bytes.len() {
        let first = bytes[at];
        if first >= 0x80 {
            if let Err(error_len) = check_sequence(bytes, at) {
                return Err(Utf8Error { valid_up_to: at, error_len });
            }
        }
        at += width(first);
    }
    Ok(str_from_bytes(bytes))
}

/// Fails with the number of bytes that are wrong, or with none if the bytes end too soon.
fn check_sequence(bytes: &[u8], start: usize) -> Result<(), Option<u8>> {
    // The second byte's limits rule out overlong forms, surrogates and codes that are too large.
    let (least, greatest): (u8, u8) = match bytes[start] {
        0xe0 => (0xa0, 0xbf),
        0xed => (0x80, 0x9f),
        0xf0 => (0x90, 0xbf),
        0xf4 => (0x80, 0x8f),
        0xc2..=0xf3 => (0x80, 0xbf),
        _ => return Err(Some(1)),
    };
    for offset in 1..width(bytes[start]) {
        if start + offset == bytes.len() {
            return Err(None);
        }
        let byte = bytes[start + offset];
        if !is_continuation(byte) || offset == 1 && (byte < least || byte > greatest) {
            return Err(Some(offset as u8));
        }
    }
    Ok(())
}
