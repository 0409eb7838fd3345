//! Which program each document is checked in, and telling the editor what is wrong with them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use frontdoor_driver::{Report, Timings, is_error};
use frontdoor_sdk::{Code, Diagnostic};
use lsp_types::notification::PublishDiagnostics;
use lsp_types::{
    DiagnosticRelatedInformation, DiagnosticSeverity, Location, NumberOrString,
    PublishDiagnosticsParams, Uri,
};

use super::position::{Lines, uri_of};
use super::{Failure, Server, guarded};
use crate::index::Files;

/// What the entry file of a program of several files is taken to be called.
const ENTRY_STEMS: [&str; 2] = ["main", "lib"];
/// In how many folders, from a file's own upward, that is sought.
const ENTRY_REACH: usize = 4;

type Diagnostics = Vec<lsp_types::Diagnostic>;

/// What the editor has been told.
#[derive(Default)]
pub(super) struct Published {
    /// Whether anything has happened since.
    pub(super) is_stale: bool,
    files: BTreeMap<PathBuf, PublishDiagnosticsParams>,
}

impl Server<'_> {
    fn report(&mut self, entry: &Path) -> Result<Option<Arc<Report>>, Failure> {
        let input = self.input(entry);
        guarded(|| Ok(input.map(|it| self.workspace.report(&it, &mut Timings::default()))))
    }

    /// A document is its own entry, unless it makes sense only within a program that starts elsewhere.
    pub(super) fn find_entries(&mut self) {
        let library = self.options.library.as_ref().and_then(|it| std::path::absolute(it).ok());
        for path in Vec::from_iter(self.documents.keys().cloned()) {
            let is_library = library.as_ref().is_some_and(|folder| path.starts_with(folder));
            let entry = if is_library { None } else { self.owner(&path).or(Some(path.clone())) };
            self.documents.entry(path).and_modify(|document| document.entry = entry);
        }
    }

    fn owner(&mut self, path: &Path) -> Option<PathBuf> {
        let document = &self.documents[path];
        let earlier = document.entry.clone();
        let mut candidates = Vec::new();
        if let Some(language) = &document.language {
            let folders = path.ancestors().skip(1).take(ENTRY_REACH);
            candidates.extend(folders.flat_map(|it| self.workspace.files_in(it, language)));
            candidates.retain(|it| {
                let stem = it.file_stem().unwrap_or_default();
                ENTRY_STEMS.iter().any(|it| stem.eq_ignore_ascii_case(it))
            });
        }
        let is_readable = document.language.is_some();
        candidates.extend(self.documents.keys().cloned());
        candidates.into_iter().filter(|it| it != path).find(|entry| {
            let Ok(Some(report)) = self.report(entry) else { return false };
            // A file that cannot be parsed has not said what it needs.
            let is_broken =
                report.outcome.iter().flat_map(|it| &it.0).any(|it| it.code == Code::SYNTAX);
            report.dependants.iter().any(|it| it == path)
                || !is_readable && report.inputs.paths().any(|it| it.0 == path)
                || is_broken && earlier.as_ref() == Some(entry)
        })
    }

    /// Checks whatever has changed, and tells the editor what is new.
    pub(super) fn publish(&mut self) -> Result<(), Failure> {
        self.published.is_stale = false;
        let entries =
            BTreeSet::from_iter(self.documents.values().filter_map(|it| it.entry.clone()));
        self.workspace.retain(|entry| entries.contains(entry));
        self.indexes.retain(|entry, _| entries.contains(entry));

        let mut all = BTreeMap::from_iter(self.documents.keys().map(|it| (it.clone(), Vec::new())));
        for entry in &entries {
            let found = match self.report(entry) {
                Ok(report) => report.map(|it| self.translate(entry, &it)).unwrap_or_default(),
                Err(Failure(_, message)) => vec![(entry.clone(), unplaced(message))],
            };
            for (path, diagnostic) in found {
                // A document hears from its own program alone.
                let own = self.documents.get(&path).and_then(|it| it.entry.as_ref());
                if own.is_none_or(|own| own == entry) {
                    let list: &mut Diagnostics = all.entry(path).or_default();
                    list.extend(
                        (own.is_some() || !list.contains(&diagnostic)).then_some(diagnostic),
                    );
                }
            }
        }

        let mut earlier = std::mem::take(&mut self.published.files);
        for (path, diagnostics) in all {
            let document = self.documents.get(&path);
            let Some(uri) = document.map(|it| it.uri.clone()).or_else(|| uri_of(&path)) else {
                continue;
            };
            let params =
                PublishDiagnosticsParams::new(uri, diagnostics, document.map(|it| it.version));
            if earlier.remove(&path).as_ref() != Some(&params) {
                self.tell::<PublishDiagnostics>(params.clone());
            }
            self.published.files.insert(path, params);
        }
        for PublishDiagnosticsParams { uri, .. } in earlier.into_values() {
            self.tell::<PublishDiagnostics>(PublishDiagnosticsParams::new(uri, Vec::new(), None));
        }
        Ok(())
    }

    /// A report's diagnostics, each with its file.
    fn translate(&self, entry: &Path, report: &Report) -> Vec<(PathBuf, lsp_types::Diagnostic)> {
        let (diagnostics, files) = match &report.outcome {
            Ok((diagnostics, sources)) => (diagnostics, Files::new(sources.files())),
            Err(error) => return vec![(entry.into(), unplaced(error.to_string()))],
        };
        let mut known = BTreeMap::<u32, (Lines, Option<Uri>)>::new();
        let mut locate = |span| {
            let file = files.at(span);
            let (lines, uri) =
                known.entry(file.base).or_insert_with(|| (self.lines(file), self.uri(file)));
            (lines.range(span), uri.clone())
        };
        let translate = |diagnostic: &Diagnostic| {
            let Diagnostic { code, message, span, caption, labels, notes, .. } = diagnostic;
            let paragraphs =
                [message, caption].into_iter().chain(notes).filter(|it| !it.is_empty());
            let message = Vec::from_iter(paragraphs.map(String::as_str)).join("\n");
            let file = files.at(*span);
            if file.is_library {
                return (entry.into(), unplaced(format!("in {}: {message}", file.path)));
            }
            let related = Vec::from_iter(labels.iter().filter_map(|(span, message)| {
                let (range, uri) = locate(*span);
                let location = Location::new(uri?, range);
                Some(DiagnosticRelatedInformation { location, message: message.clone() })
            }));
            let translated = lsp_types::Diagnostic {
                range: locate(*span).0,
                severity: Some(match is_error(diagnostic) {
                    true => DiagnosticSeverity::ERROR,
                    false => DiagnosticSeverity::WARNING,
                }),
                code: Some(NumberOrString::String(code.id.into())),
                related_information: Some(related).filter(|it| !it.is_empty()),
                ..unplaced(message)
            };
            (PathBuf::from(&*file.path), translated)
        };
        diagnostics.iter().map(translate).collect()
    }
}

/// An error at the top of a file.
fn unplaced(message: String) -> lsp_types::Diagnostic {
    let (severity, source) = (Some(DiagnosticSeverity::ERROR), Some("frontdoor".into()));
    lsp_types::Diagnostic { severity, source, message, ..Default::default() }
}
