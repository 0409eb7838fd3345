//! Why a plugin cannot be used.

use std::io;
use std::path::{Path, PathBuf};

use frontdoor_driver::SourceMap;
use frontdoor_sdk::Diagnostic;

/// Why a plugin cannot be loaded, tested or created.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Its manifest or its rules have mistakes, at places in these files.
    #[error("the plugin in {} has errors", .0.display())]
    Invalid(PathBuf, Box<SourceMap>, Vec<Diagnostic>),
    /// Its folder has neither `grammar.js` nor `src/parser.c`.
    #[error("the plugin in {} has no grammar.js, and no generated src/parser.c", .0.display())]
    NoGrammar(PathBuf),
    /// tree-sitter cannot make a parser of its grammar.
    #[error("cannot generate a parser from {}: {}", .0.display(), .1)]
    Grammar(PathBuf, String),
    /// The C compiler of this name would not start.
    #[error(
        "cannot run the C compiler `{0}`, which a plugin's grammar needs: {1}; install one, or set CC"
    )]
    NoCompiler(String, io::Error),
    /// The C compiler refused its parser or scanner.
    #[error("the parser of the plugin in {} does not compile:\n{}", .0.display(), .1)]
    Compile(PathBuf, String),
    /// Its compiled parser cannot be loaded.
    #[error("cannot load the parser of the plugin in {}: {}", .0.display(), .1)]
    Load(PathBuf, String),
    /// Its examples cannot say what they expect.
    #[error("the manifest in {} gives no `comment`, in which examples state their results", .0.display())]
    NoComment(PathBuf),
    /// A new plugin would overwrite something.
    #[error("{} already exists and is not empty", .0.display())]
    Occupied(PathBuf),
    /// A new plugin's folder does not give its language a name.
    #[error("cannot name a language after {}; start the folder's name with a letter", .0.display())]
    Unnameable(PathBuf),
    /// A file could not be read or written, or the compiler could not run.
    #[error(transparent)]
    Driver(#[from] frontdoor_driver::Error),
}

pub(crate) fn reading(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |error| frontdoor_driver::Error::Read(path.into(), error).into()
}

pub(crate) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |error| frontdoor_driver::Error::Write(path.into(), error).into()
}
