//! The protocol's ways of naming files and places: URIs, and lines with columns in UTF-16.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use frontdoor_sdk::Source;
use frontdoor_surface::Span;
use lsp_types::{Position, Range, Uri};

/// A text, and where its lines start.
pub(super) struct Lines {
    text: Arc<[u8]>,
    starts: Vec<usize>,
    /// Its place in the source map.
    base: u32,
    /// Whether the editor counts a byte order mark before it.
    is_marked: bool,
}

impl Lines {
    pub(super) fn new(Source { bytes: text, base, .. }: &Source, is_marked: bool) -> Self {
        let ends_line = |&at: &usize| {
            text[at] == b'\n' || text[at] == b'\r' && text.get(at + 1) != Some(&b'\n')
        };
        let starts = [0].into_iter().chain((0..text.len()).filter(ends_line).map(|it| it + 1));
        Self { starts: starts.collect(), text: text.clone(), base: *base, is_marked }
    }

    /// Each line's offset, its text without the ending, and the column at which that starts.
    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, &[u8], u32)> {
        (0..self.starts.len()).map(|line| (self.starts[line], self.line(line), self.margin(line)))
    }

    fn line(&self, line: usize) -> &[u8] {
        let end = self.starts.get(line + 1).copied().unwrap_or(self.text.len());
        let text = &self.text[self.starts[line]..end];
        let text = text.strip_suffix(b"\n").unwrap_or(text);
        text.strip_suffix(b"\r").unwrap_or(text)
    }

    fn margin(&self, line: usize) -> u32 {
        u32::from(self.is_marked && line == 0)
    }

    /// The offset of a position, or of the nearest that exists. It never splits a character.
    pub(super) fn offset(&self, Position { line, character }: Position) -> usize {
        let line = line as usize;
        let Some(start) = self.starts.get(line) else { return self.text.len() };
        let mut column = self.margin(line);
        let is_before = |byte: &&u8| {
            column += units(**byte);
            units(**byte) == 0 || column <= character
        };
        start + self.line(line).iter().take_while(is_before).count()
    }

    pub(super) fn range(&self, span: Span) -> Range {
        let [start, end] = [span.start, span.end.max(span.start)].map(|offset| {
            let offset = offset.saturating_sub(self.base) as usize;
            let line = self.starts.partition_point(|&start| start <= offset) - 1;
            let before = self.line(line).iter().take(offset - self.starts[line]);
            Position::new(line as u32, self.margin(line) + before.copied().map(units).sum::<u32>())
        });
        Range { start, end }
    }
}

/// How many UTF-16 code units the character that starts with this byte has.
pub(super) fn units(byte: u8) -> u32 {
    match byte {
        0x80..0xC0 => 0,
        0xF0.. => 2,
        _ => 1,
    }
}

/// A document that is no file, such as an untitled one, is put in a folder that does not exist.
pub(super) fn path_of(uri: &Uri) -> PathBuf {
    let decoded = uri.path().as_estr().decode().into_string_lossy();
    let path = match uri.as_str().split_once(':') {
        Some(("file", _)) if cfg!(windows) => decoded.trim_start_matches('/').into(),
        Some(("file", _)) => PathBuf::from(&*decoded),
        other => Path::new("/")
            .join(format!("<{}>", other.unwrap_or_default().0))
            .join(decoded.trim_start_matches('/')),
    };
    std::path::absolute(&path).unwrap_or(path)
}

pub(super) fn uri_of(path: &Path) -> Option<Uri> {
    let mut uri = String::from(if cfg!(windows) { "file:///" } else { "file://" });
    for &byte in path.as_os_str().as_encoded_bytes() {
        match byte {
            b'\\' if cfg!(windows) => uri.push('/'),
            _ if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) => uri.push(byte.into()),
            _ => uri += &format!("%{byte:02X}"),
        }
    }
    uri.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf16_units_and_any_ending_ends_a_line() {
        let lines = Lines::new(&Source::new("a", "é🦀x\r\ny\rz"), false);
        for (offset, line, column) in [(2, 0, 1), (6, 0, 3), (9, 1, 0), (11, 2, 0)] {
            assert_eq!(lines.range(Span::new(offset, offset)).start, Position::new(line, column));
            assert_eq!(lines.offset(Position::new(line, column)), offset as usize);
        }
    }

    #[test]
    fn a_position_that_does_not_exist_moves_to_one_that_does() {
        let lines = Lines::new(&Source::new("a", "🦀x\r\ny"), false);
        let offsets = [(0, 1), (0, 99), (7, 0)].map(|it| lines.offset(Position::new(it.0, it.1)));
        assert_eq!(offsets, [0, 5, 8]);
    }

    #[test]
    #[cfg(unix)]
    fn a_path_survives_being_a_uri() {
        let path = Path::new("/my files/é#1%.calc");
        assert_eq!(path_of(&uri_of(path).unwrap()), path);
    }
}
