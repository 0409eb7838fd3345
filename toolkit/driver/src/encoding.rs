//! Naming the cause when a file is not UTF-8, which no parser's complaint would do.

use frontdoor_sdk::{Code, Diagnostic, Kind};
use frontdoor_surface::Span;

use crate::source_map::File;

/// Refuses a file whose characters are wider than bytes. None of it is worth parsing.
pub(crate) fn refuse_wide(file: &File) -> Option<Diagnostic> {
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
    if diagnostic.code.kind != Kind::Syntax || diagnostic.message.contains("UTF-8") {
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
