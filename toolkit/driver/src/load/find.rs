//! Finding the file behind a name, and reading each file once.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use frontdoor_sdk::{Facts, LibraryFile, Request};
use frontdoor_surface::text;
use rustc_hash::FxHashMap;

use super::{Form, Live, LoadId, Loader, Module, Origin};
use crate::cache::Cached;
use crate::source_map::FileId;
use crate::{Error, Input, Language, saved};

/// What has been looked up before.
#[derive(Default)]
pub(super) struct Known {
    /// The names that the entry is to export, if it is a library.
    pub(super) exports: Option<Vec<String>>,
    /// `None` for a path with no file.
    pub(super) files: FxHashMap<PathBuf, Option<FileId>>,
    /// By language and name.
    library_files: FxHashMap<(String, String), FileId>,
    modules: FxHashMap<Key, LoadId>,
    pub(super) live: Option<Live>,
    /// What frontends have said in a survey.
    pub(super) facts: Vec<Facts>,
}

/// All that decides what a module lowers to.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    language: String,
    name: Arc<str>,
    /// A user's file, and the folder that its imports are in.
    place: Option<(FileId, Arc<Path>)>,
}

impl Loader<'_> {
    pub(super) fn add_entry(&mut self, input: &Input) -> Result<LoadId, Error> {
        let root = Arc::from(input.path.parent().unwrap_or(Path::new("")));
        let Some(language) = &input.language else { return self.add_saved(input, root) };
        let file = match self.known.files.get(&identity(&input.path)) {
            Some(&Some(file)) => file,
            _ => self.sources.add(&input.path.to_string_lossy(), &input.bytes, false)?,
        };
        self.known.files.insert(identity(&input.path), Some(file));
        let id = self.user_module(language, input.module(), file, root);
        self.modules[id.index()].is_entry = true;
        Ok(id)
    }

    fn add_saved(&mut self, input: &Input, root: Arc<Path>) -> Result<LoadId, Error> {
        let path: Arc<str> = input.path.to_string_lossy().into();
        let first = self.modules.len();
        for restored in saved::restore(&path, &input.bytes, &mut self.sources)? {
            // Without its frontend a saved module still runs; only its wording is plainer.
            let language = self.languages.named(&restored.language);
            let language = language.unwrap_or(self.languages.notation());
            let id = self.push(language, restored.packed.name.as_str().into(), restored.file);
            let module = &mut self.modules[id.index()];
            module.root = Some(root.clone());
            module.origin.saved_in = Some(path.clone());
            module.imports = restored.imports.iter().map(|it| LoadId::new(first + it)).collect();
            module.form = Form::Packed(Box::new(restored.packed));
        }
        Ok(LoadId::new(self.modules.len() - 1))
    }

    /// Reads the file that a user's Surface names as its source, from beside it.
    pub(super) fn find_original(&mut self, id: LoadId) -> Result<(), Error> {
        let Module { origin, form, .. } = &self.modules[id.index()];
        let file = &self.sources[origin.file];
        if matches!(form, Form::Parsed(_))
            && origin.is_raw(&self.sources)
            && let Some(name) = text::source(&file.bytes)
        {
            let path = Path::new(&*file.path).with_file_name(name);
            let original = self
                .read(path.clone())?
                .ok_or_else(|| Error::Read(path, ErrorKind::NotFound.into()))?;
            self.modules[id.index()].origin.original = Some(original);
        }
        Ok(())
    }

    /// The module that meets a request: a file beside the entry, or else a library's.
    pub(super) fn find(
        &mut self,
        asker: LoadId,
        request: &Request,
    ) -> Result<Option<LoadId>, Error> {
        let Module { origin, root, .. } = &self.modules[asker.index()];
        let (language, own_file) = (origin.language.clone(), origin.file);
        if let Some(root) = root.clone() {
            for name in &request.files {
                if let Some(file) = self.read(root.join(name))?.filter(|&file| file != own_file) {
                    return Ok(Some(self.user_module(
                        &language,
                        request.module.clone(),
                        file,
                        root,
                    )));
                }
            }
        }
        Ok(self.library_module(&language, &request.module)?.filter(|&found| found != asker))
    }

    pub(super) fn library_module(
        &mut self,
        asker: &Language,
        name: &Arc<str>,
    ) -> Result<Option<LoadId>, Error> {
        let Some((language, _)) = self.languages.library(asker, name) else {
            return Ok(None);
        };
        let key = Key { language: language.name().into(), name: name.clone(), place: None };
        if let Some(&id) = self.known.modules.get(&key) {
            return Ok(Some(id));
        }
        let Some(file) = self.library_file(&language, name)? else { return Ok(None) };
        // What comes from the cache has spans in parts that nothing will ask for.
        for part in self.languages.parts(&language, name) {
            self.library_file(&language, part)?;
        }
        let slot = self.languages.places(&language, name).and_then(|(_, slot)| slot);
        let id = self.push(&language, name.clone(), file);
        self.modules[id.index()].slot = slot;
        self.known.modules.insert(key, id);
        Ok(Some(id))
    }

    pub(super) fn library_file(
        &mut self,
        language: &Language,
        name: &str,
    ) -> Result<Option<FileId>, Error> {
        let key = (language.name().to_owned(), name.to_owned());
        if let Some(&file) = self.known.library_files.get(&key) {
            return Ok(Some(file));
        }
        let Some(LibraryFile { path, text }) = language.library(name) else { return Ok(None) };
        let file = match self.languages.places(language, name) {
            Some((base, _)) => self.sources.add_at(base, path, text.as_bytes(), true),
            None => self.sources.add(path, text.as_bytes(), true)?,
        };
        self.known.library_files.insert(key, file);
        Ok(Some(file))
    }

    fn user_module(
        &mut self,
        language: &Language,
        name: Arc<str>,
        file: FileId,
        root: Arc<Path>,
    ) -> LoadId {
        let place = Some((file, root.clone()));
        let key = Key { language: language.name().into(), name: name.clone(), place };
        if let Some(&id) = self.known.modules.get(&key) {
            return id;
        }
        let id = self.push(language, name, file);
        self.modules[id.index()].root = Some(root);
        self.known.modules.insert(key, id);
        id
    }

    /// Makes later requests pass over a file.
    pub(super) fn hide(&mut self, path: &Path) {
        self.known.files.insert(identity(path), None);
    }

    /// Forgets the modules from `first` on.
    pub(super) fn truncate(&mut self, first: usize) {
        self.modules.truncate(first);
        self.known.modules.retain(|_, id| id.index() < first);
    }

    pub(super) fn push(&mut self, language: &Language, name: Arc<str>, file: FileId) -> LoadId {
        self.modules.push(Module {
            origin: Origin {
                file,
                original: None,
                language: language.clone(),
                saved_in: None,
                is_interactive: false,
                diagnostics: Vec::new(),
            },
            form: Form::Source,
            imports: Vec::new(),
            name,
            is_entry: false,
            root: None,
            requests: Vec::new(),
            interface: None,
            slot: None,
            cached: Cached::Never,
        });
        LoadId::new(self.modules.len() - 1)
    }

    pub(super) fn read(&mut self, path: PathBuf) -> Result<Option<FileId>, Error> {
        if let Some(&file) = self.known.files.get(&identity(&path)) {
            return Ok(file);
        }
        let buffer = self.known.live.as_ref().and_then(|live| live.buffers.get(&identity(&path)));
        let file = match buffer.map_or_else(|| std::fs::read(&path), |it| Ok(it.to_vec())) {
            Ok(bytes) => Some(self.sources.add(&path.to_string_lossy(), &bytes, false)?),
            Err(error) if means_absent(error.kind()) => None,
            Err(error) => return Err(Error::Read(path, error)),
        };
        self.known.files.insert(identity(&path), file);
        Ok(file)
    }
}

/// Makes `a` and `./a` one file.
pub(crate) fn identity(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}

/// A candidate's name comes from the source, so it may not even be a possible file.
fn means_absent(kind: ErrorKind) -> bool {
    use ErrorKind::{InvalidFilename, InvalidInput, IsADirectory, NotADirectory, NotFound};
    matches!(kind, NotFound | IsADirectory | NotADirectory | InvalidFilename | InvalidInput)
}
