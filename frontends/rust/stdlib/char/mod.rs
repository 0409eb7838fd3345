//! Characters: their classes, cases, digits and encodings.

mod tables;
mod unicode;

use crate::fmt::{self, Display, Formatter};
use crate::intrinsics::{char_from_code, digits, panic, slice_part_mut, str_from_bytes_mut};

pub const MAX: char = '\u{10ffff}';
pub const REPLACEMENT_CHARACTER: char = '\u{fffd}';

pub fn from_u32(code: u32) -> Option<char> {
    let is_valid = code < 0xd800 || 0xe000 <= code && code <= 0x10ffff;
    if is_valid { Some(char_from_code(code)) } else { None }
}

#[track_caller]
pub fn from_digit(digit: u32, radix: u32) -> Option<char> {
    if radix > 36 {
        panic("from_digit: radix is too high (maximum 36)");
    }
    if digit >= radix {
        return None;
    }
    Some(char_from_code(if digit < 10 { '0' as u32 + digit } else { 'a' as u32 + digit - 10 }))
}

impl char {
    pub const MIN: char = '\0';
    pub const MAX: char = MAX;
    pub const REPLACEMENT_CHARACTER: char = REPLACEMENT_CHARACTER;

    pub fn from_u32(code: u32) -> Option<char> {
        from_u32(code)
    }

    #[track_caller]
    pub fn from_digit(digit: u32, radix: u32) -> Option<char> {
        from_digit(digit, radix)
    }

    #[track_caller]
    pub fn to_digit(self, radix: u32) -> Option<u32> {
        if radix < 2 || radix > 36 {
            panic("to_digit: invalid radix -- radix must be in the range 2 to 36 inclusive");
        }
        let digit = match self {
            '0'..='9' => self as u32 - '0' as u32,
            'a'..='z' => self as u32 - 'a' as u32 + 10,
            'A'..='Z' => self as u32 - 'A' as u32 + 10,
            _ => return None,
        };
        if digit < radix { Some(digit) } else { None }
    }

    #[track_caller]
    pub fn is_digit(self, radix: u32) -> bool {
        self.to_digit(radix).is_some()
    }

    pub fn is_alphabetic(self) -> bool {
        if self.is_ascii() {
            self.is_ascii_alphabetic()
        } else {
            unicode::has(tables::ALPHABETIC, self)
        }
    }

    pub fn is_lowercase(self) -> bool {
        if self.is_ascii() {
            self.is_ascii_lowercase()
        } else {
            unicode::has(tables::LOWERCASE, self)
        }
    }

    pub fn is_uppercase(self) -> bool {
        if self.is_ascii() {
            self.is_ascii_uppercase()
        } else {
            unicode::has(tables::UPPERCASE, self)
        }
    }

    pub fn is_numeric(self) -> bool {
        if self.is_ascii() { self.is_ascii_digit() } else { unicode::has(tables::NUMERIC, self) }
    }

    pub fn is_alphanumeric(self) -> bool {
        self.is_alphabetic() || self.is_numeric()
    }

    pub fn is_whitespace(self) -> bool {
        match self {
            '!'..='\u{84}' => false,
            ' ' | '\t'..='\r' | '\u{85}' | '\u{a0}' | '\u{1680}' | '\u{2000}'..='\u{200a}' => true,
            '\u{2028}' | '\u{2029}' | '\u{202f}' | '\u{205f}' | '\u{3000}' => true,
            _ => false,
        }
    }

    pub fn is_control(self) -> bool {
        matches!(self, '\0'..='\x1f' | '\x7f'..='\u{9f}')
    }

    pub fn to_lowercase(self) -> ToLowercase {
        if self.is_ascii() {
            return Spelling::of(self.to_ascii_lowercase());
        }
        unicode::map(tables::TO_LOWER, tables::TO_LOWER_LONG, self)
    }

    pub fn to_uppercase(self) -> ToUppercase {
        if self.is_ascii() {
            return Spelling::of(self.to_ascii_uppercase());
        }
        unicode::map(tables::TO_UPPER, tables::TO_UPPER_LONG, self)
    }

    pub fn len_utf8(self) -> usize {
        match self as u32 {
            0..=0x7f => 1,
            0x80..=0x7ff => 2,
            0x800..=0xffff => 3,
            _ => 4,
        }
    }

