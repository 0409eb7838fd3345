//! Diagnostics beside their source, drawn by codespan-reporting.

use std::ops::Range;

use codespan_reporting::diagnostic::{self as drawn, Label, LabelStyle};
use codespan_reporting::files::{Error, Files};
use codespan_reporting::term::termcolor::Buffer;
use codespan_reporting::term::{self, Config};
use frontdoor_sdk::{Diagnostic, Severity};
use frontdoor_surface::Span;

use crate::source_map::{File, FileId, SourceMap};

/// A line of more bytes than this would bury the message, so only a part of it is shown.
const LONGEST_LINE: usize = 240;
/// The most bytes that such a part has of the construct, and on each side of it.
const SHOWN_BYTES: usize = 40;
const ELLIPSIS: &str = "...";

pub(super) fn render(sources: &SourceMap, diagnostic: &Diagnostic, color: bool) -> String {
    let severity = match diagnostic.severity {
        Severity::Error => drawn::Severity::Error,
        Severity::Warning => drawn::Severity::Warning,
    };
    let mut drawn = drawn::Diagnostic::new(severity)
        .with_code(diagnostic.code.id)
        .with_message(&diagnostic.message);

    let primary = (LabelStyle::Primary, diagnostic.span, &diagnostic.caption);
    let others = diagnostic.labels.iter().map(|(span, text)| (LabelStyle::Secondary, *span, text));
    let mut shown = Shown { sources, parts: Vec::new() };
    for (style, span, text) in std::iter::once(primary).chain(others) {
        if let Some(label) = shown.label(style, span) {
            drawn.labels.push(label.with_message(text));
        } else {
            let separator = if text.is_empty() { "" } else { ": " };
            drawn.notes.push(format!("at {}{separator}{text}", sources.place(span)));
        }
    }
    drawn.notes.extend(diagnostic.notes.iter().cloned());

    let mut buffer = if color { Buffer::ansi() } else { Buffer::no_color() };
    term::emit_to_write_style(&mut buffer, &Config::default(), &shown, &drawn)
        .expect("every label is within its file");
    String::from_utf8_lossy(buffer.as_slice()).into_owned()
}

/// The line that a span starts in, with a mark under that place.
pub(crate) fn excerpt(sources: &SourceMap, span: Span) -> Option<String> {
    let mut shown = Shown { sources, parts: Vec::new() };
    let drawn = drawn::Diagnostic::note().with_label(shown.label(LabelStyle::Primary, span)?);
    let text = term::emit_into_string(&Config::default(), &shown, &drawn).ok()?;
    Some(text.split_once('\n')?.1.trim_end().to_owned() + "\n")
}

/// What one diagnostic quotes. To codespan-reporting, a part of a long line is a file of its own.
struct Shown<'a> {
    sources: &'a SourceMap,
    parts: Vec<Part>,
}

struct Part {
    text: String,
    /// The line and column of its construct.
    position: (usize, usize),
}

/// A file, and perhaps a part of it.
type Quoted = (FileId, Option<usize>);

impl Shown<'_> {
    /// An empty file has nothing to put a label on.
    fn label(&mut self, style: LabelStyle, span: Span) -> Option<Label<Quoted>> {
        let id = self.sources.file_at(span);
        let file = Some(&self.sources[id]).filter(|file| !file.bytes.is_empty())?;
        let range = file.range(span);
        let lines = file.line_index(range.start)..=file.line_index(range.end);
        if lines.filter_map(|it| file.line_range(it)).all(|line| line.len() <= LONGEST_LINE) {
            return Some(Label::new(style, (id, None), range));
        }
        let (text, marked) = part_around(file, &range)?;
        self.parts.push(Part { text, position: file.position(range.start) });
        Some(Label::new(style, (id, Some(self.parts.len() - 1)), marked))
    }

    fn part(&self, (_, part): Quoted) -> Option<&Part> {
        Some(&self.parts[part?])
    }
}

/// The text around the start of a construct, and where the construct is in it.
fn part_around(file: &File, range: &Range<usize>) -> Option<(String, Range<usize>)> {
    let (text, line) = (file.text(), file.line_range(file.line_index(range.start))?);
    let last = range.start.max(line.start + text[line.clone()].trim_end().len());
    let start = text.ceil_char_boundary(range.start.saturating_sub(SHOWN_BYTES).max(line.start));
    let marked = text.floor_char_boundary(range.end.min(range.start + SHOWN_BYTES).min(last));
    let end = text.floor_char_boundary((marked + SHOWN_BYTES).min(last));
    let mark = |is_cut| if is_cut { ELLIPSIS } else { "" };
    let (before, after) = (mark(start > line.start), mark(end < last));
    let moved = |offset| before.len() + offset - start;
    let marked = if range.end > marked { end.min(range.end) } else { marked };
    Some((format!("{before}{}{after}", &text[start..end]), moved(range.start)..moved(marked)))
}

impl<'a> Files<'a> for Shown<'a> {
    type FileId = Quoted;
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, (id, _): Quoted) -> Result<&'a str, Error> {
        Ok(&self.sources[id].path)
    }

    fn source(&'a self, quoted: Quoted) -> Result<&'a str, Error> {
        Ok(self.part(quoted).map_or(self.sources[quoted.0].text(), |part| &part.text))
    }

    fn line_index(&'a self, quoted: Quoted, offset: usize) -> Result<usize, Error> {
        Ok(self.part(quoted).map_or_else(|| self.sources[quoted.0].line_index(offset), |_| 0))
    }

    fn line_number(&'a self, quoted: Quoted, index: usize) -> Result<usize, Error> {
        Ok(self.part(quoted).map_or(index + 1, |part| part.position.0))
    }

    fn column_number(&'a self, quoted: Quoted, _: usize, offset: usize) -> Result<usize, Error> {
        let whole = || self.sources[quoted.0].position(offset);
        Ok(self.part(quoted).map_or_else(whole, |part| part.position).1)
    }

    fn line_range(&'a self, quoted: Quoted, given: usize) -> Result<Range<usize>, Error> {
        let file = &self.sources[quoted.0];
        match self.part(quoted) {
            Some(part) => (given == 0).then_some(0..part.text.len()),
            None => file.line_range(given),
        }
        .ok_or(Error::LineTooLarge { given, max: file.line_index(file.bytes.len()) })
    }
}
