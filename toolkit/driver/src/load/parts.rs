//! The further files that a module is made of.

use std::path::Path;
use std::sync::Arc;

use frontdoor_sdk::{Parts, Source};

use super::{Form, LoadId, Loader};
use crate::source_map::FileId;
use crate::{Error, screening};

/// Opens files for one module.
struct Opener<'l, 'a> {
    loader: &'l mut Loader<'a>,
    module: LoadId,
    /// A file that is there and cannot be read stops the whole load, as an import's does.
    failure: Option<Error>,
}

impl Loader<'_> {
    /// Lets a module that has just been parsed read its parts.
    pub(super) fn read_parts(&mut self, id: LoadId) -> Result<(), Error> {
        let mut form = std::mem::take(&mut self.modules[id.index()].form);
        let memory = self.live_for(id).map(|live| live.memory.clone());
        let mut opener = Opener { loader: self, module: id, failure: None };
        if let Form::Parsed(parsed) = &mut form {
            match memory {
                Some(memory) => memory.during(|| parsed.read_parts(&mut opener)),
                None => parsed.read_parts(&mut opener),
            }
        }
        let failure = opener.failure;
        self.modules[id.index()].form = form;
        failure.map_or(Ok(()), Err)
    }

    fn part(&mut self, id: LoadId, path: &str) -> Result<Option<FileId>, Error> {
        let module = &self.modules[id.index()];
        let file = &self.sources[module.origin.file];
        if file.is_library {
            let (language, name) =
                (module.origin.language.clone(), format!("{}/{path}", module.name));
            return self.library_file(&language, &name);
        }
        self.read(Path::new(&*file.path).parent().unwrap_or(Path::new("")).join(path))
    }
}

impl Parts for Opener<'_, '_> {
    fn open(&mut self, path: &str) -> Option<Source> {
        let found = self.loader.part(self.module, path);
        let id = found.unwrap_or_else(|error| {
            self.failure.get_or_insert(error);
            None
        })?;
        let Loader { modules, sources, .. } = &mut *self.loader;
        let (path, base) = (sources[id].path.clone(), sources[id].base);
        let refusal = screening::refusal(&sources[id]);
        let bytes = if refusal.is_some() { Arc::default() } else { sources[id].bytes.clone() };
        modules[self.module.index()].origin.diagnostics.extend(refusal);
        Some(Source { path, bytes, base, ..modules[self.module.index()].source(sources) })
    }
}
