//! A file that has been loaded, and the entries that are evaluated in its scope.

use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;

use frontdoor_core::typed::{DefinitionId, Global, Head, ModuleId, Role, TypeNamer};
use frontdoor_core::{Addition, Linker, Outcome, Symbol};
use frontdoor_driver::{Accepted, Error, Excerpt, Growing, Input, SourceMap, Timings, Verdict};
use frontdoor_sdk::{Code, Diagnostic, Entry, Form, Interactive, Purpose};
use frontdoor_surface::{Builtin, Evaluation, Span};

use crate::files::Loader;
use crate::inspect::{MAX_TEXT, inspect};
use crate::layout::Layout;
use crate::running::{Running, Word, loaders};
use crate::ty::Ty;
use crate::{Action, Failure, Picture, Surroundings};

/// A running program, and the scope in which its next entry starts.
///
/// Make, use and drop it inside [`on_large_stack`](frontdoor_driver::on_large_stack).
pub struct Session<'a> {
    surroundings: Surroundings<'a>,
    growing: Growing<'a>,
    /// Absent if the file could not be started, or the program has run out of memory.
    running: Option<Running>,
    /// What the paths of data files are relative to.
    folder: Rc<Path>,
    /// The first module whose uses of `runtime.io` have not been provided for.
    unprovided: ModuleId,
}

/// What became of a file or an entry.
pub struct Response {
    /// Where it is.
    pub span: Span,
    /// Its errors and warnings, for [`Session::sources`] to render.
    pub diagnostics: Vec<Diagnostic>,
    /// What it gave.
    pub result: Result<Answer, Failure>,
}

/// What an entry gave.
#[derive(Debug, PartialEq, Eq)]
pub enum Answer {
    /// Nothing worth showing, as from a statement.
    Nothing,
    /// A line for each of the things that it defined.
    Definitions(Vec<String>),
    /// A value, in the language's own syntax.
    Value {
        /// The value.
        text: String,
        /// Its type.
        ty: String,
    },
    /// A type, in the language's own syntax.
    Type(String),
    /// A file.
    Picture(Picture),
}

impl<'a> Session<'a> {
    /// Compiles a file and initialises it. `entries` is what diagnostics will call the entries' file.
    ///
    /// Unless the response is a success, the session serves only to render its diagnostics.
    pub fn open(
        surroundings: Surroundings<'a>,
        input: &Input,
        entries: &str,
        timings: &mut Timings,
    ) -> Result<(Self, Response), Error> {
        let Surroundings { languages, backend, .. } = surroundings;
        let (growing, verdict) = Growing::new(languages, input, backend, timings)?;
        let folder = input.path.parent().unwrap_or(Path::new("")).into();
        let mut this =
            Self { surroundings, growing, running: None, folder, unprovided: ModuleId(0) };
        let Verdict { span, mut diagnostics, accepted } = verdict;
        let result = accepted.ok_or(Failure::Rejected).and_then(|Accepted { module, .. }| {
            let runs = this.interactive().runs_on_load();
            let addition = Addition { module, runs, expression: None };
            let (linker, loaders) = (Linker::new(entries.into()), this.loaders(&mut diagnostics)?);
            let Self { growing, surroundings, running, .. } = &mut this;
            *running =
                Some(Running::new(growing, addition, linker, surroundings, loaders, timings)?);
            Ok(Answer::Nothing)
        });
        Ok((this, Response { span, diagnostics, result }))
    }

    /// Whether it can evaluate entries. It cannot once the program has run out of memory.
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// The files that diagnostics point into.
    pub fn sources(&self) -> &SourceMap {
        self.growing.sources()
    }

    /// How its language reads and prints.
    pub fn interactive(&self) -> &dyn Interactive {
        self.growing.interactive()
    }

    /// How many bytes the program's memory has grown to.
    pub fn memory_bytes(&self) -> usize {
        self.running.as_ref().map_or(0, |running| running.embedding.memory_bytes())
    }

