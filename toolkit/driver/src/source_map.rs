//! Every file of a batch, laid end to end, so that a span alone says which file it is in.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use frontdoor_core::{Locate, Location};
use frontdoor_sdk::{Diagnostic, Source};
use frontdoor_surface::{Span, ids};

use crate::{Error, screening};

/// The offsets from here on are for library files, which are in the same place in every batch.
pub(crate) const FIXED_BASE: u32 = 3 << 30;

pub(crate) const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// Characters are counted ahead for blocks of this many bytes, so that long lines cost nothing.
const BLOCK: usize = 256;

ids! {
    /// A file of a [`SourceMap`].
    pub(crate) struct FileId;
}

/// The files that spans point into.
#[derive(Debug, Default)]
pub struct SourceMap {
    files: Vec<File>,
    by_base: BTreeMap<u32, FileId>,
    /// The offset up to which no more files may go.
    reserved: u32,
}

/// One file. Its offsets count from the start of `bytes`.
#[derive(Debug)]
pub(crate) struct File {
    pub(crate) path: Arc<str>,
    /// The contents after any byte order mark.
    pub(crate) bytes: Arc<[u8]>,
    pub(crate) base: u32,
    pub(crate) is_library: bool,
    has_mark: bool,
    layout: OnceLock<Layout>,
}

#[derive(Debug)]
struct Layout {
    /// The contents, fit for a terminal, with every offset unchanged.
    text: String,
    line_starts: Vec<usize>,
    /// How many characters start before each block.
    characters: Vec<usize>,
}

impl SourceMap {
    /// Adds a user's file that is no part of a batch, and gives it as a frontend would get it.
    pub fn source(&mut self, path: &Path, bytes: &[u8]) -> Result<Source, Error> {
        let file = self.add(&path.to_string_lossy(), bytes, false)?;
        let File { path: shown, bytes, base, .. } = &self[file];
        let module = path.file_stem().unwrap_or_default().to_string_lossy().into();
        Ok(Source {
            path: shown.clone(),
            module,
            bytes: bytes.clone(),
            base: *base,
            is_library: false,
            is_entry: true,
        })
    }

    /// Why one of its files is no good to any parser.
    pub fn refusal(&self, source: &Source) -> Option<Diagnostic> {
        screening::refusal(&self[self.file_at(source.span(0..0))])
    }

    /// Every file, as it was read. None knows its module.
    pub fn files(&self) -> impl Iterator<Item = Source> {
        self.by_base.values().map(|&id| {
            let File { path, bytes, base, is_library, .. } = &self[id];
            let (path, bytes, module) = (path.clone(), bytes.clone(), Arc::default());
            Source { path, module, bytes, base: *base, is_library: *is_library, is_entry: false }
        })
    }

    /// Adds a file after the last that was added so.
    pub(crate) fn add(
        &mut self,
        path: &str,
        bytes: &[u8],
        is_library: bool,
    ) -> Result<FileId, Error> {
        let base = self.next_base(0, bytes.len())?;
        Ok(self.add_at(base, path, bytes, is_library))
    }

    /// Adds a user's file that has no byte order mark, with this many unused offsets on each side.
    pub(crate) fn add_apart(
        &mut self,
        path: &Arc<str>,
        bytes: &Arc<[u8]>,
        margin: u32,
    ) -> Result<FileId, Error> {
        let base = self.next_base(margin, bytes.len() + margin as usize)?;
        let id = self.add_at(base, "", &[], false);
        let file = &mut self.files[id.index()];
        (file.path, file.bytes) = (path.clone(), bytes.clone());
        self.reserved = file.span().end + margin;
        Ok(id)
    }

    fn next_base(&self, gap: u32, length: usize) -> Result<u32, Error> {
        let last = self.by_base.range(..FIXED_BASE).next_back();
        // One offset more keeps the end of one file apart from the start of the next.
        let base = last.map_or(0, |(_, &last)| self[last].span().end.max(self.reserved) + 1) + gap;
        (u64::from(base) + (length as u64) < u64::from(FIXED_BASE))
            .then_some(base)
            .ok_or(Error::TooLarge)
    }

    /// Adds a file in a place that is free.
    pub(crate) fn add_at(
        &mut self,
        base: u32,
        path: &str,
        bytes: &[u8],
        is_library: bool,
    ) -> FileId {
        let (id, after_mark) = (FileId::new(self.files.len()), bytes.strip_prefix(BYTE_ORDER_MARK));
        self.by_base.insert(base, id);
        self.files.push(File {
            path: path.into(),
            bytes: after_mark.unwrap_or(bytes).into(),
            base,
            is_library,
            has_mark: after_mark.is_some(),
            layout: OnceLock::new(),
        });
        id
    }

    /// The file in which a span starts.
    pub(crate) fn file_at(&self, span: Span) -> FileId {
        *self.by_base.range(..=span.start).next_back().expect("the first file starts at zero").1
    }
}

impl std::ops::Index<FileId> for SourceMap {
    type Output = File;