    pub fn len_utf16(self) -> usize {
        if self <= '\u{ffff}' { 1 } else { 2 }
    }

    #[track_caller]
    pub fn encode_utf8(self, bytes: &mut [u8]) -> &mut str {
        let len = self.len_utf8();
        let mut code = self as u32;
        let mut index = len - 1;
        while index > 0 {
            bytes[index] = 0x80 | code as u8 & 0x3f;
            code >>= 6;
            index -= 1;
        }
        bytes[0] = if len == 1 { code as u8 } else { (0xff00 >> len | code) as u8 };
        str_from_bytes_mut(slice_part_mut(bytes, 0, len))
    }

    pub fn escape_unicode(self) -> EscapeUnicode {
        let mut text = String::new();
        self.push_code(&mut text);
        Spelling::of_text(&text)
    }

    pub fn escape_debug(self) -> EscapeDebug {
        let mut text = String::new();
        self.push_escaped(&mut text, ' ');
        Spelling::of_text(&text)
    }

    pub fn escape_default(self) -> EscapeDefault {
        if self.is_ascii() && self != '\0' { self.escape_debug() } else { self.escape_unicode() }
    }

    /// Appends it as a literal would have it, where the quote `bare` needs no escape.
    pub(crate) fn push_escaped(self, text: &mut String, bare: char) {
        match self {
            '\0' => text.push_str("\\0"),
            '\t' => text.push_str("\\t"),
            '\n' => text.push_str("\\n"),
            '\r' => text.push_str("\\r"),
            '\\' | '\'' | '"' if self != bare => {
                text.push('\\');
                text.push(self);
            }
            ' '..='~' => text.push(self),
            _ if unicode::has(tables::ESCAPED, self) => self.push_code(text),
            _ => text.push(self),
        }
    }

    fn push_code(self, text: &mut String) {
        text.push_str("\\u{");
        text.push_str(digits(self as u64, 16));
        text.push('}');
    }
}

/// The few characters that stand for one, in another case or as an escape.
#[derive(Clone, Debug)]
pub struct Spelling {
    inner: crate::vec::IntoIter<char>,
}

pub type ToLowercase = Spelling;
pub type ToUppercase = Spelling;
pub type EscapeDebug = Spelling;
pub type EscapeDefault = Spelling;
pub type EscapeUnicode = Spelling;

impl Spelling {
    fn of(c: char) -> Spelling {
        Spelling { inner: vec![c].into_iter() }
    }

    pub(crate) fn of_text(text: &str) -> Spelling {
        text.chars().collect()
    }
}

impl FromIterator<char> for Spelling {
    fn from_iter<I: IntoIterator<Item = char>>(chars: I) -> Spelling {
        Spelling { inner: Vec::from_iter(chars).into_iter() }
    }
}

projection!([] Spelling => char, |c| c);

impl Display for Spelling {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(String::from_iter(self.clone()).as_str())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CharTryFromError(());

impl Display for CharTryFromError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad("converted integer out of range for `char`")
    }
}

impl TryFrom<u32> for char {
    type Error = CharTryFromError;

    fn try_from(code: u32) -> Result<char, CharTryFromError> {
        from_u32(code).ok_or(CharTryFromError(()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TryFromCharError(());

impl Display for TryFromCharError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad("unicode code point out of range")
    }
}

impl TryFrom<char> for u8 {
    type Error = TryFromCharError;

    fn try_from(c: char) -> Result<u8, TryFromCharError> {
        if c <= '\u{ff}' { Ok(c as u8) } else { Err(TryFromCharError(())) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CharErrorKind {
    EmptyString,
    TooManyChars,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseCharError {
    kind: CharErrorKind,
}

impl Display for ParseCharError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self.kind {
            CharErrorKind::EmptyString => "cannot parse char from empty string",
            CharErrorKind::TooManyChars => "too many characters in string",
        })
    }
}

impl crate::str::FromStr for char {
    type Err = ParseCharError;

    fn from_str(text: &str) -> Result<char, ParseCharError> {
        let mut chars = text.chars();
        match (chars.next(), chars.next()) {
            (Some(c), None) => Ok(c),
            (Some(_), Some(_)) => Err(ParseCharError { kind: CharErrorKind::TooManyChars }),
            (None, _) => Err(ParseCharError { kind: CharErrorKind::EmptyString }),
        }
    }
}
