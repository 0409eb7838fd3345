//! The frontends that a driver has been given.

use std::path::Path;
use std::sync::Arc;

use frontdoor_sdk::{Frontend, LibraryFile};

use crate::Error;
use crate::notation::Notation;

/// A frontend, shared between threads.
pub type Language = Arc<dyn Frontend>;

/// Some frontends, and the one for `.surface` files.
#[derive(Clone)]
pub struct Languages {
    /// The notation is first.
    all: Vec<Language>,
}

impl Languages {
    /// Where two frontends claim a name or an extension, the earlier has it.
    pub fn new(frontends: Vec<Box<dyn Frontend>>) -> Self {
        let notation: Language = Arc::new(Notation);
        Self {
            all: std::iter::once(notation).chain(frontends.into_iter().map(Arc::from)).collect(),
        }
    }

    /// The language with this name, or else with this extension.
    pub fn named(&self, name: &str) -> Result<&Language, Error> {
        let named = self.all.iter().find(|language| language.name() == name);
        named
            .or_else(|| self.with_extension(name))
            .ok_or_else(|| Error::UnknownLanguage(name.into(), self.names()))
    }

    /// The language that a file's extension gives.
    pub fn of(&self, path: &Path) -> Result<&Language, Error> {
        let extension = path.extension().and_then(|extension| extension.to_str());
        extension
            .and_then(|extension| self.with_extension(extension))
            .ok_or_else(|| Error::UnknownExtension(path.into(), self.names()))
    }

    pub(crate) fn notation(&self) -> &Language {
        &self.all[0]
    }

    /// Finds a library module for a file in the language `asker`. Surface may be the dump of any
    /// language, so it sees every library.
    pub(crate) fn library(
        &self,
        asker: &Language,
        module: &str,
    ) -> Option<(Language, LibraryFile)> {
        let visible = if is_notation(asker) { &self.all[..] } else { std::slice::from_ref(asker) };
        visible.iter().find_map(|language| Some((language.clone(), language.library(module)?)))
    }

    fn with_extension(&self, extension: &str) -> Option<&Language> {
        self.all.iter().find(|language| language.extensions().contains(&extension))
    }

    fn names(&self) -> String {
        let mut names: Vec<_> = self.all.iter().map(|language| language.name()).collect();
        names.sort_unstable();
        names.join(", ")
    }
}

pub(crate) fn is_notation(language: &Language) -> bool {
    language.name() == Notation::NAME
}
