//! A program that grows by one entry at a time. Nothing is parsed or checked twice.

use std::mem;
use std::ops::Range;
use std::sync::Arc;

use frontdoor_core::typed::{self, ExprId, ModuleId};
use frontdoor_sdk::{Code, Diagnostic, Entry, Form as Holds, Interactive, Interface, Purpose};
use frontdoor_sdk::{Reading, Source};
use frontdoor_surface::Span;

use super::weak::{self, Weak};
use super::{Form, LoadId, Loader, find};
use crate::batch::Order;
use crate::cache::{self, Cached};
use crate::file_input::{Load, Readers};
use crate::{Backend, Batch, Error, Input, Language, Languages, SourceMap, Timings};
use crate::{is_error, saved, screening};

/// A file, and the entries that have been read in its scope.
pub struct Growing<'a> {
    /// It has the sources only while it loads.
    loader: Loader<'a>,
    backend: Backend<'a>,
    language: Language,
    order: Order,
    batch: Batch,
    core: typed::Program,
    /// Whether each module is free of errors.
    is_sound: Vec<bool>,
    /// The module in whose scope the next entry starts.
    scope: LoadId,
    entries: usize,
    weak: Weak,
}

/// Where an entry is written.
#[derive(Clone)]
pub struct Excerpt {
    /// What diagnostics call the file.
    pub path: Arc<str>,
    /// The whole file, without a byte order mark.
    pub file: Arc<[u8]>,
    /// The entry.
    pub range: Range<usize>,
}

/// What became of a file or an entry.
pub struct Verdict {
    /// Where it is.
    pub span: Span,
    /// Its errors and warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// Its module, unless it has errors.
    pub accepted: Option<Accepted>,
}

/// The latest module. Pass it to [`Growing::keep`] or [`Growing::discard`] before reading another.
pub struct Accepted {
    /// Its id.
    pub module: ModuleId,
    /// What it holds.
    pub form: Holds,
    /// Its interface.
    pub interface: Interface,
    id: LoadId,
}

impl<'a> Growing<'a> {
    /// Loads and checks the file.
    pub fn new(
        languages: &'a Languages,
        input: &Input,
        backend: Backend<'a>,
        timings: &mut Timings,
    ) -> Result<(Self, Verdict), Error> {
        let language = input.language.clone().filter(|it| it.interactive().is_some());
        let language = language.ok_or_else(|| Error::NotInteractive(input.path.clone()))?;
        let (sources, modules) = (SourceMap::default(), Vec::new());
        let mut loader = Loader { languages, sources, modules, known: find::Known::default() };
        let scope = loader.add_entry(input)?;
        // Entries import it by name, beside the library.
        if language.library(&input.module()).is_some() {
            loader.modules[scope.index()].name = format!("{}'", input.module()).into();
        }
        let module = &mut loader.modules[scope.index()];
        if screening::refusal(&loader.sources[module.origin.file]).is_none() {
            let source = module.source(&loader.sources);
            let parsed = language.interactive().and_then(|interactive| interactive.file(source));
            module.form = parsed.map_or(Form::Source, Form::Parsed);
        }
        loader.complete(0, timings)?;
        // Its names are in scope already, and importing it could make a second copy of its state.
        loader.hide(&input.path);
        let span = loader.sources[loader.modules[scope.index()].origin.file].span();
        let batch = Batch::new(mem::take(&mut loader.sources));
        let (order, core, is_sound, weak) = Default::default();
        let mut this = Self {
            loader,
            backend,
            language,
            order,
            batch,
            core,
            is_sound,
            scope,
            entries: 0,
            weak,
        };
        let verdict = this.judge(scope, Holds::Definitions, span, timings)?;
        Ok((this, verdict))
    }

    /// The file's language.
    pub fn language(&self) -> &Language {
        &self.language
    }

    /// That language's support for entries.
    pub fn interactive(&self) -> &dyn Interactive {
        self.language.interactive().expect("no other language is let in")
    }

    /// Every module's Core.
    pub fn core(&self) -> &typed::Program {
        &self.core
    }

    /// The files that spans point into.
    pub fn sources(&self) -> &SourceMap {
        &self.batch.sources
    }

    /// The interface of the module in whose scope the next entry starts.
    pub fn scope(&self) -> Option<&Interface> {
        self.loader.modules[self.scope.index()].interface.as_ref()
    }

