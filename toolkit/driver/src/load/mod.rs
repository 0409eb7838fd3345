//! From entry files to the Surface of every module that they need.
//!
//! Modules are found and parsed in waves, then lowered in layers, those with no imports first. Each
//! wave and layer is parallel, but modules are numbered in between, so the result is deterministic.

mod find;
mod growing;
mod link;
mod live;
mod parts;
mod weak;

use std::mem;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use frontdoor_sdk::{Code, Diagnostic, Interface, Interfaces, Parsed, Request, Source};
use frontdoor_surface::packed::Packed;
use frontdoor_surface::{self as surface, Span, ids};

use crate::cache::{Cached, Hit, Miss, Slot};
use crate::languages::is_notation;
use crate::notation::Notation;
use crate::source_map::FileId;
use crate::threads::parallel_map;
use crate::{Error, Input, Language, Languages, SourceMap, Timings, screening};

pub(crate) use find::identity;
pub use growing::{Accepted, Excerpt, Growing, Verdict};
pub(crate) use live::{Live, Trace};

/// How many programs are loaded at a time. A syntax tree is many times the size of its source,
/// so those of a large batch must not all exist at once.
const PROGRAMS_AT_ONCE: usize = 64;

ids! {
    /// A module of [`Loaded`].
    pub(crate) struct LoadId;
}

/// Independent programs, as Surface. A module that several of them use is here once.
pub struct Loaded {
    pub(crate) sources: SourceMap,
    pub(crate) modules: Vec<Module>,
    pub(crate) entries: Vec<LoadId>,
}

/// Where a module came from, and what has been said about it so far.
#[derive(Clone)]
pub(crate) struct Origin {
    pub(crate) file: FileId,
    /// The file that a `.surface` file was made from, into which its spans point.
    pub(crate) original: Option<FileId>,
    pub(crate) language: Language,
    /// The `.packed` file that held it, which is to blame if it is malformed.
    pub(crate) saved_in: Option<Arc<str>>,
    /// Whether it is a directive or a line of the REPL.
    pub(crate) is_interactive: bool,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Origin {
    /// Whether it is a user's own Surface or packed words, for which no frontend vouches.
    pub(crate) fn is_raw(&self, sources: &SourceMap) -> bool {
        self.saved_in.is_some() || (is_notation(&self.language) && !sources[self.file].is_library)
    }
}

pub(crate) struct Module {
    pub(crate) origin: Origin,
    pub(crate) form: Form,
    /// Parallel to the imports of its Surface or packed form.
    pub(crate) imports: Vec<LoadId>,
    name: Arc<str>,
    is_entry: bool,
    /// The folder of its program's entry file. A library has none.
    root: Option<Arc<Path>>,
    /// Its requests that were met, which it may or may not go on to import.
    requests: Vec<(Span, LoadId)>,
    interface: Option<Interface>,
    /// Its place in the cache, while nothing that the cache cannot vouch for has affected it.
    slot: Option<Slot>,
    pub(crate) cached: Cached,
}

/// How far a module has come.
#[derive(Default)]
pub(crate) enum Form {
    #[default]
    Source,
    Parsed(Box<dyn Parsed>),
    Surface(surface::Module),
    Packed(Box<Packed>),
}

impl Loaded {
    /// Parses and lowers the inputs, and everything that they import.
    pub fn new(
        languages: &Languages,
        inputs: Vec<Input>,
        timings: &mut Timings,
    ) -> Result<Self, Error> {
        Self::load(languages, inputs, None, timings, |_| {})
    }

    /// The same for inputs that will not be run, and so need no entry point. It tells `progress` now and then how many of the inputs are done.
    pub fn watched(
        languages: &Languages,
        inputs: Vec<Input>,
        timings: &mut Timings,
        progress: impl Fn(usize),
    ) -> Result<Self, Error> {
        Self::load(languages, inputs, Some(&[]), timings, progress)
    }

    /// The same for libraries, which need no entry point but must have these definitions.
    pub fn exporting(
        languages: &Languages,
        inputs: Vec<Input>,
        exports: &[String],
        timings: &mut Timings,
    ) -> Result<Self, Error> {
        Self::load(languages, inputs, Some(exports).filter(|it| !it.is_empty()), timings, |_| {})
    }

