//! Files that are no good to any parser, whose complaint would be slow and would not name the cause.

use std::sync::Arc;

use frontdoor_sdk::{Code, Diagnostic, Kind};
use frontdoor_surface::Span;

use crate::source_map::File;

/// A syntax tree takes about a hundred times the memory of its text.
pub(crate) const MAX_SOURCE_BYTES: usize = 32 << 20;
/// The SDK refuses a deeper tree, but only after a parser has spent a kilobyte on each level.
const MAX_BRACKETS: usize = 100_000;
/// Every pass keeps a few hundred bytes for each element of a list.
const MAX_ELEMENTS: usize = 1_000_000;

/// Why none of a file is worth parsing.
pub(crate) fn refusal(file: &File) -> Option<Diagnostic> {
    [refuse_wide, refuse_long, refuse_returns, refuse_bracketed]
        .iter()
        .find_map(|refuse| refuse(file))
}

fn refuse_long(file: &File) -> Option<Diagnostic> {
    (file.mark().len() + file.bytes.len() > MAX_SOURCE_BYTES).then(|| {
        let message = format!("this file is longer than {} MiB", MAX_SOURCE_BYTES >> 20);
        Diagnostic::error(Code::LIMIT, Span::new(file.base, file.base), message)
            .note("split it into modules")
    })
}

/// To a parser such a file is one line, so that a comment would hide the rest.
fn refuse_returns(file: &File) -> Option<Diagnostic> {
    let bytes = Some(file.bytes.trim_ascii_end()).filter(|bytes| !bytes.contains(&b'\n'))?;
    let start = file.base + bytes.iter().position(|&byte| byte == b'\r')? as u32;
    let message = "the lines of this file end in CR alone";
    Some(
        Diagnostic::error(Code::SYNTAX, Span::new(start, start), message)
            .note("save it with LF or CRLF"),
    )
}

/// The text for a frontend, which need not know about a shebang line.
pub(crate) fn without_shebang(bytes: &Arc<[u8]>) -> Arc<[u8]> {
    if !bytes.strip_prefix(b"#!").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"/")) {
        return bytes.clone();
    }
    let line = bytes.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(bytes.len());
    std::iter::repeat_n(b' ', line).chain(bytes[line..].iter().copied()).collect()
}

/// Brackets and separators in strings and comments count too, but nobody has so many there.
fn refuse_bracketed(file: &File) -> Option<Diagnostic> {
    // Where each open bracket is, and how many separators it has had.
    let mut open = Vec::new();
    for (at, byte) in (file.base..).zip(file.bytes.iter()) {
        match (byte, open.last_mut()) {
            (b'(' | b'[' | b'{', _) => open.push((at, 0)),
            (b')' | b']' | b'}', _) => _ = open.pop(),
            (b',' | b';', Some((_, separators))) => *separators += 1,
            _ => continue,
        }
        let (start, message) = match open.last() {
            Some(&(start, _)) if open.len() > MAX_BRACKETS => {
                (start, format!("this is nested more than {MAX_BRACKETS} levels deep"))
            }
            Some(&(start, MAX_ELEMENTS..)) => {
                (start, format!("this has more than {MAX_ELEMENTS} parts"))
            }
            _ => continue,
        };
        return Some(Diagnostic::error(Code::LIMIT, Span::new(start, start + 1), message));
    }
    None
}

/// Refuses a file whose characters are wider than bytes.
fn refuse_wide(file: &File) -> Option<Diagnostic> {
    let encoding = match *file.bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => "UTF-32",
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => "UTF-16",
        // Without a mark, ASCII gives it away by a zero in every other byte.
        [1..0x80, 0, 1..0x80, 0, ..] | [0, 1..0x80, 0, 1..0x80, ..] => "UTF-16",
        _ => return None,
    };
    let start = Span::new(file.base, file.base);
    let message = format!("this file is encoded as {encoding}");
    Some(Diagnostic::error(Code::SYNTAX, start, message).note("save it as UTF-8"))
}

/// Adds a note to a syntax error that is at a stray byte. Such bytes are not errors in themselves,
/// since a language may allow them in strings and comments.
pub(crate) fn note_stray_byte(file: &File, diagnostic: Diagnostic) -> Diagnostic {
    if diagnostic.code.kind != Kind::Syntax || diagnostic.message.contains("UTF-") {
        return diagnostic;
    }
    let range = file.range(diagnostic.span);
    // An error may be an empty span, or a token that stops just short of the byte.
    let end = file.text().ceil_char_boundary(range.end + 1);
    match file.bytes[range.start..end].utf8_chunks().find_map(|chunk| chunk.invalid().first()) {
        Some(byte) => diagnostic.note(format!(
            "the byte 0x{byte:02X}, shown as `?`, is not UTF-8; save the file as UTF-8"
        )),
        None => diagnostic,
    }
}