    /// The places that read files, in the modules from `first` on.
    pub fn loads(&self, first: ModuleId) -> Vec<(ModuleId, ExprId, Load)> {
        let readers = Readers::of(&self.core, self.sources());
        let modules = (first.index()..self.core.modules.len()).map(ModuleId::new);
        let loads = |id| readers.loads(&self.core, id).into_iter().map(move |it| (id, it.0, it.1));
        modules.flat_map(loads).collect()
    }

    /// Whether an entry is not grammatical yet, but may be with more text.
    pub fn is_unfinished(
        &mut self,
        excerpt: &Excerpt,
        timings: &mut Timings,
    ) -> Result<bool, Error> {
        let (span, readings) = self.load(excerpt, Purpose::Show, timings)?;
        let errors = Vec::from_iter(readings.iter().map(|it| self.syntax_error(it.0)));
        readings.iter().for_each(|it| self.release(it.0));
        let length = excerpt.file[excerpt.range.clone()].trim_ascii_end().len();
        let is_at_end = |error: &Option<u32>| *error >= Some(span.start + length as u32);
        Ok(errors.iter().all(Option::is_some) && errors.iter().any(is_at_end))
    }

    /// Checks an entry, by the first of its readings that has no errors.
    pub fn read(
        &mut self,
        excerpt: &Excerpt,
        purpose: Purpose,
        timings: &mut Timings,
    ) -> Result<Verdict, Error> {
        let (span, readings) = self.load(excerpt, purpose, timings)?;
        let mut tried = readings.clone();
        tried.retain(|it| self.syntax_error(it.0).is_none());
        if tried.is_empty() {
            tried.extend(readings.iter().max_by_key(|it| self.syntax_error(it.0)));
        }
        let error = Diagnostic::error(Code::SYNTAX, span, "expected an expression");
        let mut verdict = Verdict { span, diagnostics: vec![error], accepted: None };
        for (id, form) in tried {
            verdict = self.judge(id, form, span, timings)?;
            if verdict.accepted.is_some() {
                break;
            }
            self.pop(id);
        }
        let taken = verdict.accepted.as_ref().map(|it| it.id);
        readings.iter().filter(|it| Some(it.0) != taken).for_each(|it| self.release(it.0));
        Ok(verdict)
    }

    /// Makes a module's scope that of the next entry.
    pub fn keep(&mut self, accepted: Accepted) {
        self.weak.adopt(&self.core, accepted.module);
        self.scope = accepted.id;
    }

    /// Removes a module, whose id may then be used again. The modules that it brought in stay.
    pub fn discard(&mut self, accepted: Accepted) {
        self.pop(accepted.id);
        self.release(accepted.id);
    }

    fn pop(&mut self, id: LoadId) {
        self.order.forget(id);
        self.batch.pop();
        self.core.modules.pop();
        self.is_sound.pop();
    }

    fn release(&mut self, id: LoadId) {
        let module = &mut self.loader.modules[id.index()];
        (module.form, module.interface) = Default::default();
        (module.imports, module.requests, module.origin.diagnostics) = Default::default();
    }

    /// Where a reading first fails to be grammatical.
    fn syntax_error(&self, id: LoadId) -> Option<u32> {
        let all = self.loader.modules[id.index()].origin.diagnostics.iter();
        all.filter(|it| it.code == Code::SYNTAX).map(|it| it.span.start).min()
    }

    /// Lowers each reading of an entry, and the modules that they ask for.
    fn load(
        &mut self,
        excerpt: &Excerpt,
        purpose: Purpose,
        timings: &mut Timings,
    ) -> Result<(Span, Vec<(LoadId, Holds)>), Error> {
        let Excerpt { path, file: bytes, range } = excerpt;
        let file = self.batch.sources.add_apart(path, bytes, Entry::MARGIN as u32)?;
        self.entries += 1;
        let source = Source {
            path: path.clone(),
            module: format!("{}{}>", Entry::MODULE, self.entries).into(),
            bytes: bytes[range.clone()].into(),
            base: self.batch.sources[file].base + range.start as u32,
            is_library: false,
            is_entry: false,
        };
        let (span, name) = (source.span(0..range.len()), source.module.clone());
        let scope = &self.loader.modules[self.scope.index()];
        let (entry, root) =
            (Entry { source, scope: scope.name.clone(), purpose }, scope.root.clone());
        let (first, mut readings) = (self.loader.modules.len(), Vec::new());
        for Reading { form, parsed } in
            timings.time("parse", || self.interactive().readings(&entry))
        {
            let id = self.loader.push(&self.language, name.clone(), file);
            let module = &mut self.loader.modules[id.index()];
            (module.form, module.root) = (Form::Parsed(parsed), root.clone());
            module.requests.push((span, self.scope));
            module.origin.is_interactive = true;
            readings.push((id, form));
        }
        mem::swap(&mut self.loader.sources, &mut self.batch.sources);
        let completed = self.loader.complete(first, timings);
        mem::swap(&mut self.loader.sources, &mut self.batch.sources);
        if completed.is_err() {
            self.loader.truncate(first);
        }
        completed.map(|()| (span, readings))
    }

