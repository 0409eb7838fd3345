//! Deciding which diagnostics the user sees, and in what order.

use frontdoor_check::Checked;
use frontdoor_core::typed::{self, ExprKind, ModuleId};
use frontdoor_sdk::{Code, Diagnostic, Kind, Severity, explain};
use frontdoor_surface::packed::{Head, Packed, Tag};
use rustc_hash::FxHashSet;

use crate::file_input::Readers;
use crate::{Batch, screening};

/// What a module's importers must allow for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Health {
    Sound,
    /// It or one of its imports has errors.
    Wrong,
    /// It or one of its imports may lack names that the author gave it.
    Incomplete,
}

/// Each module's diagnostics, in source order, with the checker's findings if it has run.
pub(crate) fn by_module(batch: &Batch, checked: Option<&Checked>) -> Vec<Vec<Diagnostic>> {
    let (mut modules, mut health) = (Vec::new(), Vec::new());
    let readers = checked.map(|it| (Readers::of(&it.program, &batch.sources), &it.program));
    for (index, (unit, origin)) in batch.units.iter().zip(&batch.origins).enumerate() {
        let (file, wording) = (&batch.sources[origin.file], origin.language.wording());
        let findings = checked.into_iter().flat_map(|checked| &checked.findings[index]);
        let mut all = origin.diagnostics.clone();
        all.extend(findings.map(|finding| explain(finding, wording)));
        if let Some((readers, program)) = readers.as_ref().filter(|_| !origin.is_interactive) {
            all.extend(readers.refusals(program, ModuleId::new(index)));
        }

        let imports = unit.imports.iter().map(|import| health[import.index()]);
        let imports = imports.max().unwrap_or(Health::Sound);
        if let Some(checked) = checked
            && origin.is_raw(&batch.sources)
            && imports == Health::Sound
            && !all.iter().any(is_error)
        {
            all.extend(unreported(&unit.packed, &checked.program.modules[index]));
        }

        // What a parser makes of broken text is a guess, and so is anything said about that guess.
        let is_broken = all.iter().any(|it| is_error(it) && breaks_its_file(it.code));
        health.push(imports.max(match all.iter().any(is_error) {
            _ if is_broken => Health::Incomplete,
            true => Health::Wrong,
            false => Health::Sound,
        }));
        all.retain(|it| match it.code {
            _ if file.is_library && !is_error(it) => false,
            code if is_broken => {
                breaks_its_file(code) || matches!(code.kind, Kind::Syntax | Kind::Limit)
            }
            code => !(imports == Health::Incomplete && code == Code::UNBOUND),
        });

        all.sort_by_key(|it| (it.span.start, !is_error(it)));
        // The frontend, the loader and the checker can each miss the same name, in their own words.
        all.dedup_by(|a, b| {
            a.span == b.span && a.span.start < a.span.end && [a.code, b.code] == [Code::UNBOUND; 2]
        });
        modules.push(all.into_iter().map(|it| screening::note_stray_byte(file, it)).collect());
    }
    modules
}

/// An error form means that an error has been reported, which is not so if it came from a file.
fn unreported(packed: &Packed, core: &typed::Module) -> Option<Diagnostic> {
    let exprs = core.exprs.iter().filter(|it| it.kind == ExprKind::Error).map(|it| it.span);
    let patterns = packed
        .nodes
        .iter()
        .filter(|it| Tag::of(it.tag) == Some(Tag::ErrorPattern))
        .map(|it| it.span);
    let types = packed.types.iter().filter(|it| it.head == Head::Error).map(|it| it.span);
    let first = exprs.chain(patterns).chain(types).min()?;
    let error = Diagnostic::error(Code::REJECTED, first, "this stands for an error");
    Some(error.note("the program that this module was made from did not compile"))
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
