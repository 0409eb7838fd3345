//! Integers as text.

use super::formatter::{DEBUG_LOWER_HEX, DEBUG_UPPER_HEX};
use super::{Binary, Debug, Display, LowerExp, LowerHex, Octal, UpperExp, UpperHex};
use super::{Formatter, Result};
use crate::num::word::Word;

macro_rules! integers {
    ($unsigned:ident $word:ident: $($t:ident)*) => {$(
        impl Display for $t {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                let magnitude = if *self < 0 { $t::wrapping_neg(*self) } else { *self };
                f.pad_integral(*self >= 0, "", Word::text(magnitude as $unsigned as $word, 10))
            }
        }

        impl Debug for $t {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                if f.has_flag(DEBUG_LOWER_HEX) {
                    LowerHex::fmt(self, f)
                } else if f.has_flag(DEBUG_UPPER_HEX) {
                    UpperHex::fmt(self, f)
                } else {
                    Display::fmt(self, f)
                }
            }
        }

        impl Binary for $t {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                f.pad_integral(true, "0b", Word::text(*self as $unsigned as $word, 2))
            }
        }

        impl Octal for $t {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                f.pad_integral(true, "0o", Word::text(*self as $unsigned as $word, 8))
            }
        }

        impl LowerHex for $t {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                f.pad_integral(true, "0x", Word::text(*self as $unsigned as $word, 16))
            }
        }

        impl UpperHex for $t {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                let digits = Word::text(*self as $unsigned as $word, 16).to_ascii_uppercase();
                f.pad_integral(true, "0x", digits.as_str())
            }
        }

        impl LowerExp for $t {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                scientific(f, self.to_string().as_str(), "e")
            }
        }

        impl UpperExp for $t {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                scientific(f, self.to_string().as_str(), "E")
            }
        }
    )*};
}

integers!(u8 u64: i8 u8);
integers!(u16 u64: i16 u16);
integers!(u32 u64: i32 u32);
integers!(u64 u64: i64 u64 isize usize);
integers!(u128 u128: i128 u128);

/// Writes a decimal integer with one digit before the point. Ties round to even.
fn scientific(f: &mut Formatter<'_>, decimal: &str, letter: &str) -> Result {
    let digits = decimal.trim_start_matches('-');
    let significant = digits.trim_end_matches('0');
    let kept = f.precision().map_or(significant.len().max(1), |precision| precision + 1);
    let mut exponent = digits.len() as i32 - 1;
    let mut shown = format!("{:0<1$.1$}", digits, kept);
    if kept < significant.len() {
        let rest = &significant[kept..];
        if rest > "5" || rest == "5" && digits.as_bytes()[kept - 1] % 2 == 1 {
            shown = (shown.parse::<u128>().unwrap() + 1).to_string();
            exponent += (shown.len() - kept) as i32;
            shown.truncate(kept);
        }
    }
    let text = super::float::with_exponent(&shown, exponent, letter);
    f.pad_integral(digits.len() == decimal.len(), "", &text)
}
