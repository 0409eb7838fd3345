//! Failures that are not the program's fault. Those that are become diagnostics.

use std::io;
use std::path::PathBuf;

/// Why the driver could not do its work.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file or folder could not be read.
    #[error("cannot read {}: {}", .0.display(), plainly(.1))]
    Read(PathBuf, io::Error),
    /// A file could not be written.
    #[error("cannot write {}: {}", .0.display(), plainly(.1))]
    Write(PathBuf, io::Error),
    /// A folder holds nothing to check.
    #[error("there are no source files under {}", .0.display())]
    NoSources(PathBuf),
    /// No frontend has this name. The second field lists those there are.
    #[error("there is no language `{0}`; the languages are {1}")]
    UnknownLanguage(String, String),
    /// A file's name does not give its language. The second field lists the languages.
    #[error("cannot tell the language of {}; pass --lang with one of {}", .0.display(), .1)]
    UnknownExtension(PathBuf, String),
    /// A file's language has no support for entries.
    #[error("the language of {} has no REPL and no literate documents", .0.display())]
    NotInteractive(PathBuf),
    /// A `.packed` file is unusable, for this reason.
    #[error("cannot load {0}: {1}")]
    Corrupt(String, String),
    /// A definition cannot be given to JavaScript, for this reason.
    #[error("cannot export `{0}`: {1}")]
    Export(String, String),
    /// Spans are 32 bits.
    #[error("the sources add up to more than 3 GiB")]
    TooLarge,
    /// The system would not give a thread with a large stack.
    #[error("cannot start a thread with a 1 GiB stack: {0}")]
    Thread(String),
    /// The GPU is missing or failed.
    #[error(transparent)]
    Gpu(#[from] frontdoor_gpu::Error),
    /// The embedded Wasm engine failed.
    #[error(transparent)]
    Engine(#[from] frontdoor_wasm::Error),
    /// One stage gave the next something impossible.
    #[error("{0}")]
    Internal(String),
}

impl Error {
    /// Whether the toolkit is at fault, rather than its usage or its environment.
    pub fn is_bug(&self) -> bool {
        match self {
            Self::Gpu(error) => error.is_bug(),
            Self::Engine(frontdoor_wasm::Error::Invalid(_)) | Self::Internal(_) => true,
            _ => false,
        }
    }
}

/// The system's words, without its number for them.
fn plainly(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_owned()
}
