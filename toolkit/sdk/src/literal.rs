//! Decoding of numbers and escapes.
//!
//! These accept the spellings that most languages share. The grammar decides which are legal.

use std::ops::Range;

use frontdoor_surface::{IntType, Literal, Span};

use crate::{Code, Diagnostic};

/// Why a literal has no value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It is not a number.
    #[error("this number is malformed")]
    Malformed,
    /// It does not fit its type.
    #[error("this integer is out of range")]
    OutOfRange(IntType),
    /// The escape in these bytes of the text means nothing.
    #[error("this escape sequence is not valid")]
    Escape(Range<usize>),
}

impl Error {
    /// The diagnostic, given the span of the text that was decoded.
    pub fn at(self, span: Span) -> Diagnostic {
        let diagnostic = Diagnostic::error(Code::LITERAL, span, self.to_string());
        match self {
            Self::Malformed => diagnostic,
            Self::OutOfRange(ty) => {
                let (least, most) = ty.range().into_inner();
                diagnostic.note(format!("its type holds the integers from {least} to {most}"))
            }
            Self::Escape(bytes) => {
                let span =
                    Span::new(span.start + bytes.start as u32, span.start + bytes.end as u32);
                Diagnostic { span, ..diagnostic }.note(r"a backslash itself is written `\\`")
            }
        }
    }
}

/// An integer with an optional sign, a `0x`, `0o` or `0b` prefix and underscores.
///
/// ```
/// use frontdoor_sdk::literal::{Error, integer};
/// use frontdoor_sdk::surface::{IntType, Literal};
///
/// assert_eq!(integer("-0x8_0", IntType::I8), Ok(Literal::Int(IntType::I8, -128)));
/// assert_eq!(integer("128", IntType::I8), Err(Error::OutOfRange(IntType::I8)));
/// ```
pub fn integer(text: &str, ty: IntType) -> Result<Literal, Error> {
    let literal = Literal::Int(ty, integer_value(text)?);
    if literal.is_in_range() { Ok(literal) } else { Err(Error::OutOfRange(ty)) }
}

/// As [`integer`], for a language with its own rule about range. It saturates at 127 bits.
///
/// ```
/// assert_eq!(frontdoor_sdk::literal::integer_value("-0x1_00"), Ok(-256));
/// ```
pub fn integer_value(text: &str) -> Result<i128, Error> {
    let (negative, text) = sign(text);
    let (radix, digits) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &text[2..]),
        [b'0', b'o' | b'O', ..] => (8, &text[2..]),
        [b'0', b'b' | b'B', ..] => (2, &text[2..]),
        _ => (10, text),
    };
    let mut value = None;
    for digit in digits.chars().filter(|&digit| digit != '_') {
        let digit = digit.to_digit(radix).ok_or(Error::Malformed)?;
        value =
            Some(value.unwrap_or(0i128).saturating_mul(radix.into()).saturating_add(digit.into()));
    }
    value.map(|value| if negative { -value } else { value }).ok_or(Error::Malformed)
}

/// A decimal or hexadecimal float with an optional sign and underscores, correctly rounded.
///
/// ```
/// use frontdoor_sdk::literal::float;
///
/// assert_eq!(float("1_000.5e-1"), Ok(100.05));
/// assert_eq!(float("-0x1.8p1"), Ok(-3.0));
/// ```
pub fn float(text: &str) -> Result<f64, Error> {
    let text = text.replace('_', "").to_ascii_lowercase();
    let (negative, text) = sign(&text);
    let value = match text.strip_prefix("0x") {
        Some(digits) => hexadecimal_float(digits),
        None if text.starts_with(|c: char| c.is_ascii_digit() || c == '.') => text.parse().ok(),
        None => None,
    };
    value.map(|value| if negative { -value } else { value }).ok_or(Error::Malformed)
}

