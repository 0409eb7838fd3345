//! Diagnostics for programs to read.

use frontdoor_sdk::Diagnostic;
use frontdoor_surface::Span;
use serde::Serialize;

use crate::SourceMap;

#[derive(Serialize)]
struct Report<'a> {
    severity: &'a str,
    kind: &'a str,
    code: &'a str,
    message: &'a str,
    #[serde(flatten)]
    place: Place<'a>,
    labels: Vec<Label<'a>>,
    notes: &'a [String],
}

#[derive(Serialize)]
struct Label<'a> {
    message: &'a str,
    #[serde(flatten)]
    place: Place<'a>,
}

#[derive(Serialize)]
struct Place<'a> {
    file: &'a str,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    start_byte: usize,
    end_byte: usize,
}

pub(super) fn render(sources: &SourceMap, diagnostic: &Diagnostic) -> String {
    let Diagnostic { severity, code, message, span, caption, labels, notes } = diagnostic;
    let caption = (!caption.is_empty()).then_some((span, caption));
    let labels = caption.into_iter().chain(labels.iter().map(|(span, message)| (span, message)));
    let report = Report {
        severity: super::severity_name(*severity),
        kind: code.kind.name(),
        code: code.id,
        message,
        place: place(sources, *span),
        labels: labels
            .map(|(span, message)| Label { message, place: place(sources, *span) })
            .collect(),
        notes,
    };
    serde_json::to_string(&report).expect("a report is plain data") + "\n"
}

fn place(sources: &SourceMap, span: Span) -> Place<'_> {
    let file = &sources[sources.file_at(span)];
    let range = file.range(span);
    let (line, column) = file.position(range.start);
    let (end_line, end_column) = file.position(range.end);
    let (start_byte, end_byte) = (file.mark().len() + range.start, file.mark().len() + range.end);
    Place { file: &file.path, line, column, end_line, end_column, start_byte, end_byte }
}
