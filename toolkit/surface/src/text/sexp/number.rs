//! The spelling of numbers, which is exact in both directions.

use crate::text::words::INT_TYPES;
use crate::text::words::{named, spelling};
use crate::{IntType, Literal};

const SIGN: u64 = 1 << 63;
const INFINITY: u64 = 0x7ff << 52;
const FRACTION: u64 = (1 << 52) - 1;
/// The fraction of the usual NaN.
const QUIET: u64 = 1 << 51;

/// Whether a token is taken for a number, well formed or not, rather than for a name.
pub(super) fn looks_like_one(token: &str) -> bool {
    let unsigned = token.strip_prefix(['+', '-']);
    unsigned.unwrap_or(token).starts_with(|first: char| first.is_ascii_digit())
        || unsigned.is_some_and(|rest| matches!(rest, "inf" | "nan") || rest.starts_with("nan."))
}

pub(super) fn read(token: &str) -> Option<Literal> {
    let negative = token.starts_with('-');
    let unsigned = token.strip_prefix(['+', '-']).unwrap_or(token).replace('_', "");
    let float = |bits: u64| Literal::Float(if negative { bits | SIGN } else { bits });
    if unsigned == "inf" {
        Some(float(INFINITY))
    } else if unsigned == "nan" {
        Some(float(INFINITY | QUIET))
    } else if let Some(fraction) = unsigned.strip_prefix("nan.") {
        let fraction = u64::try_from(natural(fraction, 16)?).ok()?;
        (1..=FRACTION).contains(&fraction).then(|| float(INFINITY | fraction))
    } else if let Some(digits) = unsigned.strip_prefix("0x") {
        integer(negative, digits, 16)
    } else if unsigned.contains(['.', 'e', 'E']) {
        let value = unsigned.parse::<f64>().ok()?;
        value.is_finite().then(|| float(value.to_bits()))
    } else {
        integer(negative, &unsigned, 10)
    }
}

fn integer(negative: bool, text: &str, radix: u32) -> Option<Literal> {
    let (digits, ty) = match text.find(['i', 'u']) {
        Some(suffix) => (&text[..suffix], named(INT_TYPES, &text[suffix..])?),
        None => (text, IntType::Int),
    };
    let magnitude = natural(digits, radix)?;
    let value = if negative {
        0i128.checked_sub_unsigned(magnitude)?
    } else {
        magnitude.try_into().ok()?
    };
    Some(Literal::Int(ty, value))
}

fn natural(digits: &str, radix: u32) -> Option<u128> {
    u128::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))
}

pub(super) fn write_integer(ty: IntType, value: i128) -> String {
    match ty {
        IntType::Int => value.to_string(),
        _ => format!("{value}{}", spelling(INT_TYPES, ty)),
    }
}

pub(super) fn write_float(bits: u64) -> String {
    let sign = if bits & SIGN == 0 { '+' } else { '-' };
    match bits & FRACTION {
        _ if bits & INFINITY != INFINITY => format!("{:?}", f64::from_bits(bits)),
        0 => format!("{sign}inf"),
        QUIET => format!("{sign}nan"),
        fraction => format!("{sign}nan.{fraction:x}"),
    }
}