    /// The names that are in scope, in order.
    pub fn names(&self) -> BTreeSet<String> {
        if let Some(names) = self.growing.scope().and_then(|it| self.interactive().names(it)) {
            return names.into_iter().collect();
        }
        let modules = self.growing.core().modules.iter();
        let names =
            modules.filter(|module| !module.name.starts_with("runtime.")).flat_map(|module| {
                let values =
                    module.definitions.iter().filter_map(|definition| match &definition.role {
                        Role::Named(name) | Role::Method(name) => Some(name),
                        _ => None,
                    });
                values.chain(module.constructors.iter().map(|constructor| &constructor.name.name))
            });
        names.map(|name| name.text.to_string()).collect()
    }

    /// Whether an entry is not grammatical yet, but may be with another line.
    pub fn is_unfinished(&mut self, excerpt: &Excerpt, timings: &mut Timings) -> bool {
        // An entry that cannot be loaded is finished: evaluating it will say why.
        self.growing.is_unfinished(excerpt, timings).unwrap_or(false)
    }

    /// Checks an entry, and does with it what a directive asks.
    ///
    /// # Panics
    ///
    /// If the session [is not running](Self::is_running).
    pub fn perform(
        &mut self,
        action: &Action,
        excerpt: &Excerpt,
        timings: &mut Timings,
    ) -> Result<Response, Error> {
        let purpose = match action {
            Action::Show => Purpose::Show,
            Action::Type => Purpose::Type,
            Action::Draw(_) => Purpose::Data,
        };
        let Verdict { span, mut diagnostics, accepted } =
            self.growing.read(excerpt, purpose, timings)?;
        let Some(accepted) = accepted else {
            return Ok(Response { span, diagnostics, result: Err(Failure::Rejected) });
        };
        let result = match (action, accepted.form) {
            (Action::Show, Form::Definitions) => self.define(&accepted, &mut diagnostics, timings),
            (_, Form::Definitions) => Err(Failure::Unsuitable("expected an expression".into())),
            (Action::Type, _) => self.expression(&accepted).map(|it| Answer::Type(it.1)),
            _ => self.evaluate(action, &accepted, &mut diagnostics, timings),
        };
        if let Ok(Answer::Definitions(_)) = result {
            self.growing.keep(accepted);
        } else {
            self.running().forget(accepted.module);
            self.unprovided = self.unprovided.min(accepted.module);
            self.growing.discard(accepted);
        }
        match result {
            Err(Failure::Driver(error)) if error.is_bug() => return Err(error),
            Err(Failure::Stopped(Outcome::Exhausted)) => self.running = None,
            _ => {}
        }
        Ok(Response { span, diagnostics, result })
    }

    fn running(&mut self) -> &mut Running {
        self.running.as_mut().expect("the session is running")
    }

