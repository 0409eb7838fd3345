//! The values of numbers, characters and strings.

use frontdoor_sdk::literal::{self, Error};
use frontdoor_sdk::surface::{IntType, Literal};

/// Whether a number, as written, is a float.
pub(crate) fn is_float(text: &str) -> bool {
    let hexadecimal = text.contains(['x', 'X']);
    text.contains('.') || text.contains(if hexadecimal { ['p', 'P'] } else { ['e', 'E'] })
}

/// An unsigned number, with its suffix, and whether a minus sign stands before it.
pub(crate) fn number(text: &str, negative: bool) -> Result<Literal, Error> {
    if is_float(text) {
        let value = literal::float(text)?;
        return Ok(Literal::float(if negative { -value } else { value }));
    }
    let (digits, ty, bits) = match text.split_at(text.len() - 1) {
        (digits, "l") => (digits, IntType::I32, 32),
        (digits, "L" | "n") => (digits, IntType::I64, 64),
        _ => (text, IntType::Int, 63),
    };
    // A decimal may be as large as the least integer is small. Other bases may use every bit.
    let decimal = !digits.contains(|digit: char| digit.is_ascii_alphabetic());
    let most = if decimal { 1 << (bits - 1) } else { (1 << bits) - 1 };
    let magnitude = literal::integer_value(digits)?;
    if magnitude > most {
        return Err(Error::OutOfRange(ty));
    }
    let value = if negative { -magnitude } else { magnitude };
    if text.ends_with('n') {
        return Ok(Literal::Int(IntType::U64, (value as u64).into()));
    }
    Ok(Literal::Int(ty, value << (128 - bits) >> (128 - bits)))
}

/// The length of the escape that follows a backslash, if it has the shape of one.
pub(crate) fn escape_length(rest: &[u8]) -> Option<usize> {
    let run = |from: usize, is: fn(&u8) -> bool| rest[from..].iter().take_while(|b| is(b)).count();
    match rest {
        [b'\\' | b'"' | b'\'' | b'n' | b't' | b'b' | b'r' | b' ', ..] => Some(1),
        [b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', ..] => Some(3),
        [b'o', b'0'..=b'7', b'0'..=b'7', b'0'..=b'7', ..] => Some(4),
        [b'x', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => Some(3),
        [b'u', b'{', ..] => {
            let end = 2 + run(2, u8::is_ascii_hexdigit);
            (end > 2 && rest.get(end) == Some(&b'}')).then_some(end + 1)
        }
        _ => {
            let end = run(0, |&byte| byte == b'\r');
            let blanks = || run(end + 1, |byte| matches!(byte, b' ' | b'\t'));
            (rest.get(end) == Some(&b'\n')).then(|| end + 1 + blanks())
        }
    }
}

/// The bytes that the inside of a string or character literal stands for.
pub(crate) fn unescape(text: &[u8]) -> Result<Vec<u8>, Error> {
    literal::unescape(text, |rest, bytes| {
        let Some(length) = escape_length(rest) else {
            bytes.push(b'\\');
            return Some(0);
        };
        match rest[0] {
            b'b' => bytes.push(8),
            b' ' => bytes.push(b' '),
            b'0'..=b'9' => bytes.push(literal::digits(&rest[..3], 10)?.try_into().ok()?),
            b'o' => bytes.push(literal::digits(&rest[1..4], 8)?.try_into().ok()?),
            b'\r' | b'\n' => {}
            _ => return literal::common_escape(rest, bytes),
        }
        Some(length)
    })
}

/// The inside of a whole `{id|...|id}`, with LF for CRLF.
pub(crate) fn quoted(text: &[u8]) -> Vec<u8> {
    let delimiter = text.iter().take_while(|&&byte| byte != b'|').count() + 1;
    let inside = delimiter..text.len() - delimiter;
    inside.filter(|&at| !text[at..].starts_with(b"\r\n")).map(|at| text[at]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_wrap_just_where_ocaml_lets_them() {
        let int = |value| Ok(Literal::Int(IntType::Int, value));
        assert_eq!(number("0x7fff_ffff_ffff_ffff", false), int(-1));
        assert_eq!(number("4611686018427387904", false), int(-(1 << 62)));
        assert_eq!(number("4611686018427387905", true), Err(Error::OutOfRange(IntType::Int)));
        assert_eq!(number("0xffffffffl", false), Ok(Literal::Int(IntType::I32, -1)));
        assert_eq!(number("0xE", true), int(-14));
    }

    #[test]
    fn an_unknown_escape_keeps_its_backslash_but_a_large_code_is_an_error() {
        assert_eq!(unescape(b"\\q\\065\\o101\\x41\\\n  z").unwrap(), b"\\qAAAz");
        assert!(unescape(br"\256").is_err());
    }
}
