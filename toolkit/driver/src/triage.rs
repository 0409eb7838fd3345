//! Deciding which diagnostics the user sees, and in what order.

use frontdoor_sdk::{Code, Diagnostic, Kind, Severity, explain};
use frontdoor_surface::Finding;
use rustc_hash::FxHashSet;

use crate::{Batch, encoding};

/// Each module's diagnostics, in source order, given the checker's findings (if it has run).
pub(crate) fn by_module(batch: &Batch, findings: &[Vec<Finding>]) -> Vec<Vec<Diagnostic>> {
    // Whether a module may lack names that its author gave it, or that it passes on.
    let mut has_gaps: Vec<bool> = Vec::new();
    let mut modules = Vec::new();
    for (index, (unit, origin)) in batch.units.iter().zip(&batch.origins).enumerate() {
        let (file, wording) = (&batch.sources[origin.file], origin.language.wording());
        let found = findings.get(index).into_iter().flatten().map(|it| explain(it, wording));
        let mut all: Vec<_> = origin.diagnostics.iter().cloned().chain(found).collect();

        // What a parser makes of broken text is a guess, and so is anything said about that guess.
        let is_broken = all.iter().any(|it| is_error(it) && breaks_its_file(it.code));
        let imports_gaps = unit.imports.iter().any(|import| has_gaps[import.index()]);
        has_gaps.push(is_broken || imports_gaps);
        all.retain(|it| match it.code {
            _ if file.is_library && !is_error(it) => false,
            code if is_broken => {
                breaks_its_file(code) || matches!(code.kind, Kind::Syntax | Kind::Limit)
            }
            code => !(imports_gaps && code == Code::UNBOUND),
        });

        all.sort_by_key(|it| (it.span.start, !is_error(it)));
        // The frontend, the loader and the checker can each miss the same name, in their own words.
        let mut unbound = FxHashSet::default();
        all.retain(|it| {
            it.code != Code::UNBOUND || unbound.insert(it.span) || file.bytes.is_empty()
        });
        modules.push(all.into_iter().map(|it| encoding::note_stray_byte(file, it)).collect());
    }
    modules
}

/// One list, with each module's diagnostics after those of its imports. A file that is two modules,
/// as both an entry and an import, speaks once.
pub(crate) fn in_order<'a>(
    modules: impl IntoIterator<Item = &'a Vec<Diagnostic>>,
) -> Vec<Diagnostic> {
    let mut seen = FxHashSet::default();
    let all = modules.into_iter().flatten();
    all.filter(|it| seen.insert((it.span, it.code.id, &it.message))).cloned().collect()
}

/// Whether a diagnostic stops the program from running.
pub fn is_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity == Severity::Error
}

fn breaks_its_file(code: Code) -> bool {
    code == Code::SYNTAX || code == Code::IMPORT_CYCLE
}