    fn load(
        languages: &Languages,
        inputs: Vec<Input>,
        exports: Option<&[String]>,
        timings: &mut Timings,
        progress: impl Fn(usize),
    ) -> Result<Self, Error> {
        let (sources, modules) = (SourceMap::default(), Vec::new());
        let mut loader = Loader { languages, sources, modules, known: find::Known::default() };
        loader.known.exports = exports.map(Vec::from);
        let mut entries = Vec::new();
        for inputs in inputs.chunks(PROGRAMS_AT_ONCE) {
            let done = loader.modules.len();
            for input in inputs {
                entries.push(loader.add_entry(input)?);
            }
            loader.complete(done, timings)?;
            progress(entries.len());
        }
        Ok(Self { sources: loader.sources, modules: loader.modules, entries })
    }

    /// The Surface of the input at `index`, unless it was packed.
    pub fn surface(&self, index: usize) -> Option<&surface::Module> {
        self.modules[self.entries[index].index()].form.surface()
    }

    /// The Surface of every module, libraries included unless they came from the cache.
    pub fn all_surface(&self) -> impl Iterator<Item = &surface::Module> {
        self.modules.iter().filter_map(|module| module.form.surface())
    }
}

impl Form {
    fn surface(&self) -> Option<&surface::Module> {
        if let Self::Surface(module) = self { Some(module) } else { None }
    }

    fn requests(&self) -> Vec<Request> {
        match self {
            Self::Parsed(parsed) => parsed.imports(),
            Self::Packed(packed) => {
                packed.imports.iter().map(|it| Notation::request(it.span, &it.module)).collect()
            }
            Self::Source | Self::Surface(_) => Vec::new(),
        }
    }
}

impl Module {
    fn source(&self, sources: &SourceMap) -> Source {
        let file = &sources[self.origin.file];
        Source {
            path: file.path.clone(),
            module: self.name.clone(),
            bytes: screening::without_shebang(&file.bytes),
            base: file.base,
            is_library: file.is_library,
            is_entry: self.is_entry,
        }
    }

    /// The modules that have yet to be found for it.
    fn wanted(&self) -> Vec<Request> {
        if self.is_linked() { Vec::new() } else { self.form.requests() }
    }

    /// Whether it came with its imports already found, as the modules of a saved program do.
    fn is_linked(&self) -> bool {
        !self.imports.is_empty()
    }
}

struct Loader<'a> {
    languages: &'a Languages,
    sources: SourceMap,
    modules: Vec<Module>,
    known: find::Known,
}