    fn index(&self, id: FileId) -> &File {
        &self.files[id.index()]
    }
}

impl Locate for SourceMap {
    fn locate(&self, span: Span) -> Location {
        let file = &self[self.file_at(span)];
        let (line, column) = file.position(file.range(span).start);
        let (line, column) = (line as u32, column as u32);
        Location { file: file.path.clone(), line, column, library: file.is_library }
    }
}

impl File {
    /// The whole file.
    pub(crate) fn span(&self) -> Span {
        Span::new(self.base, self.base + self.bytes.len() as u32)
    }

    /// The nearest span that is within this file.
    pub(crate) fn confine(&self, span: Span) -> Span {
        let Span { start: first, end: last } = self.span();
        let start = span.start.clamp(first, last);
        Span::new(start, span.end.clamp(start, last))
    }

    /// The offsets of a span, widened to whole characters.
    pub(crate) fn range(&self, span: Span) -> Range<usize> {
        let (span, text) = (self.confine(span), self.text());
        let (start, end) = ((span.start - self.base) as usize, (span.end - self.base) as usize);
        text.floor_char_boundary(start)..text.ceil_char_boundary(end)
    }

    /// What came before `bytes` on disk.
    pub(crate) fn mark(&self) -> &'static [u8] {
        if self.has_mark { BYTE_ORDER_MARK } else { &[] }
    }

    /// The contents, with `?` for each byte that is not UTF-8 or would command a terminal.
    pub(crate) fn text(&self) -> &str {
        &self.layout().text
    }

    /// The line that holds an offset, from 0.
    pub(crate) fn line_index(&self, offset: usize) -> usize {
        self.layout().line_starts.partition_point(|&start| start <= offset) - 1
    }

    /// The offsets of a line, with its ending.
    pub(crate) fn line_range(&self, index: usize) -> Option<Range<usize>> {
        let starts = &self.layout().line_starts;
        Some(*starts.get(index)?..starts.get(index + 1).copied().unwrap_or(self.bytes.len()))
    }

    /// The line and column of an offset, both from 1. A column is a character, even a tab.
    pub(crate) fn position(&self, offset: usize) -> (usize, usize) {
        let Layout { text, line_starts, characters } = self.layout();
        let before = |offset: usize| {
            let block = offset / BLOCK;
            characters[block] + count_characters(&text.as_bytes()[block * BLOCK..offset])
        };
        let line = self.line_index(offset);
        (line + 1, before(offset) - before(line_starts[line]) + 1)
    }

    fn layout(&self) -> &Layout {
        self.layout.get_or_init(|| {
            let text = printable(&self.bytes);
            let breaks = text.match_indices('\n').map(|(offset, _)| offset + 1);
            let line_starts = std::iter::once(0).chain(breaks).collect();
            let mut characters = vec![0];
            for (block, bytes) in text.as_bytes().chunks(BLOCK).enumerate() {
                characters.push(characters[block] + count_characters(bytes));
            }
            Layout { text, line_starts, characters }
        })
    }
}

fn count_characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

fn printable(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            text.push(match character {
                '\r' if bytes.get(text.len() + 1) != Some(&b'\n') => ' ',
                '\t' | '\n' | '\r' => character,
                _ if character.is_ascii_control() => '?',
                _ => character,
            });
        }
        text.extend(chunk.invalid().iter().map(|_| '?'));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The line and column of the last byte.
    fn end_of(bytes: &[u8]) -> (u32, u32) {
        let mut sources = SourceMap::default();
        sources.add("before", b"one\ntwo\n", false).unwrap();
        let file = sources.add("file", bytes, false).unwrap();
        let end = sources[file].span().end;
        let location = sources.locate(Span::new(end - 1, end));
        assert_eq!(&*location.file, "file");
        (location.line, location.column)
    }

    #[test]
    fn columns_count_characters() {
        assert_eq!(end_of("é日🦀x".as_bytes()), (1, 4));
        assert_eq!(end_of(b"a\r\n\t\tx"), (2, 3));
        assert_eq!(end_of(b"\xEF\xBB\xBFx"), (1, 1));
        assert_eq!(end_of(b"\xE9\xFFx"), (1, 3));
        assert_eq!(end_of(format!("é\n{}x", "日".repeat(1000)).as_bytes()), (2, 1001));
    }

    #[test]
    fn the_end_of_a_file_is_not_the_start_of_the_next() {
        let mut sources = SourceMap::default();
        let first = sources.add("first", &[b'a'; BLOCK], false).unwrap();
        sources.add("second", b"b", false).unwrap();
        let end = sources[first].span().end;
        let location = sources.locate(Span::new(end, end));
        assert_eq!((&*location.file, location.column), ("first", BLOCK as u32 + 1));
    }

    #[test]
    fn source_text_cannot_command_the_terminal() {
        assert_eq!(printable(b"a\x1b[2J\rb\r\n"), "a?[2J b\r\n");
    }
}