fn sign(text: &str) -> (bool, &str) {
    match text.strip_prefix('-') {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

fn hexadecimal_float(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once('p').unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let mut exponent = integer_value(exponent).ok()?.clamp(-1 << 40, 1 << 40) as i64;
    exponent -= 4 * fraction.len() as i64;
    let mut mantissa = 0u128;
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u128::from(digit.to_digit(16)?);
        if mantissa >> 64 == 0 {
            mantissa = mantissa << 4 | digit;
        } else {
            // Digits this far down matter only in breaking a tie.
            mantissa |= u128::from(digit != 0);
            exponent += 4;
        }
    }
    if mantissa == 0 {
        return Some(0.0);
    }
    // The exponent of the result's last bit, which is fixed for subnormals.
    let last = (exponent + i64::from(mantissa.ilog2()) - 52).max(-1074);
    let rounded = match (last - exponent).min(100) {
        dropped @ 1.. => {
            (mantissa + (1 << (dropped - 1)) - 1 + (mantissa >> dropped & 1)) >> dropped
        }
        spare => mantissa << -spare,
    };
    // The leading bit, and any carry from rounding, add themselves to the exponent field.
    let bits = (((last + 1074) as u128) << 52) + rounded;
    Some(f64::from_bits(bits.min(f64::INFINITY.to_bits().into()) as u64))
}

/// The bytes that the inside of a string literal stands for.
///
/// `escape` receives what follows each backslash. It appends the escape's value and gives its
/// length, or `None` if there is no such escape. A language tries its own escapes there, and leaves
/// the rest to [`common_escape`]. A line that ends in CRLF gives just its LF.
///
/// ```
/// use frontdoor_sdk::literal::{Error, common_escape, unescape};
///
/// assert_eq!(unescape(br"caf\u{e9}\x21\n", common_escape).unwrap(), "café!\n".as_bytes());
/// assert_eq!(unescape(br"a\qb", common_escape), Err(Error::Escape(1..3)));
/// ```
pub fn unescape(
    text: &[u8],
    mut escape: impl FnMut(&[u8], &mut Vec<u8>) -> Option<usize>,
) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::with_capacity(text.len());
    let mut index = 0;
    while let Some(&byte) = text.get(index) {
        index += 1;
        if byte == b'\\' {
            let rest = &text[index..];
            let shown = usize::from(rest.first().is_some_and(u8::is_ascii_graphic));
            index += escape(rest, &mut bytes).ok_or(Error::Escape(index - 1..index + shown))?;
        } else if byte != b'\r' || text.get(index) != Some(&b'\n') {
            bytes.push(byte);
        }
    }
    Ok(bytes)
}

/// For [`unescape`]: `\n`, `\r`, `\t`, `\\`, `\"`, `\'`, a byte `\xHH` and UTF-8 `\u{H...}`.
///
/// ```
/// let mut bytes = Vec::new();
/// assert_eq!(frontdoor_sdk::literal::common_escape(b"x41 and more", &mut bytes), Some(3));
/// assert_eq!(bytes, b"A");
/// ```
pub fn common_escape(rest: &[u8], bytes: &mut Vec<u8>) -> Option<usize> {
    let (byte, length) = match *rest.first()? {
        b'n' => (b'\n', 1),
        b'r' => (b'\r', 1),
        b't' => (b'\t', 1),
        itself @ (b'\\' | b'"' | b'\'') => (itself, 1),
        b'x' => (digits(rest.get(1..3)?, 16)? as u8, 3),
        b'u' if rest.get(1) == Some(&b'{') => {
            let end = rest.iter().position(|&byte| byte == b'}')?;
            let character = char::from_u32(digits(&rest[2..end], 16)?)?;
            bytes.extend(character.encode_utf8(&mut [0; 4]).as_bytes());
            return Some(end + 1);
        }
        _ => return None,
    };
    bytes.push(byte);
    Some(length)
}

/// The value of one or more digits and nothing else, as in a numeric escape.
///
/// ```
/// use frontdoor_sdk::literal::digits;
///
/// assert_eq!(digits(b"101", 8), Some(65));
/// assert_eq!(digits(b"+1", 10), None);
/// ```
pub fn digits(text: &[u8], radix: u32) -> Option<u32> {
    text.first()?;
    text.iter().try_fold(0u32, |value, &digit| {
        value.checked_mul(radix)?.checked_add(char::from(digit).to_digit(radix)?)
    })
}
