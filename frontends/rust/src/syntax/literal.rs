//! The values of literals.

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::{Code, Diagnostic};

use super::Result;
use crate::error::unsupported;
use crate::hir::{IntType, Literal, Primitive, Symbol};

/// Decodes the text of a literal token.
pub(crate) fn decode(text: &str, span: Span) -> Result<Literal> {
    let refuse = |message: &str| Diagnostic::error(Code::LITERAL, span, message);
    if text.starts_with(|c: char| c.is_ascii_digit()) {
        return number(text).map_err(|message| refuse(&message).into());
    }
    if text.starts_with('c') {
        return Err(unsupported(span, "a C string").into());
    }
    let characters = characters(text).map_err(|(offset, message)| {
        Diagnostic::error(Code::LITERAL, part(text, span, offset, offset + 1), message)
    })?;
    let mut characters = characters.into_iter().map(|(_, character)| character);
    let is_bytes = text.starts_with('b');
    if !text.ends_with('\'') {
        return Ok(match is_bytes {
            true => Literal::ByteStr(characters.map(|it| it as u8).collect()),
            false => Literal::Str(characters.collect()),
        });
    }
    match (characters.next(), characters.next()) {
        (Some(only), None) if is_bytes => Ok(Literal::Int(only.into(), Some(IntType::U8))),
        (Some(only), None) => Ok(Literal::Char(only)),
        _ => {
            let error = refuse("a character literal holds exactly one character");
            Err(error.note("a string goes between double quotes").into())
        }
    }
}

/// The span of some of a literal's bytes, or of it all if a macro has moved it.
pub(crate) fn part(text: &str, span: Span, start: usize, end: usize) -> Span {
    match (span.end - span.start) as usize == text.len() {
        true => Span::new(span.start + start as u32, span.start + end as u32),
        false => span,
    }
}

fn number(text: &str) -> std::result::Result<Literal, String> {
    let text = text.replace('_', "");
    let (radix, body) = match text.split_at_checked(2) {
        Some(("0x", body)) => (16, body),
        Some(("0o", body)) => (8, body),
        Some(("0b", body)) => (2, body),
        _ => (10, &*text),
    };
    let in_number = |c: char| match radix {
        10 => c.is_ascii_digit() || matches!(c, '.' | 'e' | 'E' | '+' | '-'),
        _ => c.is_digit(radix.max(10)),
    };
    let (digits, suffix) = body.split_at(body.find(|c| !in_number(c)).unwrap_or(body.len()));
    let is_whole = digits.chars().all(|c| c.is_digit(radix.max(10)));
    let integer = |ty| match u128::from_str_radix(digits, radix) {
        Ok(value) => Ok(Literal::Int(value, ty)),
        Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => {
            Err("this integer is too large for any type".into())
        }
        Err(_) => Err(format!("this is not a number in base {radix}")),
    };
    let float = |ty| match digits.parse::<f64>() {
        Ok(_) if radix == 10 => Ok(Literal::Float(Symbol::new(digits), ty)),
        _ => Err("this is not a decimal number".into()),
    };
    match Primitive::named(suffix) {
        None if suffix.is_empty() && is_whole => integer(None),
        None if suffix.is_empty() => float(None),
        Some(Primitive::Int(ty)) if is_whole => integer(Some(ty)),
        Some(Primitive::Float(ty)) => float(Some(ty)),
        _ => Err(format!("`{suffix}` is not a suffix that this number can have")),
    }
}

/// Each character that a quoted literal stands for, with its offset in `text`.
pub(crate) fn characters(text: &str) -> std::result::Result<Vec<(usize, char)>, (usize, &str)> {
    let (is_bytes, is_raw) = (text.starts_with('b'), text.trim_start_matches('b').starts_with('r'));
    let end = text.trim_end_matches('#').len() - 1;
    let mut at = text.find(['"', '\'']).map_or(end, |quote| quote + 1);
    let mut characters = Vec::new();
    while let Some(character) = text[at..end].chars().next() {
        let (start, rest) = (at, &text[at + character.len_utf8()..end]);
        at += character.len_utf8();
        match character {
            '\r' if rest.starts_with('\n') => {}
            '\\' if !is_raw && rest.starts_with(['\n', '\r']) => {
                at = end - rest.trim_start_matches([' ', '\t', '\n', '\r']).len();
            }
            '\\' if !is_raw => {
                let escape = escape(rest, is_bytes).ok_or((start, "this is not a valid escape"))?;
                characters.push((start, escape.0));
                at += escape.1;
            }
            _ if is_bytes && !character.is_ascii() => {
                return Err((start, "a byte literal holds only ASCII"));
            }
            _ => characters.push((start, character)),
        }
    }
    Ok(characters)
}

/// The character that a backslash before `rest` stands for, and how much of `rest` that takes.
fn escape(rest: &str, is_bytes: bool) -> Option<(char, usize)> {
    let hexadecimal = |digits: &str| frontdoor_sdk::literal::digits(digits.as_bytes(), 16);
    Some(match rest.chars().next()? {
        'n' => ('\n', 1),
        'r' => ('\r', 1),
        't' => ('\t', 1),
        '0' => ('\0', 1),
        itself @ ('\\' | '\'' | '"') => (itself, 1),
        'x' => {
            let value = hexadecimal(rest.get(1..3)?).filter(|&value| is_bytes || value < 0x80)?;
            (char::from_u32(value)?, 3)
        }
        'u' if !is_bytes => {
            let (digits, _) = rest.strip_prefix("u{")?.split_once('}')?;
            (char::from_u32(hexadecimal(&digits.replace('_', ""))?)?, digits.len() + 3)
        }
        _ => return None,
    })
}