    /// Packs and checks a module, which is then the last, and those of its imports that are new.
    fn judge(
        &mut self,
        id: LoadId,
        form: Holds,
        span: Span,
        timings: &mut Timings,
    ) -> Result<Verdict, Error> {
        let first = self.batch.units.len();
        let module = self.order.add(id, &mut self.loader.modules);
        self.batch.extend(&mut self.order, timings)?;
        if self.batch.origins[module.index()].is_interactive {
            self.confine(module, span);
        }
        let mut diagnostics = self.check_from(ModuleId::new(first), timings)?;
        if first > 0 && !self.is_sound[module.index()] {
            diagnostics = self.settle_weak(module, timings)?.unwrap_or(diagnostics);
        }
        // The file's warnings have been given.
        diagnostics.retain(|it| first == 0 || is_error(it) || span.start <= it.span.start);
        let interface = self.loader.modules[id.index()].interface.clone();
        let interface = interface.filter(|_| self.is_sound[module.index()]);
        let accepted = interface.map(|interface| Accepted { module, form, interface, id });
        Ok(Verdict { span, diagnostics, accepted })
    }

    /// Checks the modules from `first` on, and gives the diagnostics of the last and its imports.
    fn check_from(
        &mut self,
        first: ModuleId,
        timings: &mut Timings,
    ) -> Result<Vec<Diagnostic>, Error> {
        let mut known = timings.time("cache", || cache::known_core(&self.batch))?;
        self.is_sound.truncate(first.index());
        let earlier = mem::take(&mut self.core.modules).into_iter().zip(&self.is_sound);
        known.splice(..first.index(), earlier.map(|(core, is_sound)| is_sound.then_some(core)));
        let (checked, mut diagnostics) =
            (self.batch.resume(known, self.backend, timings)?, Vec::new());
        for id in (first.index()..self.batch.units.len()).map(ModuleId::new) {
            diagnostics = checked.diagnostics_of(id);
            self.is_sound.push(!diagnostics.iter().any(is_error));
        }
        self.core = checked.into_core();
        self.batch.cached.fill_with(Cached::default);
        Ok(diagnostics)
    }

    /// Tries to mend an entry by settling weak variables, and gives its diagnostics if there are any
    /// such variables.
    /// Nothing is settled unless that mends it.
    fn settle_weak(
        &mut self,
        entry: ModuleId,
        timings: &mut Timings,
    ) -> Result<Option<Vec<Diagnostic>>, Error> {
        let Batch { origins, sources, .. } = &self.batch;
        let users = (0..entry.index()).filter(|&it| !sources[origins[it].file].is_library);
        let owners =
            Vec::from_iter(users.filter(|&it| weak::generalise(&mut self.core.modules[it])));
        if owners.is_empty() {
            return Ok(None);
        }
        let mut diagnostics = self.check_from(entry, timings)?;
        owners.iter().for_each(|&it| weak::restrict(&mut self.core.modules[it]));
        if self.is_sound[entry.index()] {
            let before = (self.core.clone(), self.weak.clone());
            self.weak.settle(&mut self.core, entry);
            diagnostics = self.check_from(entry, timings)?;
            if !self.is_sound[entry.index()] {
                (self.core, self.weak) = before;
            }
        }
        Ok(Some(diagnostics))
    }

    /// Moves the spans of the text that a frontend put around an entry into the entry.
    fn confine(&mut self, module: ModuleId, entry: Span) {
        let margin = Entry::MARGIN as u32;
        let confined = |span: Span| {
            let is_near = (entry.start - margin..=entry.end + margin).contains(&span.start);
            let [start, end] = [span.start, span.end].map(|it| it.clamp(entry.start, entry.end));
            if is_near { Span::new(start, end) } else { span }
        };
        saved::map_spans(&mut self.batch.units[module.index()].packed, confined);
        for Diagnostic { span, labels, .. } in &mut self.batch.origins[module.index()].diagnostics {
            *span = confined(*span);
            labels.iter_mut().for_each(|(span, _)| *span = confined(*span));
        }
    }
}
