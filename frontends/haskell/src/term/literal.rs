//! Numbers, characters and strings.

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::{
    At, Builtin, Expr, IntType, Literal, Pattern, PatternKind, Type, TypeKind,
};

use crate::extension::Extension;
use crate::library::{CORE, INTEGER, NUMBER};
use crate::lower::Lowerer;
use crate::syntax::{Field, Kind, Node};

/// The names of the first 33 characters.
const CONTROL_NAMES: [&str; 33] = [
    "NUL", "SOH", "STX", "ETX", "EOT", "ENQ", "ACK", "BEL", "BS", "HT", "LF", "VT", "FF", "CR",
    "SO", "SI", "DLE", "DC1", "DC2", "DC3", "DC4", "NAK", "SYN", "ETB", "CAN", "EM", "SUB", "ESC",
    "FS", "GS", "RS", "US", "SP",
];

/// An `Int`.
pub(crate) fn int(value: i64) -> Literal {
    Literal::Int(IntType::I64, value.into())
}

fn character(code: u32) -> Literal {
    Literal::Int(IntType::U32, code.into())
}

/// The token inside a literal's node.
fn token(node: Node) -> Node {
    if node.kind() == Kind::Literal { node.children().next().unwrap_or(node) } else { node }
}

impl Lowerer<'_> {
    pub(super) fn literal(&mut self, node: Node) -> Expr {
        let (at, token) = (node.at(), token(node));
        if token.text().ends_with('#') {
            self.unsupported(at.0, "unboxed literals");
            return at.error();
        }
        let value = match token.kind() {
            Kind::Integer => decimal_digits(token.text()).map(|digits| {
                let integer = self.integer(at, &digits);
                self.call(at, NUMBER, "fromInteger", [integer])
            }),
            Kind::Float => decimal_parts(token.text()).map(|(digits, power, nearest)| {
                let digits = self.integer(at, &digits);
                let parts = [digits, at.literal(int(power)), at.literal(Literal::float(nearest))];
                self.call(at, NUMBER, "fromDecimal", parts)
            }),
            Kind::Char => one_character(token).map(|code| at.literal(character(code))),
            _ => characters(token.text()).map(|codes| {
                let string = self.call(at, CORE, "unpackString", [at.string(utf8(&codes))]);
                if self.has(Extension::OverloadedStrings) {
                    self.call(at, CORE, "fromString", [string])
                } else {
                    string
                }
            }),
        };
        value.unwrap_or_else(|| {
            self.error(Code::LITERAL, at.0, "this literal is malformed");
            at.error()
        })
    }

    /// A `String`, whatever the extensions.
    pub(crate) fn string(&mut self, at: At, text: &str) -> Expr {
        self.call(at, CORE, "unpackString", [at.string(text)])
    }

    /// The pattern for a literal whose type is fixed, which needs no `==`.
    pub(super) fn plain_literal_pattern(&mut self, node: Node) -> Option<Pattern> {
        let (at, token) = (node.at(), token(node));
        let single = |code| at.pattern(PatternKind::Literal(character(code)));
        match token.kind() {
            Kind::Char => one_character(token).map(single),
            Kind::String if !self.has(Extension::OverloadedStrings) => {
                let (codes, cons) = (characters(token.text())?, self.cons(at));
                let end = at.constructor_pattern(self.nil(at), []);
                let list = codes.into_iter().rfold(end, |rest, code| {
                    at.constructor_pattern(cons.clone(), [single(code), rest])
                });
                let element = at.builtin(Builtin::Int(IntType::U32), []);
                let string = self.list_type(at, Some(element));
                Some(at.pattern(PatternKind::Annotate(list.into(), string)))
            }
            _ => None,
        }
    }

    /// The value of a number that is annotated with one of Surface's own types.
    pub(super) fn constant(&self, node: Node, ty: &Type) -> Option<Literal> {
        let operand = node.field(Field::Number).or(node.field(Field::Expression));
        let (number, sign) = match operand {
            Some(operand) if node.kind() == Kind::Negation => (token(operand), "-"),
            _ => (token(node), ""),
        };
        let text = match number.kind() {
            Kind::Integer => format!("{sign}{}", decimal_digits(number.text())?),
            Kind::Float => format!("{sign}{}", number.text()),
            _ => return None,
        };
        let TypeKind::Builtin(builtin, _) = ty.kind else { return None };
        let constant = match builtin {
            Builtin::Int(ty @ (IntType::Int | IntType::I64 | IntType::U64)) => {
                Literal::Int(ty, text.parse().ok()?)
            }
            Builtin::Float => Literal::float(text.parse().ok()?),
            _ => return None,
        };
        constant.is_in_range().then_some(constant)
    }

    /// An `Integer`.
    fn integer(&mut self, at: At, digits: &str) -> Expr {
        match digits.parse() {
            Ok(small) => at.construct(self.library(at, INTEGER, "Small"), [at.literal(int(small))]),
            Err(_) => self.call(at, INTEGER, "integerFromDigits", [at.string(digits)]),
        }
    }
}

