//! The frontends that a driver has been given.

use std::path::Path;
use std::sync::Arc;

use frontdoor_sdk::{Frontend, LibraryFile};

use crate::Error;
use crate::cache::{Folder, Slot};
use crate::notation::Notation;
use crate::source_map::FIXED_BASE;

/// A frontend, shared between threads.
pub type Language = Arc<dyn Frontend>;

/// Some frontends, and the one for `.surface` files.
#[derive(Clone)]
pub struct Languages {
    /// The notation is first.
    all: Vec<Language>,
    /// The modules of the libraries that can be cached.
    listed: Vec<Listed>,
    cache: Option<Folder>,
}

/// A library module with a fixed place in the source map, so that its spans outlast a batch.
#[derive(Clone)]
struct Listed {
    language: Language,
    module: String,
    file: LibraryFile,
    base: u32,
}

impl Languages {
    /// Where two frontends claim a name or an extension, the earlier has it.
    pub fn new(frontends: Vec<Box<dyn Frontend>>) -> Self {
        let notation: Language = Arc::new(Notation);
        let all =
            Vec::from_iter([notation].into_iter().chain(frontends.into_iter().map(Arc::from)));
        let (mut listed, mut base) = (Vec::new(), FIXED_BASE);
        for language in &all {
            for module in language.cacheable().into_iter().flat_map(|library| library.modules) {
                if let Some(file) = language.library(&module)
                    && let Ok(next) = u32::try_from(u64::from(base) + file.text.len() as u64 + 1)
                {
                    listed.push(Listed { language: language.clone(), module, file, base });
                    base = next;
                }
            }
        }
        Self { all, listed, cache: None }
    }

    /// Keeps checked library modules under `folder`, if it can be written, and uses those there.
    pub fn with_cache(self, folder: &Path) -> Self {
        let contents = self.listed.iter().map(|Listed { language, module, file, .. }| {
            (language.name(), module, file.path, file.text)
        });
        Self { cache: Folder::new(folder, Vec::from_iter(contents)), ..self }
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

    /// A library module's fixed place in the source map, and its place in the cache if there is one.
    pub(crate) fn places(&self, language: &Language, module: &str) -> Option<(u32, Option<Slot>)> {
        let is_it = |it: &Listed| it.module == module && Arc::ptr_eq(&it.language, language);
        let (number, listed) = (0..).zip(&self.listed).find(|(_, listed)| is_it(listed))?;
        Some((listed.base, self.cache.as_ref().map(|cache| cache.slot(number))))
    }

    /// The names of the listed files that are [parts](frontdoor_sdk::Parts) of a library module.
    pub(crate) fn parts(&self, language: &Language, module: &str) -> Vec<&str> {
        let listed = self.listed.iter().filter(|it| Arc::ptr_eq(&it.language, language));
        let is_part = |name: &&str| name.strip_prefix(module).is_some_and(|it| it.starts_with('/'));
        listed.map(|it| &*it.module).filter(is_part).collect()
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
