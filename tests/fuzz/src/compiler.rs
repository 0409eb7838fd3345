//! The toolkit, as the commands use it.

use std::path::{Path, PathBuf};

use frontdoor_driver::{
    Backend, Batch, Collection, Error, Format, Input, Languages, Loaded, Timings, is_error,
    on_large_stack,
};
use frontdoor_sdk::{Diagnostic, Frontend};
use tempfile::TempDir;

/// Some languages, and an empty folder for their programs and their cache.
pub(crate) struct Compiler {
    pub(crate) languages: Languages,
    pub(crate) folder: TempDir,
}

impl Compiler {
    pub(crate) fn built_in() -> Self {
        Self::new(vec![
            Box::new(frontdoor_toy::Toy),
            Box::new(frontdoor_ocaml::Ocaml),
            Box::new(frontdoor_haskell::Haskell),
            Box::new(frontdoor_rust::Rust),
        ])
    }

    pub(crate) fn new(frontends: Vec<Box<dyn Frontend>>) -> Self {
        let folder = TempDir::new().expect("a temporary folder can be made");
        Self { languages: Languages::new(frontends).with_cache(folder.path()), folder }
    }

    pub(crate) fn load(&self, extension: &str, bytes: &[u8]) -> Result<Loaded, Error> {
        let path = self.folder.path().join("main").with_extension(extension);
        let language = self.languages.of(&path).ok().cloned();
        let input = Input { path, bytes: bytes.into(), language };
        Loaded::new(&self.languages, vec![input], &mut Timings::default())
    }

    /// Builds a program, and gives its first error if it has one.
    ///
    /// # Panics
    ///
    /// On a bug in the toolkit.
    pub(crate) fn build(&self, extension: &str, bytes: &[u8]) -> Option<Diagnostic> {
        let timings = &mut Timings::default();
        let work = || build(&self.load(extension, bytes)?.pack(timings)?, timings);
        on_large_stack(work).flatten().unwrap_or_else(|error| {
            assert!(!error.is_bug(), "{error}");
            None
        })
    }

    /// The text of every file with this extension in a folder, however deep.
    pub(crate) fn programs(&self, folder: PathBuf, extension: &str) -> Vec<Input> {
        let inputs = Input::read_all(&[folder], Some(extension), &self.languages);
        inputs.unwrap_or_else(|error| panic!("{error}"))
    }
}

fn build(batch: &Batch, timings: &mut Timings) -> Result<Option<Diagnostic>, Error> {
    let checked = batch.check(Backend::Cpu, timings)?;
    let diagnostics = checked.diagnostics();
    for format in [Format::Human { color: false }, Format::Json] {
        batch.sources().render(&diagnostics, format);
    }
    checked.signatures(batch.entries()[0]);
    if let Some(program) = checked.program(batch.entries()[0]) {
        let module = program.wasm(Collection::WhenFull, timings);
        wasmparser::validate(&module).map_err(|error| Error::Internal(error.to_string()))?;
    }
    Ok(diagnostics.into_iter().find(is_error))
}

pub(crate) fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}
