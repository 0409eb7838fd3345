//! Reading numbers from text.

use super::word::Word;
use crate::fmt::{self, Display, Formatter};
use crate::intrinsics::float_parse;
use crate::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IntErrorKind {
    Empty,
    InvalidDigit,
    PosOverflow,
    NegOverflow,
    Zero,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseIntError {
    kind: IntErrorKind,
}

impl ParseIntError {
    pub fn kind(&self) -> &IntErrorKind {
        &self.kind
    }
}

impl Display for ParseIntError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self.kind {
            IntErrorKind::Empty => "cannot parse integer from empty string",
            IntErrorKind::InvalidDigit => "invalid digit found in string",
            IntErrorKind::PosOverflow => "number too large to fit in target type",
            IntErrorKind::NegOverflow => "number too small to fit in target type",
            IntErrorKind::Zero => "number would be zero for non-zero type",
        })
    }
}

/// Whether a number is negative, and its magnitude, which is at most `below` or `above`.
#[track_caller]
fn parse<W: Word>(text: &[u8], radix: u32, below: W, above: W) -> Result<(bool, W), ParseIntError> {
    if text.is_empty() {
        return Err(ParseIntError { kind: IntErrorKind::Empty });
    }
    let is_negative = text[0] == b'-' && below > W::ZERO;
    let has_sign = text.len() > 1 && (is_negative || text[0] == b'+');
    let (limit, overflow) = if is_negative {
        (below, IntErrorKind::NegOverflow)
    } else {
        (above, IntErrorKind::PosOverflow)
    };
    let mut magnitude = W::ZERO;
    for index in (has_sign as usize)..text.len() {
        let Some(digit) = (text[index] as char).to_digit(radix) else {
            return Err(ParseIntError { kind: IntErrorKind::InvalidDigit });
        };
        match magnitude.with_digit(radix, digit) {
            Some(next) if next <= limit => magnitude = next,
            _ => return Err(ParseIntError { kind: overflow }),
        }
    }
    Ok((is_negative, magnitude))
}

macro_rules! parse_integer {
    ($word:ident: $($t:ident)*) => {$(
        impl $t {
            #[track_caller]
            pub fn from_str_radix(text: &str, radix: u32) -> Result<$t, ParseIntError> {
                let below = ($t::MIN as $word).wrapping_neg();
                let (is_negative, value) = parse(text.as_bytes(), radix, below, $t::MAX as $word)?;
                Ok(if is_negative { (value as $t).wrapping_neg() } else { value as $t })
            }
        }

        impl FromStr for $t {
            type Err = ParseIntError;

            fn from_str(text: &str) -> Result<$t, ParseIntError> {
                $t::from_str_radix(text, 10)
            }
        }
    )*};
}

parse_integer!(u64: i8 i16 i32 i64 isize u8 u16 u32 u64 usize);
parse_integer!(u128: i128 u128);

#[derive(Clone, Debug, PartialEq, Eq)]
enum FloatErrorKind {
    Empty,
    Invalid,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseFloatError {
    kind: FloatErrorKind,
}

impl Display for ParseFloatError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self.kind {
            FloatErrorKind::Empty => "cannot parse float from empty string",
            FloatErrorKind::Invalid => "invalid float literal",
        })
    }
}

fn without_sign(text: &str) -> &str {
    text.strip_prefix(['+', '-']).unwrap_or(text)
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_float(text: &str) -> bool {
    let text = without_sign(text);
    if ["inf", "infinity", "nan"].iter().any(|word| text.eq_ignore_ascii_case(word)) {
        return true;
    }
    let (significand, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = significand.split_once('.').unwrap_or((significand, ""));
    let exponent = without_sign(exponent);
    let has_digits = whole.len() + fraction.len() > 0 && !exponent.is_empty();
    has_digits && is_digits(whole) && is_digits(fraction) && is_digits(exponent)
}

impl FromStr for f64 {
    type Err = ParseFloatError;

    fn from_str(text: &str) -> Result<f64, ParseFloatError> {
        if text.is_empty() {
            Err(ParseFloatError { kind: FloatErrorKind::Empty })
        } else if is_float(text) {
            Ok(float_parse(text))
        } else {
            Err(ParseFloatError { kind: FloatErrorKind::Invalid })
        }
    }
}

impl FromStr for f32 {
    type Err = ParseFloatError;

    fn from_str(text: &str) -> Result<f32, ParseFloatError> {
        Ok(<f64 as FromStr>::from_str(text)? as f32)
    }
}
