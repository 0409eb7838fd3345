//! Loading a program that is being edited.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use frontdoor_sdk::syntax::Memory;
use frontdoor_sdk::{Facts, Parsed, Source};

use super::{LoadId, Loaded, Loader, Module, find};
use crate::{Error, Input, Language, Languages, SourceMap, Timings};

/// How such a load differs from any other.
#[derive(Clone, Default)]
pub(crate) struct Live {
    /// Unsaved texts, which stand for the files at these absolute paths.
    pub(crate) buffers: BTreeMap<PathBuf, Arc<[u8]>>,
    pub(crate) memory: Memory,
    /// Whether users' files are [surveyed](Parsed::survey) rather than lowered.
    pub(crate) is_survey: bool,
    /// A file that is read as a session's would be, to learn the names in scope at its end.
    pub(crate) focus: Option<PathBuf>,
}

/// What such a load learns on its way.
#[derive(Default)]
pub(crate) struct Trace {
    /// Each path that was tried, with its contents if there was a file.
    pub(crate) read: Vec<(PathBuf, Option<Arc<[u8]>>)>,
    /// The files that would not be read in the same way as entries of their own.
    pub(crate) dependants: Vec<PathBuf>,
    pub(crate) facts: Vec<Facts>,
    /// The names in scope at the end of the focus.
    pub(crate) names: Option<Vec<String>>,
}

impl Live {
    pub(super) fn parse(&self, language: &Language, source: Source) -> Box<dyn Parsed> {
        let interactive = language.interactive().filter(|_| self.is_focus(&source.path));
        self.memory.during(|| {
            let parsed = interactive.and_then(|interactive| interactive.file(source.clone()));
            parsed.unwrap_or_else(|| language.parse(source))
        })
    }

    fn is_focus(&self, path: &str) -> bool {
        self.focus.as_ref().is_some_and(|focus| *focus == find::identity(Path::new(path)))
    }

    /// Loads a program. There is a trace even if that fails.
    pub(crate) fn load(
        self,
        languages: &Languages,
        input: &Input,
        timings: &mut Timings,
    ) -> (Result<Loaded, Error>, Trace) {
        let (sources, modules) = (SourceMap::default(), Vec::new());
        let mut loader = Loader { languages, sources, modules, known: find::Known::default() };
        (loader.known.live, loader.known.exports) = (Some(self), Some(Vec::new()));
        let entry = loader.add_entry(input);
        let entry = entry.and_then(|entry| loader.complete(0, timings).map(|()| entry));
        let trace = loader.trace();
        let Loader { sources, modules, .. } = loader;
        (entry.map(|entry: LoadId| Loaded { sources, modules, entries: vec![entry] }), trace)
    }
}

impl Loader<'_> {
    /// A module that can be cached is not being edited, and its tree is not worth keeping.
    pub(super) fn live_for(&self, id: LoadId) -> Option<&Live> {
        self.known.live.as_ref().filter(|_| self.modules[id.index()].slot.is_none())
    }

    fn trace(&mut self) -> Trace {
        let mut trace = Trace { facts: std::mem::take(&mut self.known.facts), ..Trace::default() };
        for (path, &file) in &self.known.files {
            trace.read.push((path.clone(), file.map(|file| self.sources[file].bytes.clone())));
            let Some(file) = file else { continue };
            let folder = Path::new(&*self.sources[file].path).parent();
            let stands_alone = |it: &Module| it.origin.file == file && it.root.as_deref() == folder;
            if !self.modules.iter().any(stands_alone) {
                trace.dependants.push(path.clone());
            }
        }
        let is_focus = |module: &&Module| {
            let file = &self.sources[module.origin.file];
            !file.is_library && self.known.live.as_ref().is_some_and(|it| it.is_focus(&file.path))
        };
        trace.names = self.modules.iter().find(is_focus).and_then(|module| {
            module.origin.language.interactive()?.names(module.interface.as_ref()?)
        });
        trace
    }
}