impl Loader<'_> {
    /// Takes the modules from `done` on, and all that they need, as far as linked Surface.
    fn complete(&mut self, mut done: usize, timings: &mut Timings) -> Result<(), Error> {
        // Linking can add modules of the runtime library, which no file has to ask for.
        while done < self.modules.len() {
            timings.time("parse", || self.discover(done))?;
            let new = done..self.modules.len();
            timings.time("lower", || self.lower(new.clone()))?;
            done = new.end;
            new.map(LoadId::new).try_for_each(|id| self.link(id))?;
        }
        Ok(())
    }

    /// Parses the modules from `first` on, then those that they ask for, until there are no more.
    fn discover(&mut self, mut first: usize) -> Result<(), Error> {
        while first < self.modules.len() {
            let wave = first..self.modules.len();
            first = wave.end;
            let jobs = self.modules[wave.clone()].iter_mut().collect();
            let live = self.known.live.as_ref();
            let requests = parallel_map(jobs, |module| parse(module, &self.sources, live))?;
            for (asker, requests) in wave.map(LoadId::new).zip(requests) {
                self.find_original(asker)?;
                self.read_parts(asker)?;
                let module = &self.modules[asker.index()];
                for request in requests.unwrap_or_else(|| module.wanted()) {
                    if let Some(found) = self.find(asker, &request)? {
                        self.modules[asker.index()].requests.push((request.span, found));
                    }
                }
            }
        }
        Ok(())
    }

    fn lower(&mut self, new: Range<usize>) -> Result<(), Error> {
        for layer in self.layers(new) {
            let mut jobs = Vec::new();
            for id in layer {
                match mem::take(&mut self.modules[id.index()].form) {
                    Form::Parsed(parsed) => jobs.push((id, parsed, self.interfaces(id)?)),
                    packed => self.modules[id.index()].form = packed,
                }
            }
            let is_survey = self.known.live.as_ref().is_some_and(|live| live.is_survey);
            let is_surveyed = |id: LoadId| is_survey && self.modules[id.index()].root.is_some();
            let jobs = Vec::from_iter(jobs.into_iter().map(|job| (is_surveyed(job.0), job)));
            let is_entry = Vec::from_iter(self.modules.iter().map(|module| module.is_entry));
            let exports = self.known.exports.as_deref();
            let done = parallel_map(jobs, |(is_surveyed, (id, parsed, given))| {
                let done = match exports {
                    _ if is_surveyed => parsed.survey(&given),
                    Some(exports) if is_entry[id.index()] => {
                        (parsed.lower_library(&given, exports), None)
                    }
                    _ => (parsed.lower(&given), None),
                };
                (id, done)
            })?;
            for (id, (lowered, facts)) in done {
                self.known.facts.extend(facts);
                self.note_miss(id, &lowered.interface);
                let module = &mut self.modules[id.index()];
                module.form = Form::Surface(lowered.module);
                module.interface = Some(lowered.interface);
                // What a frontend says of the nothing that stood in for a refused file is no help.
                if module.origin.diagnostics.iter().all(|it| it.code != Code::LIMIT) {
                    module.origin.diagnostics.extend(lowered.diagnostics);
                }
            }
        }
        Ok(())
    }

    fn interfaces(&mut self, id: LoadId) -> Result<Interfaces, Error> {
        let mut interfaces = Interfaces::new();
        for (_, found) in self.modules[id.index()].requests.clone() {
            let Module { name, interface, cached, origin, .. } = &mut self.modules[found.index()];
            if let (None, Cached::Hit(hit)) = (&interface, cached) {
                let unreadable =
                    || Error::Internal(format!("cannot restore the interface of {name}"));
                *interface = Some(hit.interface(&origin.language).ok_or_else(unreadable)?);
            }
            interfaces.extend(interface.clone().map(|interface| (name.clone(), interface)));
        }
        Ok(interfaces)
    }

    /// Marks a module that has just been lowered for the cache, if all that it asked for may go too.
    fn note_miss(&mut self, id: LoadId, interface: &Interface) {
        let requests = self.modules[id.index()].requests.iter().map(|&(span, found)| {
            let found = &self.modules[found.index()];
            found.slot.is_some().then(|| (span, found.name.to_string()))
        });
        let requests = requests.collect::<Option<_>>();
        let module = &mut self.modules[id.index()];
        match module.slot.clone().zip(requests) {
            Some((slot, requests)) => {
                module.cached = Cached::Miss(Miss { slot, requests, interface: interface.clone() });
            }
            None => module.slot = None,
        }
    }
}

/// Gives the module's requests if the cache has it, and so it is not parsed.
fn parse(module: &mut Module, sources: &SourceMap, live: Option<&Live>) -> Option<Vec<Request>> {
    if let Some((hit, requests, packed)) = module.slot.as_ref().and_then(Hit::read) {
        (module.form, module.cached) = (Form::Packed(packed.into()), Cached::Hit(hit));
        return Some(requests);
    }
    if let Form::Source = module.form {
        let file = &sources[module.origin.file];
        let refusal = screening::refusal(file);
        let mut source = module.source(sources);
        if refusal.is_some() {
            source.bytes = Arc::default();
        }
        let language = &module.origin.language;
        module.form = Form::Parsed(match live.filter(|_| module.slot.is_none()) {
            Some(live) => live.parse(language, source),
            None => language.parse(source),
        });
        module.origin.diagnostics.extend(refusal);
    }
    None
}
