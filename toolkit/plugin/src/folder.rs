//! A plugin's folder.

use std::fs;
use std::path::{Path, PathBuf};

use frontdoor_driver::SourceMap;
use frontdoor_rules::{MANIFEST_FILE, Manifest, Plugin, RULES_FILE};
use frontdoor_sdk::Source;

use crate::error::reading;
use crate::{Error, grammar};

/// Where tree-sitter's own tools keep the query that colours a language.
const HIGHLIGHTS_FILE: &str = "queries/highlights.scm";

/// A folder whose manifest has been read. None of its code has run yet.
pub struct Folder {
    /// Where it is.
    pub path: PathBuf,
    /// What it says of its language.
    pub manifest: Manifest,
    sources: SourceMap,
}

impl Folder {
    /// Reads a plugin's manifest.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let mut sources = SourceMap::default();
        match Manifest::parse(&read(&mut sources, &path.join(MANIFEST_FILE))?) {
            Ok(manifest) => Ok(Self { path: path.into(), manifest, sources }),
            Err(diagnostics) => Err(Error::Invalid(path.into(), sources.into(), diagnostics)),
        }
    }

    /// The folders directly under `parent` that have a manifest, in order of name.
    pub fn find(parent: &Path) -> Vec<PathBuf> {
        let entries = files_in(parent).unwrap_or_default();
        entries.into_iter().filter(|path| path.join(MANIFEST_FILE).is_file()).collect()
    }

    /// The files that decide what its programs mean.
    pub fn files(&self) -> Result<Vec<PathBuf>, Error> {
        let own = [MANIFEST_FILE, RULES_FILE].map(|name| self.path.join(name));
        Ok(own.into_iter().chain(self.prelude()).chain(grammar::sources(&self.path)?).collect())
    }

    fn prelude(&self) -> Option<PathBuf> {
        let extension = self.manifest.extensions.first()?;
        Some(self.path.join(format!("prelude.{extension}"))).filter(|it| it.is_file())
    }

    /// Builds the grammar, unless `cache` has it, loads it and checks the rules against it.
    pub fn load(self, cache: Option<&Path>) -> Result<Plugin, Error> {
        let prelude = self.prelude();
        let Self { path, manifest, mut sources } = self;
        let rules = read(&mut sources, &path.join(RULES_FILE))?;
        let prelude = prelude.map(|it| read(&mut sources, &it)).transpose()?;
        // Its generator would not say if it were wrongly encoded.
        let script = Some(path.join("grammar.js")).filter(|it| it.is_file());
        script.map(|it| read(&mut sources, &it)).transpose()?;
        let grammar = grammar::load(&path, cache)?;
        let plugin =
            Plugin::new(manifest, grammar.language, &rules, prelude.as_ref()).and_then(|plugin| {
                if let Ok(query) = fs::read_to_string(path.join(HIGHLIGHTS_FILE)) {
                    plugin.highlight_with(query);
                }
                let mistakes = plugin.check_fields(&grammar.node_types);
                if mistakes.is_empty() { Ok(plugin) } else { Err(mistakes) }
            });
        plugin.map_err(|diagnostics| Error::Invalid(path, sources.into(), diagnostics))
    }
}

fn read(sources: &mut SourceMap, path: &Path) -> Result<Source, Error> {
    let source = sources.source(path, &fs::read(path).map_err(reading(path))?)?;
    let Some(refusal) = sources.refusal(&source) else { return Ok(source) };
    let folder = path.parent().unwrap_or(path).into();
    Err(Error::Invalid(folder, std::mem::take(sources).into(), vec![refusal]))
}

/// A folder's entries, in order of name.
pub(crate) fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = fs::read_dir(folder).map_err(reading(folder))?;
    let mut paths = entries
        .map(|entry| Ok(entry.map_err(reading(folder))?.path()))
        .collect::<Result<Vec<_>, Error>>()?;
    paths.sort();
    Ok(paths)
}
