//! The running program: its parts, and the values that pass between them.

use std::cell::{Cell, RefCell};
use std::io;
use std::path::Path;
use std::rc::Rc;

use frontdoor_core::ir::Shape;
use frontdoor_core::typed::{ExprId, Global, ModuleId};
use frontdoor_core::{Addition, Header, Heap, Host, Linker, Outcome, Part, Parts, Reply};
use frontdoor_core::{Stream, Symbol, Value};
use frontdoor_driver::{Backend, Collection, Growing, Languages, Timings};
use frontdoor_wasm::{Embedding, Guest, Handle, Interrupter, Options};
use rustc_hash::FxHashMap;

use crate::Failure;
use crate::files::Loader;
use crate::ty::Ty;

pub(crate) type Word = Value<Handle>;

/// What a session has of the world.
#[derive(Clone)]
pub struct Surroundings<'a> {
    /// The frontends.
    pub languages: &'a Languages,
    /// Where modules are checked.
    pub backend: Backend<'a>,
    /// When the program collects its garbage.
    pub collection: Collection,
    /// The program's streams.
    pub host: Rc<RefCell<dyn Host>>,
    /// Reads a data file.
    pub read_file: fn(&Path) -> io::Result<Vec<u8>>,
    /// Stops an evaluation. Whoever sets it must clear it.
    pub interrupter: Interrupter,
}

pub(crate) struct Running {
    pub(crate) embedding: Embedding,
    pub(crate) linker: Linker,
    pub(crate) symbols: FxHashMap<Symbol, Word>,
    /// The latest part's function that reports an exception. Its part knows every file.
    report: Option<Handle>,
    /// Set whenever the program writes to standard output.
    pub(crate) has_written: Rc<Cell<bool>>,
}

impl Running {
    /// Compiles the file, and initialises it.
    pub(crate) fn new(
        growing: &Growing,
        addition: Addition,
        mut linker: Linker,
        surroundings: &Surroundings,
        loaders: Vec<(Symbol, Loader)>,
        timings: &mut Timings,
    ) -> Result<Self, Failure> {
        let is_provided = |symbol: &Symbol| loaders.iter().any(|it| it.0 == *symbol);
        let link = || linker.add(growing.core(), addition, &is_provided, growing.sources());
        let part = timings.time("optimise", link)?.compiled.expect("the first part is compiled");
        let has_written = Rc::<Cell<bool>>::default();
        let host = Watched { host: surroundings.host.clone(), has_written: has_written.clone() };
        let options = Options { collect_always: surroundings.collection == Collection::Always };
        let embed =
            || Embedding::new(&part.program, &options, Box::new(host), &surroundings.interrupter);
        let (embedding, main) = timings.time("compile", embed)?;

        let symbols = FxHashMap::default();
        let mut running = Self { embedding, linker, symbols, report: None, has_written };
        running.provide(loaders)?;
        timings.time("run", || running.start(part, |guest, _| guest.start(main)))?;
        Ok(running)
    }

    /// Makes the functions that stand for uses of `runtime.io`.
    pub(crate) fn provide(&mut self, loaders: Vec<(Symbol, Loader)>) -> Result<(), Outcome> {
        for (symbol, loader) in loaders {
            let load = move |guest: &mut Guest, path| loader.load(guest, path);
            let function = self.embedding.enter(|guest| guest.function(load))?;
            self.symbols.insert(symbol, Value::Object(function));
        }
        Ok(())
    }

    /// Adds a module, and gives the function that computes its expression, if it has one.
    pub(crate) fn add(
        &mut self,
        growing: &Growing,
        addition: Addition,
        timings: &mut Timings,
    ) -> Result<Option<Handle>, Failure> {
        let mut linker = self.linker.clone();
        let is_provided = |symbol: &Symbol| self.symbols.contains_key(symbol);
        let link = || linker.add(growing.core(), addition, &is_provided, growing.sources());
        let Parts { compiled, interpreted } = timings.time("optimise", link)?;
        if let Some(part) = compiled {
            let main = timings.time("compile", || self.embedding.add(&part.program))?;
            timings.time("run", || self.start(part, |guest, _| guest.start(main)))?;
        }
        self.linker = linker;
        let Some(part) = interpreted else { return Ok(None) };
        let exports = self.start(part, |guest, program| guest.interpret(program))?;
        self.read(|reader| {
            let function = reader.object(exports).and_then(|tuple| reader.field(&tuple, 0))?;
            reader.object(function).map(Some)
        })
    }

    /// Lets a module's id be used again.
    pub(crate) fn forget(&mut self, module: ModuleId) {
        self.linker.forget(module);
        self.symbols.retain(|symbol, _| symbol.module() != module);
    }

    /// Works with the program's values.
    pub(crate) fn read<T, E: Into<Failure>>(
        &mut self,
        work: impl FnOnce(&mut Reader) -> Result<T, E>,
    ) -> Result<T, Failure> {
        let report = self.report.as_ref();
        let work = |guest: &mut Guest| Ok(work(&mut Reader { guest, report }).map_err(Into::into));
        self.embedding.enter(work)?
    }

