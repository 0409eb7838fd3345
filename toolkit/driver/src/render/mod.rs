//! Diagnostics as text.

pub(crate) mod human;
mod json;

use frontdoor_sdk::{Diagnostic, Severity};
use frontdoor_surface::Span;

use crate::SourceMap;

/// How diagnostics are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// With the source, for people.
    Human {
        /// Whether to use a terminal's colours.
        color: bool,
    },
    /// `file:line:column: severity[code]: message`.
    Short,
    /// One object a line.
    Json,
}

impl SourceMap {
    /// Renders diagnostics whose spans point into these files. Every line is ended.
    pub fn render(&self, diagnostics: &[Diagnostic], format: Format) -> String {
        let render = |diagnostic| match format {
            Format::Human { color } => human::render(self, diagnostic, color),
            Format::Short => self.short(diagnostic),
            Format::Json => json::render(self, diagnostic),
        };
        diagnostics.iter().map(render).collect()
    }

    fn short(&self, Diagnostic { severity, code, message, span, .. }: &Diagnostic) -> String {
        let (place, message) = (self.place(*span), message.replace('\n', " "));
        format!("{place}: {}[{}]: {message}\n", severity_name(*severity), code.id)
    }

    /// `file:line:column`.
    fn place(&self, span: Span) -> String {
        let file = &self[self.file_at(span)];
        let (line, column) = file.position(file.range(span).start);
        format!("{}:{line}:{column}", file.path)
    }
}

fn severity_name(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
    }
}
