//! Programs that are checked again and again as their files change.
//!
//! A result remembers every path that was tried for it and what was there, so it is known to be
//! current without anybody having to say what changed. A changed file is parsed only around its edit.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use frontdoor_core::typed;
use frontdoor_sdk::{Diagnostic, Facts, Source};

use crate::load::{Live, Trace, identity};
use crate::source_map::BYTE_ORDER_MARK;
use crate::{Backend, Batch, Error, Input, Language, Languages, SourceMap, Timings};

/// Files on disk, unsaved buffers over them, and the latest report on each program.
pub struct Workspace<'a> {
    languages: &'a Languages,
    backend: Backend<'a>,
    live: Live,
    /// By entry.
    reports: BTreeMap<PathBuf, Arc<Report>>,
}

/// The paths that were tried for a result, and what was there.
pub struct Inputs(Vec<(PathBuf, Option<Arc<[u8]>>)>);

/// What is wrong with a program.
pub struct Report {
    /// What it was made from.
    pub inputs: Inputs,
    /// The files that cannot be checked on their own: parts of modules, and those in other folders.
    pub dependants: Vec<PathBuf>,
    /// Its diagnostics and the files that they point into, or why there can be none.
    pub outcome: Result<(Vec<Diagnostic>, SourceMap), Error>,
}

/// All that can be learnt about a program's names and types, in spite of its errors.
pub struct Survey {
    /// What it was made from.
    pub inputs: Inputs,
    /// Its packed modules and their files.
    pub batch: Batch,
    /// Their Core.
    pub core: typed::Program,
    /// What stood in the way. They need not be all of its errors.
    pub diagnostics: Vec<Diagnostic>,
    /// What frontends said of their modules, in place of Core.
    pub facts: Vec<Facts>,
    /// The names in scope at the end of the focus, if its language can tell.
    pub names: Option<Vec<String>>,
}

impl Survey {
    /// The language of a module.
    pub fn language(&self, module: typed::ModuleId) -> &Language {
        &self.batch.origins[module.index()].language
    }

    /// The first file of a module, by its place in the source map.
    pub fn span(&self, module: typed::ModuleId) -> frontdoor_surface::Span {
        self.batch.sources[self.batch.origins[module.index()].file].span()
    }
}

impl Inputs {
    /// The absolute paths, each with whether there was a file.
    pub fn paths(&self) -> impl Iterator<Item = (&Path, bool)> {
        self.0.iter().map(|(path, contents)| (&**path, contents.is_some()))
    }
}

impl<'a> Workspace<'a> {
    /// A workspace with no buffers.
    pub fn new(languages: &'a Languages, backend: Backend<'a>) -> Self {
        Self { languages, backend, live: Live::default(), reports: BTreeMap::new() }
    }

    /// Its languages.
    pub fn languages(&self) -> &'a Languages {
        self.languages
    }

    /// Lets a text stand for a file, or with `None` goes back to the disk.
    pub fn set_buffer(&mut self, path: &Path, text: Option<Arc<[u8]>>) {
        match text {
            Some(text) => self.live.buffers.insert(identity(path), text),
            None => self.live.buffers.remove(&identity(path)),
        };
    }

    /// What a buffer or else a plain file holds.
    pub fn contents(&self, path: &Path) -> Option<Arc<[u8]>> {
        let on_disk = || path.is_file().then(|| fs::read(path).ok().map(Arc::from)).flatten();
        self.live.buffers.get(&identity(path)).cloned().or_else(on_disk)
    }

    /// The files of a language that are directly in a folder, in order of name.
    pub fn files_in(&self, folder: &Path, language: &Language) -> Vec<PathBuf> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path());
        let is_its = |it: &PathBuf| self.languages.of(it).is_ok_and(|it| Arc::ptr_eq(it, language));
        let mut files = Vec::from_iter(entries.filter(is_its));
        files.sort();
        files
    }

    /// Whether all is as it was.
    pub fn is_current(&self, inputs: &Inputs) -> bool {
        inputs.0.iter().all(|(path, then)| {
            let now = self.contents(path);
            now.as_deref().map(|it| it.strip_prefix(BYTE_ORDER_MARK).unwrap_or(it))
                == then.as_deref()
        })
    }

    /// Checks the program that starts at a file, unless nothing that it reads has changed.
    pub fn report(&mut self, input: &Input, timings: &mut Timings) -> Arc<Report> {
        if let Some(report) = self.reports.get(&input.path)
            && report.outcome.is_ok()
            && self.is_current(&report.inputs)
        {
            return report.clone();
        }
        let (loaded, Trace { read, dependants, .. }) =
            self.live.clone().load(self.languages, input, timings);
        let outcome = loaded.and_then(|loaded| {
            let batch = loaded.pack(timings)?;
            let diagnostics = batch.check(self.backend, timings)?.diagnostics();
            Ok((diagnostics, batch.sources))
        });
        let report = Arc::new(Report { inputs: Inputs(read), dependants, outcome });
        self.reports.insert(input.path.clone(), report.clone());
        report
    }

    /// Forgets the reports on all but some entries.
    pub fn retain(&mut self, is_kept: impl Fn(&Path) -> bool) {
        self.reports.retain(|entry, _| is_kept(entry));
    }

    /// Surveys a program as if some of its files held other texts. The `focus` is read as a session's
    /// file is, so the files that import it may not understand it.
    pub fn survey(
        &self,
        input: &Input,
        instead: &BTreeMap<PathBuf, Arc<[u8]>>,
        focus: Option<&Path>,
        timings: &mut Timings,
    ) -> Result<Survey, Error> {
        let mut live = Live { is_survey: true, focus: focus.map(identity), ..self.live.clone() };
        live.buffers.extend(instead.clone());
        let bytes = instead.get(&identity(&input.path)).map_or(&*input.bytes, |it| it).to_vec();
        let (loaded, Trace { mut read, facts, names, .. }) =
            live.load(self.languages, &Input { bytes, ..input.clone() }, timings);
        // It lasts for as long as the files that were stood in for do.
        for (path, contents) in read.iter_mut().filter(|it| instead.contains_key(&it.0)) {
            let unmarked = |it: Arc<[u8]>| it.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&it).into();
            *contents = self.contents(path).map(unmarked);
        }
        let batch = loaded?.pack(timings)?;
        let checked = batch.check(self.backend, timings)?;
        let (diagnostics, core) = (checked.diagnostics(), checked.into_core());
        Ok(Survey { inputs: Inputs(read), batch, core, diagnostics, facts, names })
    }

    /// A file that holds a library's source, for an editor to open: the original if it is on disk,
    /// or else a copy under `folder`.
    pub fn exhibit(&self, library: &Source, folder: &Path) -> Option<PathBuf> {
        let holds_it = |path: &Path| self.contents(path).is_some_and(|it| it == library.bytes);
        let original = Path::new(&*library.path);
        if holds_it(original) {
            return Some(identity(original));
        }
        let names =
            original.components().filter(|it| matches!(it, std::path::Component::Normal(_)));
        let copy = identity(folder).join(PathBuf::from_iter(names));
        if !holds_it(&copy) {
            fs::create_dir_all(copy.parent()?).ok()?;
            crate::write_atomically(&copy, &library.bytes).ok()?;
        }
        Some(copy)
    }
}
