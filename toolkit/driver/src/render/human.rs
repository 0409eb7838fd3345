//! Diagnostics beside their source, drawn by codespan-reporting.

use std::ops::Range;

use codespan_reporting::diagnostic::{self as drawn, Label, LabelStyle};
use codespan_reporting::files::{Error, Files};
use codespan_reporting::term::termcolor::Buffer;
use codespan_reporting::term::{self, Config};
use frontdoor_sdk::{Diagnostic, Severity};
use frontdoor_surface::Span;

use crate::source_map::{File, FileId, SourceMap};

/// A line of more bytes than this is generated code, and would bury the message if it were shown.
const LONGEST_LINE: usize = 1_000;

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
    for (style, span, text) in std::iter::once(primary).chain(others) {
        let id = sources.file_at(span);
        let range = sources[id].range(span);
        if can_show(&sources[id], &range) {
            drawn.labels.push(Label::new(style, id, range).with_message(text));
        } else {
            let separator = if text.is_empty() { "" } else { ": " };
            drawn.notes.push(format!("at {}{separator}{text}", sources.place(span)));
        }
    }
    drawn.notes.extend(diagnostic.notes.iter().cloned());

    let mut buffer = if color { Buffer::ansi() } else { Buffer::no_color() };
    term::emit_to_write_style(&mut buffer, &Config::default(), &Shown(sources), &drawn)
        .expect("every label is within its file");
    String::from_utf8_lossy(buffer.as_slice()).into_owned()
}

/// The line that a span starts in, with a mark under that place, unless it is too long to show.
pub(crate) fn excerpt(sources: &SourceMap, span: Span) -> Option<String> {
    let id = sources.file_at(span);
    let range = Some(sources[id].range(span)).filter(|range| can_show(&sources[id], range))?;
    let drawn = drawn::Diagnostic::note().with_label(Label::primary(id, range));
    let text = term::emit_into_string(&Config::default(), &Shown(sources), &drawn).ok()?;
    Some(text.split_once('\n')?.1.trim_end().to_owned() + "\n")
}

fn can_show(file: &File, range: &Range<usize>) -> bool {
    let is_short = |offset| {
        file.line_range(file.line_index(offset)).is_some_and(|line| line.len() <= LONGEST_LINE)
    };
    !file.bytes.is_empty() && is_short(range.start) && is_short(range.end)
}

struct Shown<'a>(&'a SourceMap);

impl<'a> Files<'a> for Shown<'a> {
    type FileId = FileId;
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, id: FileId) -> Result<&'a str, Error> {
        Ok(&self.0[id].path)
    }

    fn source(&'a self, id: FileId) -> Result<&'a str, Error> {
        Ok(self.0[id].text())
    }

    fn line_index(&'a self, id: FileId, offset: usize) -> Result<usize, Error> {
        Ok(self.0[id].line_index(offset))
    }

    fn line_range(&'a self, id: FileId, given: usize) -> Result<Range<usize>, Error> {
        let file = &self.0[id];
        let max = file.line_index(file.bytes.len());
        file.line_range(given).ok_or(Error::LineTooLarge { given, max })
    }
}
