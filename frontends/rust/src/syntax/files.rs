//! The files of a crate: its root, and one for each `mod name;`.

use std::path::{Path, PathBuf};

use frontdoor_sdk::{Code, Diagnostic, Parts, Source};

use super::ast::{Item, ItemKind, Name};
use super::attribute::{Attribute, Attributes};
use super::{Errors, Parser, lex};
use crate::error::rustc;

/// How many files may lead to one. Only a `#[path]` that goes round in a circle gets there.
const MAX_DEPTH: usize = 64;

/// A parsed crate.
pub(crate) struct Files {
    /// The root is first.
    pub sources: Vec<Source>,
    /// The root's `#![...]`.
    pub attributes: Attributes,
    pub items: Vec<Item>,
    pub errors: Vec<Diagnostic>,
}

/// Where the modules that some items declare are looked for, from the root's folder.
struct Folders {
    plain: PathBuf,
    /// For those with a `#[path]`.
    explicit: PathBuf,
    depth: usize,
}

impl Files {
    /// Parses the root alone.
    pub(crate) fn new(root: Source) -> Self {
        let (sources, attributes, items, errors) = Default::default();
        let mut files = Self { sources, attributes, items, errors };
        (files.attributes, files.items) = files.parse(root);
        files
    }

    /// Parses every other file into its place.
    pub(crate) fn complete(&mut self, parts: &mut dyn Parts) {
        let mut items = std::mem::take(&mut self.items);
        let folders = Folders { plain: PathBuf::new(), explicit: PathBuf::new(), depth: 0 };
        self.fill(&mut items, &folders, parts);
        self.items = items;
    }

    fn parse(&mut self, source: Source) -> (Attributes, Vec<Item>) {
        let parsed = lex::file(&source).and_then(|tokens| Parser::file(&tokens));
        self.sources.push(source);
        match parsed {
            Ok((attributes, _)) if attributes.is_disabled => (attributes, Vec::new()),
            Ok(parsed) => parsed,
            Err(Errors(errors)) => {
                self.errors.extend(errors);
                Default::default()
            }
        }
    }

    fn fill(&mut self, items: &mut [Item], folders: &Folders, parts: &mut dyn Parts) {
        for Item { kind, name, attributes, .. } in items {
            let ItemKind::Module(contents) = kind else { continue };
            let explicit = attributes.get("path").and_then(Attribute::value);
            let explicit = explicit.map(|path| folders.explicit.join(path));
            let own = folders.plain.join(&*name.text);
            let (plain, explicit, depth) = if contents.is_some() {
                let folder = explicit.unwrap_or(own);
                (folder.clone(), folder, folders.depth)
            } else {
                let candidates = match &explicit {
                    Some(path) => vec![path.clone()],
                    None => vec![own.with_extension("rs"), own.join("mod.rs")],
                };
                let Some((path, source)) = self.find(*name, candidates, folders.depth, parts)
                else {
                    continue;
                };
                *contents = Some(self.parse(source).1);
                let beside = path.parent().unwrap_or(Path::new("")).to_owned();
                (if explicit.is_some() { beside.clone() } else { own }, beside, folders.depth + 1)
            };
            let items = contents.as_deref_mut().unwrap_or_default();
            self.fill(items, &Folders { plain, explicit, depth }, parts);
        }
    }

    fn find(
        &mut self,
        Name { text, span, .. }: Name,
        candidates: Vec<PathBuf>,
        depth: usize,
        parts: &mut dyn Parts,
    ) -> Option<(PathBuf, Source)> {
        let spelt = |path: &PathBuf| path.to_string_lossy().replace('\\', "/");
        let open = |path: &PathBuf| Some((path.clone(), parts.open(&spelt(path))?));
        let mut found = Vec::from_iter(candidates.iter().filter_map(open));
        let names = Vec::from_iter(candidates.iter().map(|path| format!("`{}`", spelt(path))));
        let is_circular = depth == MAX_DEPTH || self.errors.iter().any(|it| it.span == span);
        self.errors.push(match found.len() {
            1 if !is_circular => return found.pop(),
            1 => Diagnostic::error(Code::IMPORT_CYCLE, span, format!("`{text}` contains itself")),
            0 => rustc(
                "E0583",
                Code::UNBOUND,
                span,
                format!("cannot find a file for the module `{text}`"),
            )
            .note(format!("create {}", names.join(" or "))),
            _ => {
                rustc("E0761", Code::DUPLICATE, span, format!("the module `{text}` has two files"))
                    .note(format!("remove {}", names.join(" or ")))
            }
        });
        None
    }
}
