//! The source pane: the user's files, cut wherever a construct, a colour or a diagnostic starts or ends.

use std::collections::BTreeSet;

use frontdoor_core::typed::ModuleId;
use frontdoor_driver::is_error;
use frontdoor_sdk::{Diagnostic, Source};
use frontdoor_surface::Span;

use super::pane::{Line, Pane, Piece};
use super::{Exploration, Own};
use crate::lsp::highlight;

pub(super) fn pane(exploration: &Exploration, modules: &[ModuleId], own: &Own) -> Pane {
    let mut spans = Vec::new();
    for packed in modules.iter().map(|&id| exploration.batch.packed(id)) {
        spans.extend(packed.nodes.iter().map(|it| it.span));
        spans.extend(packed.definitions.iter().map(|it| it.span));
        spans.extend(packed.types.iter().map(|it| it.span));
        spans.extend(packed.declarations.iter().map(|it| it.name.span));
    }
    let (diagnostics, mut pane) = (exploration.checked.diagnostics(), Pane::default());
    spans.extend(diagnostics.iter().map(|it| it.span));
    let cuts = BTreeSet::from_iter(spans.iter().flat_map(|span| [span.start, span.end]));

    for file in &own.0 {
        let mut classes = vec![""; file.bytes.len()];
        let colours =
            exploration.language.iter().flat_map(|it| highlight::sketch(it, file.clone()));
        colours.for_each(|(range, class)| classes[range].fill(class));
        let whole = file.span(0..file.bytes.len());
        let here =
            diagnostics.iter().filter(|it| (whole.start..=whole.end).contains(&it.span.start));
        let mut here = Vec::from_iter(here);
        here.sort_by_key(|it| it.span.start);
        for diagnostic in &here {
            let [start, end] = [diagnostic.span.start, diagnostic.span.end.min(whole.end)]
                .map(|offset| (offset - file.base) as usize);
            classes[start..end.max(start)].fill(if is_error(diagnostic) {
                "wrong"
            } else {
                "doubtful"
            });
        }
        let title = (own.0.len() > 1).then(|| vec![Piece::new(&*file.path, "heading", None)]);
        pane.add(title.into_iter().chain(lines(file, &classes, &cuts, &here, own)).collect(), true);
    }
    for diagnostic in
        diagnostics.iter().filter(|it| !own.has(Span::new(it.span.start, it.span.start)))
    {
        pane.push(message(diagnostic, own));
    }
    pane
}

/// Each line with its number, and then the diagnostics that start in it.
fn lines(
    file: &Source,
    classes: &[&'static str],
    cuts: &BTreeSet<u32>,
    mut diagnostics: &[&Diagnostic],
    own: &Own,
) -> Vec<Line> {
    let (mut lines, mut start) = (Vec::new(), 0);
    let text = file.bytes.strip_suffix(b"\n").unwrap_or(&file.bytes);
    for (index, bytes) in text.split(|&byte| byte == b'\n').enumerate() {
        let end = start + bytes.strip_suffix(b"\r").unwrap_or(bytes).len();
        let is_cut = |&at: &usize| {
            let is_boundary =
                classes[at] != classes[at - 1] || cuts.contains(&(file.base + at as u32));
            is_boundary && text[at] & 0xC0 != 0x80
        };
        let (mut line, mut from) =
            (vec![Piece::new((index + 1).to_string(), "gutter", None)], start);
        for to in (start + 1..end).filter(is_cut).chain((start < end).then_some(end)) {
            let piece = String::from_utf8_lossy(&text[from..to]);
            line.push(Piece::new(piece, classes[from], Some(file.span(from..to))));
            from = to;
        }
        lines.push(line);
        start += bytes.len() + 1;
        let is_due =
            |it: &&Diagnostic| start > text.len() || it.span.start < file.base + start as u32;
        let due;
        (due, diagnostics) = diagnostics.split_at(diagnostics.partition_point(is_due));
        lines.extend(due.iter().map(|diagnostic| message(diagnostic, own)));
    }
    lines
}

fn message(diagnostic: &Diagnostic, own: &Own) -> Line {
    let Diagnostic { code, message, caption, span, labels, notes, .. } = diagnostic;
    let severity = if is_error(diagnostic) { "error" } else { "warning" };
    let title =
        Piece::new(format!("{severity}[{}]: {message}", code.id), severity, own.span(*span));
    let details = ([(caption, own.span(*span))].into_iter())
        .chain(labels.iter().map(|(span, text)| (text, own.span(*span))))
        .chain(notes.iter().map(|note| (note, None)))
        .filter(|(text, _)| !text.is_empty());
    [title]
        .into_iter()
        .chain(details.map(|(text, span)| Piece::new(text, "detail", span)))
        .collect()
}
