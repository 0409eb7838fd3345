//! Resolved crates for the unit tests, made without a driver.

use std::sync::{Arc, LazyLock};

use frontdoor_sdk::{Diagnostic, Parts, Source};

use crate::hir::Program;
use crate::library;
use crate::resolve::{Resolved, resolve};
use crate::syntax::Files;

/// Each file of the library, laid end to end far beyond any test's own text.
static SOURCES: LazyLock<Vec<Source>> = LazyLock::new(|| {
    let mut end = 1 << 30;
    let sources = library::names().filter_map(library::file).map(|file| {
        let base = end;
        end += file.text.len() as u32 + 1;
        Source {
            base,
            module: library::STD.into(),
            is_library: true,
            ..Source::new(file.path, file.text)
        }
    });
    sources.collect()
});

static STD: LazyLock<Arc<Resolved>> = LazyLock::new(|| {
    let mut files = Files::new(Library.open("lib.rs").unwrap());
    files.complete(&mut Library);
    resolve(files, &[]).unwrap_or_else(|errors| panic!("{}", show(&errors, ""))).into()
});

struct Library;

impl Parts for Library {
    fn open(&mut self, path: &str) -> Option<Source> {
        SOURCES.iter().find(|it| it.path.strip_prefix("std/") == Some(path)).cloned()
    }
}

/// The standard library alone.
pub(crate) fn std() -> Program {
    Program { crates: vec![STD.hir.clone()] }
}

/// A crate of one file, after the standard library.
pub(crate) fn program(text: &str) -> Result<Program, Vec<Diagnostic>> {
    let resolved = resolve(Files::new(Source::new("main.rs", text)), std::slice::from_ref(&STD))?;
    Ok(Program { crates: vec![STD.hir.clone(), resolved.hir] })
}

/// A line for each diagnostic, which is about `text` or the library: its place, what is there, and its words.
pub(crate) fn show(diagnostics: &[Diagnostic], text: &str) -> String {
    let own = Source::new("main.rs", text);
    let lines = diagnostics.iter().map(|Diagnostic { span, message, notes, .. }| {
        let source = SOURCES.iter().rfind(|it| it.base <= span.start).unwrap_or(&own);
        let (before, rest) = source.bytes.split_at((span.start - source.base) as usize);
        let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
        let found =
            String::from_utf8_lossy(&rest[..rest.len().min((span.end - span.start) as usize)]);
        let notes = String::from_iter(notes.iter().map(|note| format!("; {note}")));
        format!(
            "{}:{line}: at `{}`: {message}{notes}\n",
            source.path,
            found.lines().next().unwrap_or_default()
        )
    });
    lines.collect()
}