    /// Initialises a part, and gives its tuple of exports.
    fn start(
        &mut self,
        Part { program, imports, exports }: Part,
        main: impl FnOnce(&mut Guest, frontdoor_core::ir::Program) -> Result<Reply<Handle>, Outcome>,
    ) -> Result<Word, Outcome> {
        let Self { embedding, symbols, report, .. } = self;
        embedding.enter(|guest| {
            let reply = main(guest, program)?;
            let mut reader = Reader { guest, report: None };
            let pair = reader.result(reply).and_then(|it| reader.object(it))?;
            let start = reader.field(&pair, 0).and_then(|it| reader.object(it))?;
            let reporter = reader.field(&pair, 1).and_then(|it| reader.object(it))?;
            reader.report = Some(&*report.insert(reporter));

            let imports = Vec::from_iter(imports.iter().map(|symbol| symbols[symbol].clone()));
            let tuple = Header::Made(Shape::Block { tag: 0, mutable: false });
            let imports = reader.guest.allocate(tuple, imports)?;
            let result = reader.call(&start, Value::Object(imports))?;
            for (slot, symbol) in exports.into_iter().enumerate() {
                let tuple = reader.object(result.clone())?;
                symbols.insert(symbol, reader.field(&tuple, slot)?);
            }
            Ok(result)
        })
    }
}

/// A function for each use of `runtime.io` in the modules from `first` on.
pub(crate) fn loaders(
    growing: &Growing,
    first: ModuleId,
    folder: &Rc<Path>,
    surroundings: &Surroundings,
) -> Vec<(Symbol, frontdoor_surface::Span, Option<Loader>)> {
    let program = growing.core();
    let loader = |(module, id, load): (_, ExprId, _)| {
        let mention = Global { module, id };
        let ty = Ty::new(program, module, program[mention].ty);
        let loader = Loader::new(load, &ty, folder.clone(), surroundings.read_file);
        (Symbol::mention(mention), program[mention].span, loader)
    };
    growing.loads(first).into_iter().map(loader).collect()
}

/// The program's heap, for code that treats an exception as the end.
pub(crate) struct Reader<'r, 'g> {
    pub(crate) guest: &'r mut Guest<'g>,
    /// Without it, an exception is only said to have been raised.
    pub(crate) report: Option<&'r Handle>,
}

impl Reader<'_, '_> {
    /// Sees through a thunk.
    pub(crate) fn evaluate(&mut self, word: Word) -> Result<Word, Outcome> {
        match &word {
            _ if self.guest.is_interrupted() => Err(Outcome::Interrupted),
            Value::Object(it)
                if self.guest.header(it) == (Header::Suspended { is_implicit: true }) =>
            {
                let reply = self.guest.force(it)?;
                self.result(reply)
            }
            _ => Ok(word),
        }
    }

    pub(crate) fn object(&mut self, word: Word) -> Result<Handle, Outcome> {
        if let Value::Object(it) = self.evaluate(word)? { Ok(it) } else { Err(Outcome::Trapped) }
    }

    /// A field, which may be a thunk.
    pub(crate) fn field(&mut self, object: &Handle, slot: usize) -> Result<Word, Outcome> {
        self.guest.load(object, slot).ok_or(Outcome::Trapped)
    }

    pub(crate) fn call(&mut self, function: &Handle, argument: Word) -> Result<Word, Outcome> {
        let reply = self.guest.apply(function, &[argument])?;
        self.result(reply)
    }

    pub(crate) fn result(&mut self, reply: Reply<Handle>) -> Result<Word, Outcome> {
        match (reply, self.report) {
            (Reply::Return(result), _) => Ok(result),
            (Reply::Raise(exception), Some(report)) => {
                self.guest.apply(report, &[exception]).and(Err(Outcome::Trapped))
            }
            (Reply::Raise(_), None) => Err(self.stop("an exception was raised")),
            (Reply::Apply(..), _) => Err(Outcome::Trapped),
        }
    }

    /// Ends the evaluation as a fault does, with a line on standard error.
    pub(crate) fn stop(&mut self, message: &str) -> Outcome {
        match self.guest.write(Stream::Error, format!("{message}\n").as_bytes()) {
            Ok(()) => Outcome::Exited(1),
            Err(error) => Outcome::OutputFailed(error.kind()),
        }
    }
}

struct Watched {
    host: Rc<RefCell<dyn Host>>,
    has_written: Rc<Cell<bool>>,
}

impl Host for Watched {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        self.has_written.set(self.has_written.get() || stream == Stream::Output);
        self.host.borrow_mut().write(stream, bytes)
    }

    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.host.borrow_mut().read(buffer)
    }

    fn arguments(&self) -> Vec<Vec<u8>> {
        self.host.borrow().arguments()
    }

    fn depth_budget(&self) -> u32 {
        self.host.borrow().depth_budget()
    }
}