/// An integer literal of any radix and size, in decimal.
fn decimal_digits(text: &str) -> Option<String> {
    let text = text.replace('_', "").to_ascii_lowercase();
    let radix = match text.get(..2) {
        Some("0x") => 16,
        Some("0o") => 8,
        Some("0b") => 2,
        _ => return text.bytes().all(|byte| byte.is_ascii_digit()).then_some(text),
    };
    let mut lowest_first = vec![0];
    for digit in text[2..].chars() {
        let mut carry = digit.to_digit(radix)?;
        for place in &mut lowest_first {
            carry += *place * radix;
            (*place, carry) = (carry % 10, carry / 10);
        }
        while carry > 0 {
            lowest_first.push(carry % 10);
            carry /= 10;
        }
    }
    lowest_first.into_iter().rev().map(|place| char::from_digit(place, 10)).collect()
}

/// A fractional literal as digits times a power of ten, and the nearest `Double`.
fn decimal_parts(text: &str) -> Option<(String, i64, f64)> {
    let text = text.replace('_', "");
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let power = exponent.parse::<i64>().ok()?.checked_sub(fraction.len() as i64)?;
    Some((format!("{whole}{fraction}"), power, text.parse().ok()?))
}

fn one_character(token: Node) -> Option<u32> {
    match characters(token.text())?[..] {
        [code] => Some(code),
        _ => None,
    }
}

/// The code points between a literal's quotes. They include surrogates, which `char` does not.
fn characters(quoted: &str) -> Option<Vec<u32>> {
    let mut rest = quoted.get(1..quoted.len().checked_sub(1)?)?;
    let mut codes = Vec::new();
    while let Some(first) = rest.chars().next() {
        rest = &rest[first.len_utf8()..];
        if first.is_control() {
            return None;
        } else if first != '\\' {
            codes.push(first.into());
        } else if rest.starts_with(char::is_whitespace) {
            rest = rest.trim_start().strip_prefix('\\')?;
        } else if let Some(after) = rest.strip_prefix('&') {
            rest = after;
        } else {
            let (code, length) = escape(rest)?;
            codes.push(code);
            rest = &rest[length..];
        }
    }
    Some(codes)
}

/// The character that the text after a backslash stands for, and how long the escape is.
fn escape(text: &str) -> Option<(u32, usize)> {
    let number = |start: usize, radix| {
        let length = text[start..].chars().take_while(|digit| digit.is_digit(radix)).count();
        let code = u32::from_str_radix(&text[start..start + length], radix).ok()?;
        (code <= char::MAX.into()).then_some((code, start + length))
    };
    match *text.as_bytes() {
        [b'0'..=b'9', ..] => number(0, 10),
        [b'x' | b'X', ..] => number(1, 16),
        [b'o' | b'O', ..] => number(1, 8),
        [b'^', letter @ b'@'..=b'_', ..] => Some(((letter - b'@').into(), 2)),
        [own @ (b'\\' | b'"' | b'\''), ..] => Some((own.into(), 1)),
        [letter @ b'a'..=b'z', ..] => {
            b"abtnvfr".iter().zip(7..).find(|(it, _)| **it == letter).map(|(_, code)| (code, 1))
        }
        // `SOH` comes before `SO`, so the longer name wins.
        _ => (CONTROL_NAMES.into_iter().zip(0..).chain([("DEL", 127)]))
            .find(|(name, _)| text.starts_with(name))
            .map(|(name, code)| (code, name.len())),
    }
}

/// UTF-8, with surrogates encoded as their neighbours are.
fn utf8(codes: &[u32]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(codes.len());
    for &code in codes {
        match char::from_u32(code) {
            Some(scalar) => bytes.extend(scalar.encode_utf8(&mut [0; 4]).bytes()),
            None => {
                bytes.extend([0xed, 0x80 | (code >> 6 & 0x3f) as u8, 0x80 | (code & 0x3f) as u8])
            }
        }
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_hexadecimal_literal_keeps_every_digit() {
        assert_eq!(decimal_digits("0x1_0000_0000_0000_0000").unwrap(), "18446744073709551616");
    }

    #[test]
    fn escapes_take_as_much_as_they_can() {
        let codes = characters(r#""\SOH\SO\&H\1234\&5\^A\x41\ \\DEL""#).unwrap();
        assert_eq!(codes, [1, 14, 72, 1234, 53, 1, 65, 127]);
    }

    #[test]
    fn unknown_and_oversized_escapes_are_malformed() {
        for text in [r#""\q""#, r#""\1114112""#, r#""\x""#, r#""\ a""#] {
            assert_eq!(characters(text), None, "{text}");
        }
    }
}
