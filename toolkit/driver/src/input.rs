//! The files that the user names.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use frontdoor_sdk::Source;

use crate::screening::MAX_SOURCE_BYTES;
use crate::source_map::FIXED_BASE;
use crate::{Error, Language, Languages, SourceMap};

/// The extension of saved programs, and what `--lang` calls them.
const PACKED: &str = "packed";

/// The entry file of a program.
#[derive(Clone)]
pub struct Input {
    /// What diagnostics call it. Other modules are looked for beside it.
    pub path: PathBuf,
    /// Its contents.
    pub bytes: Vec<u8>,
    /// Its language, or `None` if it is packed.
    pub language: Option<Language>,
}

impl Input {
    /// Reads a file, or standard input for `-`. Its language is `lang`, or else its extension's.
    pub fn read(path: &Path, lang: Option<&str>, languages: &Languages) -> Result<Self, Error> {
        let is_stdin = path == Path::new("-");
        let path = if is_stdin { Path::new("<stdin>") } else { path };
        let unreadable = |error| Error::Read(path.into(), error);
        // A missing file is the better complaint, but standard input must not be waited for in vain.
        let open = || {
            if path.is_dir() {
                Err(io::ErrorKind::IsADirectory.into())
            } else {
                fs::File::open(path)
            }
        };
        let file = (!is_stdin).then(open).transpose().map_err(unreadable)?;
        let language = match lang {
            Some(PACKED) => None,
            Some(name) => Some(languages.named(name)?.clone()),
            None if path.extension().is_some_and(|extension| extension == PACKED) => None,
            None => Some(languages.of(path)?.clone()),
        };
        // A device may never end. One byte too many is enough for a source to be refused.
        let most = if language.is_some() { MAX_SOURCE_BYTES as u64 + 1 } else { FIXED_BASE.into() };
        let mut bytes = Vec::new();
        match file {
            Some(file) => file.take(most).read_to_end(&mut bytes),
            None => io::stdin().take(most).read_to_end(&mut bytes),
        }
        .map_err(unreadable)?;
        Ok(Self { path: path.into(), bytes, language })
    }

    /// Reads files, and every source file under folders, in the order of their names. With `lang`,
    /// a folder gives only that language's files.
    pub fn read_all(
        paths: &[PathBuf],
        lang: Option<&str>,
        languages: &Languages,
    ) -> Result<Vec<Self>, Error> {
        let mut files = Vec::new();
        for path in paths {
            if !path.is_dir() {
                files.push(path.clone());
                continue;
            }
            let only = lang.map(|name| languages.named(name)).transpose()?;
            let is_source = |file: &Path| {
                languages.of(file).is_ok_and(|its| only.is_none_or(|only| Arc::ptr_eq(its, only)))
            };
            let before = files.len();
            walk(path, &is_source, &mut files)?;
            if files.len() == before {
                return Err(Error::NoSources(path.clone()));
            }
        }
        files.iter().map(|file| Self::read(file, lang, languages)).collect()
    }

    /// Its syntax tree, unless it is packed.
    pub fn tree(&self) -> Result<Option<String>, Error> {
        let Some(language) = &self.language else { return Ok(None) };
        let source = Source {
            module: self.module(),
            ..SourceMap::default().source(&self.path, &self.bytes)?
        };
        Ok(Some(language.parse(source).tree()))
    }

    /// The name of its module.
    pub(crate) fn module(&self) -> Arc<str> {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        if stem == "<stdin>" { "main".into() } else { stem.into() }
    }
}

/// Hidden entries are passed over, and so are links to folders, which can form loops.
fn walk(
    folder: &Path,
    is_source: &dyn Fn(&Path) -> bool,
    files: &mut Vec<PathBuf>,
) -> Result<(), Error> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = entries.map_err(|error| Error::Read(folder.into(), error))?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let path = entry.path();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            walk(&path, is_source, files)?;
        } else if is_source(&path) && path.is_file() {
            files.push(path);
        }
    }
    Ok(())
}