    /// The functions for the new uses of `runtime.io`, unless the type of one is not plain data.
    fn loaders(
        &mut self,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Vec<(Symbol, Loader)>, Failure> {
        let found = loaders(&self.growing, self.unprovided, &self.folder, &self.surroundings);
        if let Some(&(_, span, _)) = found.iter().find(|it| it.2.is_none()) {
            let message = "cannot tell what to load: this needs a type of plain data";
            let note = "annotate it with numbers, arrays or lists of them, or a tuple of those";
            diagnostics.push(Diagnostic::error(Code::AMBIGUOUS, span, message).note(note));
            return Err(Failure::Rejected);
        }
        self.unprovided = ModuleId::new(self.growing.core().modules.len());
        Ok(found.into_iter().filter_map(|(symbol, _, loader)| Some((symbol, loader?))).collect())
    }

    fn define(
        &mut self,
        accepted: &Accepted,
        diagnostics: &mut Vec<Diagnostic>,
        timings: &mut Timings,
    ) -> Result<Answer, Failure> {
        let (module, loaders) = (accepted.module, self.loaders(diagnostics)?);
        let Self { growing, running, .. } = self;
        let running = running.as_mut().expect("the session is running");
        running.provide(loaders)?;
        running.add(growing, Addition { module, runs: true, expression: None }, timings)?;
        if let Some(lines) = growing.interactive().signatures(&accepted.interface) {
            return Ok(Answer::Definitions(lines));
        }
        let (program, wording) = (growing.core(), growing.language().wording());
        let (linker, mut lines) = (running.linker.clone(), Vec::new());
        for (id, definition) in (0..).map(DefinitionId).zip(&program[module].definitions) {
            let (Role::Named(name) | Role::Method(name)) = &definition.role else { continue };
            let ty = TypeNamer::new(program, &program[module]).scheme(&definition.scheme);
            let Some(mut line) = wording.signature(name, &ty) else { continue };
            let word = running.symbols.get(&Symbol::definition(Global { module, id })).cloned();
            if let Some(word) = word.filter(|_| definition.evaluation == Evaluation::Eager) {
                let ty = Ty::new(program, module, definition.scheme.ty);
                let value = running.read(|reader| inspect(reader, &linker, word, &ty))?;
                line += &format!(" = {}", growing.interactive().value(&value));
            }
            lines.push(line);
        }
        Ok(Answer::Definitions(lines))
    }

    /// The definition of an entry's expression, and its type in the language's words.
    fn expression(&self, accepted: &Accepted) -> Result<(DefinitionId, String), Failure> {
        let (program, module) = (self.growing.core(), &self.growing.core()[accepted.module]);
        let is_it = |role: &Role| matches!(role, Role::Named(name) if &*name.text == Entry::NAME);
        let index = module.definitions.iter().rposition(|definition| is_it(&definition.role));
        let id = index.ok_or_else(|| Failure::Unsuitable("expected an expression".into()))?;
        let mut scheme = module.definitions[id].scheme.clone();
        if accepted.form == Form::Shown {
            scheme.ty = module[scheme.ty].arguments[0];
            scheme.written = scheme.ty;
        }
        let own = self.interactive().signatures(&accepted.interface).map(|lines| lines.concat());
        let named = || {
            self.growing.language().wording().ty(&TypeNamer::new(program, module).scheme(&scheme))
        };
        Ok((DefinitionId::new(id), own.unwrap_or_else(named)))
    }

    fn evaluate(
        &mut self,
        action: &Action,
        accepted: &Accepted,
        diagnostics: &mut Vec<Diagnostic>,
        timings: &mut Timings,
    ) -> Result<Answer, Failure> {
        let ((id, named), loaders) = (self.expression(accepted)?, self.loaders(diagnostics)?);
        let (Self { growing, running, .. }, module) = (self, accepted.module);
        let running = running.as_mut().expect("the session is running");
        let scheme = &growing.core()[module][id].scheme;
        let ty = Ty::new(growing.core(), module, scheme.ty);
        let print = |value| growing.interactive().value(&value);
        if !scheme.context.is_empty() {
            // It is waiting for dictionaries, so there is nothing to evaluate yet.
            return match (action, ty.view().head) {
                (Action::Show, Head::Builtin(Builtin::Arrow)) => {
                    Ok(Answer::Value { text: print(frontdoor_sdk::Value::Function), ty: named })
                }
                _ => Err(Failure::Unsuitable(format!("its type is ambiguous: {named}"))),
            };
        }
        running.provide(loaders)?;
        let addition = Addition { module, runs: true, expression: Some(id) };
        let function = running.add(growing, addition, timings)?.ok_or(Outcome::Trapped)?;
        let (linker, has_written) = (running.linker.clone(), running.has_written.clone());
        has_written.set(false);

        if let Action::Draw(drawing) = action {
            let layout = Layout::of(&ty).ok_or_else(|| drawing.refuse(&named))?;
            let data = timings.time("run", || {
                running.read(|reader| {
                    let word = reader.call(&function, Word::Int(0))?;
                    reader.data(word, &layout)
                })
            })?;
            return timings.time("draw", || drawing.draw(&data, &named)).map(Answer::Picture);
        }
        let is_unit = |ty: &Ty| ty.view().head == Head::Builtin(Builtin::UNIT);
        let show = |reader: &mut crate::running::Reader| -> Result<_, Failure> {
            let word = reader.call(&function, Word::Int(0))?;
            if accepted.form != Form::Shown {
                return Ok((print(inspect(reader, &linker, word, &ty)?), is_unit(&ty)));
            }
            let text = reader.object(word).and_then(|pair| reader.field(&pair, 1))?;
            let (text, is_whole) = reader.text(text, MAX_TEXT)?;
            Ok((if is_whole { text } else { text + "..." }, is_unit(&ty.view().arguments[0])))
        };
        let (text, is_unit) = timings.time("run", || running.read(show))?;
        let is_silent =
            is_unit && (accepted.form == Form::Effect || has_written.get() || text.is_empty());
        Ok(if is_silent { Answer::Nothing } else { Answer::Value { text, ty: named } })
    }
}
