//! The trait that a language implements.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use frontdoor_surface::{Module, Span};

use crate::{Cacheable, Diagnostic, Facts, Highlights, Interactive, Source, Wording};

/// A source language.
///
/// ```
/// use std::sync::Arc;
///
/// use frontdoor_sdk::surface::{At, Module, Pattern, Profile, Type};
/// use frontdoor_sdk::{Frontend, Interfaces, Lowered, Parsed, Request, Source, Wording};
///
/// /// A language in which a file defines `text` as its own contents.
/// struct Verbatim;
/// struct File(Source);
///
/// impl Frontend for Verbatim {
///     fn name(&self) -> &str { "verbatim" }
///     fn extensions(&self) -> &[&str] { &["txt"] }
///     fn parse(&self, source: Source) -> Box<dyn Parsed> { Box::new(File(source)) }
///     fn wording(&self) -> &dyn Wording { self }
/// }
///
/// impl Parsed for File {
///     fn imports(&self) -> Vec<Request> { Vec::new() }
///     fn tree(&self) -> String { "(text)".into() }
///
///     fn lower(self: Box<Self>, _: &Interfaces) -> Lowered {
///         let File(source) = *self;
///         let at = At(source.span(0..source.bytes.len()));
///         let items = vec![at.define(at.ident("text"), at.string(&*source.bytes))];
///         let (name, profile) = (source.module, Profile::default());
///         let module = Module { name, profile, imports: Vec::new(), items };
///         Lowered { module, interface: Arc::new(()), diagnostics: Vec::new() }
///     }
/// }
/// # impl Wording for Verbatim {
/// #     fn ty(&self, _: &Type) -> String { "text".into() }
/// #     fn pattern(&self, _: &Pattern) -> String { "_".into() }
/// # }
///
/// let lowered = Verbatim.parse(Source::new("hello.txt", "Hello")).lower(&Interfaces::new());
/// assert_eq!((&*lowered.module.name, lowered.module.items.len()), ("hello", 1));
/// ```
pub trait Frontend: Send + Sync {
    /// What `--lang` calls it.
    fn name(&self) -> &str;

    /// The extensions of its files, without the dot.
    fn extensions(&self) -> &[&str];

    /// Parses a file. Syntax errors are reported when it is lowered.
    fn parse(&self, source: Source) -> Box<dyn Parsed>;

    /// The source of one of the language's own library modules.
    fn library(&self, _module: &str) -> Option<LibraryFile> {
        None
    }

    /// Lets the driver cache the library's modules, so that they are not parsed and checked on every
    /// run. They must then lower alike whenever their text and that of their requests is the same.
    fn cacheable(&self) -> Option<Cacheable> {
        None
    }

    /// How the shared checker's findings are put to this language's users.
    fn wording(&self) -> &dyn Wording;

    /// What gives the language a REPL and literate documents.
    fn interactive(&self) -> Option<&dyn Interactive> {
        None
    }

    /// What lets an editor colour the language.
    fn highlights(&self) -> Option<Highlights<'_>> {
        None
    }
}

/// A parsed file. The driver asks for its imports, lowers those, and then lowers it.
pub trait Parsed: Send {
    /// Reads any further files that belong to the same module. It is called once, before the rest.
    fn read_parts(&mut self, _parts: &mut dyn Parts) {}

    /// The modules that it may need. One that cannot be found is left out of the interfaces given
    /// to [`lower`](Self::lower), so the list may be generous, and the frontend reports a lack.
    fn imports(&self) -> Vec<Request>;

    /// Translates it. There is always a module, with error forms where there were errors.
    ///
    /// The module may import any module that has been loaded for the same program, and the modules
    /// of the shared runtime library (`runtime.*`), which need no request.
    fn lower(self: Box<Self>, interfaces: &Interfaces) -> Lowered;

    /// Translates it as a library, of which another program will call the definitions with these names.
    /// A frontend needs this only if it leaves out what is not used, or if its values are not plain
    /// tuples, records, arrays and lists: it then ends the module with a definition for each name.
    fn lower_library(self: Box<Self>, interfaces: &Interfaces, _exports: &[String]) -> Lowered {
        self.lower(interfaces)
    }

    /// Translates it for an editor, which will not run it and has been given its diagnostics. A
    /// frontend can go on here past errors at which [`lower`](Self::lower) stops, and one whose
    /// Surface is not shaped like its source can say itself what the names mean.
    fn survey(self: Box<Self>, interfaces: &Interfaces) -> (Lowered, Option<Facts>) {
        (self.lower(interfaces), None)
    }

    /// Its syntax tree, for `dump`.
    fn tree(&self) -> String;
}

/// Where a module that is made of several files gets those after its first.
///
/// ```
/// use frontdoor_sdk::{Parts, Source};
///
/// /// The files that lines such as `include shapes.calc` name.
/// fn included(text: &str, parts: &mut dyn Parts) -> Vec<Option<Source>> {
///     text.lines().filter_map(|it| it.strip_prefix("include ")).map(|it| parts.open(it)).collect()
/// }
/// ```
pub trait Parts {
    /// The file at `path` from the folder of the module's first file, if there is one. For a library
    /// module it is what [`Frontend::library`] has for the module's name, a slash and `path`.
    fn open(&mut self, path: &str) -> Option<Source>;
}

/// A module that a file asks for.
///
/// ```
/// use frontdoor_sdk::{Request, Source};
///
/// let source = Source::new("main.calc", "use shapes");
/// let files = vec!["shapes.calc".into(), "shapes/main.calc".into()];
/// let request = Request { span: source.span(4..10), module: "shapes".into(), files };
/// ```
#[derive(Clone, Debug)]
pub struct Request {
    /// Where it is first mentioned.
    pub span: Span,
    /// Its name.
    pub module: Arc<str>,
    /// Paths beside the entry file to try, in order, before the language's library. They are not
    /// tried for a library's own requests, and never lead back to the file that asks.
    pub files: Vec<String>,
}

/// A library module that is built into a frontend.
///
/// ```
/// use frontdoor_sdk::LibraryFile;
///
/// fn library(module: &str) -> Option<LibraryFile> {
///     (module == "prelude").then_some(LibraryFile { path: "prelude.calc", text: "let pi = 3" })
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct LibraryFile {
    /// The path that diagnostics show.
    pub path: &'static str,
    /// Its source.
    pub text: &'static str,
}

/// What importers need to know about a module before any type is inferred: names, fixities and the
/// like, in a type of the frontend's own.
///
/// ```
/// use std::sync::Arc;
///
/// use frontdoor_sdk::{Interface, Interfaces};
///
/// struct Exports(Vec<&'static str>);
///
/// let interface: Interface = Arc::new(Exports(vec!["area"]));
/// let interfaces = Interfaces::from([("shapes".into(), interface)]);
/// assert_eq!(interfaces["shapes"].downcast_ref::<Exports>().unwrap().0, ["area"]);
/// ```
pub type Interface = Arc<dyn Any + Send + Sync>;

/// The interfaces of the requested modules that were found, by name.
pub type Interfaces = BTreeMap<Arc<str>, Interface>;

/// The result of lowering a file.
pub struct Lowered {
    /// Its Surface.
    pub module: Module,
    /// Its interface.
    pub interface: Interface,
    /// What the frontend found wrong with it.
    pub diagnostics: Vec<Diagnostic>,
}
