//! A pass over a file's bytes that makes up for the grammar's lexer.
//!
//! That lexer lets an unterminated comment swallow the file, recurses on nested comments, and
//! refuses escapes such as `"\d"` that OCaml only warns about. So the parser is given a copy of the
//! same length, in which comments are blank and such backslashes are gone.

use std::ops::Range;

use frontdoor_sdk::{Code, Diagnostic, Source};

use crate::literal;

/// The text for the parser.
pub(crate) fn mask(source: &Source) -> Result<Vec<u8>, Box<Diagnostic>> {
    scan(source, |_| {})
}

/// Where the outermost comments are, as far as the file can be read.
pub(crate) fn comments(source: &Source) -> Vec<Range<usize>> {
    let mut comments = Vec::new();
    drop(scan(source, |comment| comments.push(comment)));
    comments
}

fn scan(source: &Source, mut note: impl FnMut(Range<usize>)) -> Result<Vec<u8>, Box<Diagnostic>> {
    let text = &*source.bytes;
    let mut masked = text.to_vec();
    let mut comments = Vec::new();
    let unterminated = |what: &str, start: usize, length: usize| {
        let message = format!("this {what} is never closed");
        Diagnostic::error(Code::SYNTAX, source.span(start..start + length), message)
    };

    let mut index = 0;
    while index < text.len() {
        let length = match &text[index..] {
            [b'(', b'*', ..] => {
                comments.push(index);
                Some(2)
            }
            [b'*', b')', ..] => {
                if let Some(start) = comments.pop().filter(|_| comments.is_empty()) {
                    note(start..index + 2);
                    let blank = masked[start..index + 2].iter_mut().filter(|byte| **byte != b'\n');
                    blank.for_each(|byte| *byte = b' ');
                }
                Some(2)
            }
            [b'"', ..] => string(&mut masked[index..]),
            rest @ [b'{', ..] => quoted_string(rest),
            rest @ [b'\'', ..] => Some(character(rest)),
            rest @ [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => Some(word(rest)),
            _ => Some(1),
        };
        index += length.ok_or_else(|| match comments.last() {
            None => unterminated("string", index, 1),
            Some(&comment) => unterminated("comment", comment, 2)
                .label(source.span(index..index + 1), "a string starts here, and has no end"),
        })?;
    }
    match comments.last() {
        Some(&comment) => Err(unterminated("comment", comment, 2).into()),
        None => Ok(masked),
    }
}

/// The length of the string at the start of `text`. Backslashes that escape nothing are masked.
fn string(text: &mut [u8]) -> Option<usize> {
    let mut index = 1;
    loop {
        index += match *text.get(index)? {
            b'"' => return Some(index + 1),
            b'\\' => {
                1 + literal::escape_length(&text[index + 1..]).unwrap_or_else(|| {
                    text[index] = b'_';
                    0
                })
            }
            _ => 1,
        };
    }
}

/// The length of the `{id|...|id}` at the start of `text`, or of a mere brace.
fn quoted_string(text: &[u8]) -> Option<usize> {
    let bar = 1 + text[1..].iter().take_while(|byte| matches!(byte, b'a'..=b'z' | b'_')).count();
    if text.get(bar) != Some(&b'|') {
        return Some(1);
    }
    let close = [b"|", &text[1..bar], b"}"].concat();
    let inside = text[bar + 1..].windows(close.len()).position(|window| window == close)?;
    Some(bar + 1 + inside + close.len())
}

/// The length of the character literal at the start of `text`, or of a mere quote.
fn character(text: &[u8]) -> usize {
    let inside = match text {
        [_, b'\'', ..] => return 2,
        [_, b'\\', rest @ ..] => 1 + literal::escape_length(rest).unwrap_or(0),
        _ => 1,
    };
    if text.get(1 + inside) == Some(&b'\'') { inside + 2 } else { 1 }
}

fn word(text: &[u8]) -> usize {
    text.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || b"_'".contains(&byte)).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn masked(text: &str) -> Result<String, (u32, String)> {
        match mask(&Source::new("main.ml", text)) {
            Ok(bytes) => Ok(String::from_utf8(bytes).unwrap()),
            Err(error) => Err((error.span.start, error.message)),
        }
    }

    #[test]
    fn comments_nest_and_hold_strings_and_characters() {
        assert_eq!(masked(r#"a(*(**)"*)"'"'*)b"#).unwrap(), format!("a{}b", " ".repeat(15)));
    }

    #[test]
    fn comment_openers_in_literals_are_left_alone() {
        let text = r#"f "(*" {x|(*|}|x} x' '"' "\"(*""#;
        assert_eq!(masked(text).unwrap(), text);
    }

    #[test]
    fn an_unterminated_comment_is_reported_at_its_innermost_opener() {
        assert_eq!(masked("1 (* (* (* *)"), Err((5, "this comment is never closed".into())));
        assert_eq!(masked(&"(*".repeat(200_000)).unwrap_err().0, 399_998);
    }
}
