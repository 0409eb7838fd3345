//! A module and the files that go with it: a source map, a page and its loader, or JavaScript bindings.

mod library;
mod listing;
mod shape;

use std::fmt::Write;
use std::sync::Arc;

use frontdoor_core::ir::{self, Site};
use frontdoor_wasm::{Built, Target};
use serde_json::json;

use crate::{Collection, Error, Program, SourceMap, Timings};

/// What a module is built as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Product<'a> {
    /// A WASI command.
    Command,
    /// The same, with a loader and a page that runs it.
    Page,
    /// A library of the definitions with these names, with its bindings and their types. The program
    /// must have been [loaded](crate::Loaded::exporting) with the same names.
    Library(&'a [String]),
}

/// What to build.
#[derive(Clone, Copy, Debug)]
pub struct Blueprint<'a> {
    /// The name of the module's file. The others are named after it, and refer to it by this name.
    pub name: &'a str,
    /// What it is.
    pub product: Product<'a>,
    /// Whether it has a source map.
    pub source_map: bool,
    /// When it collects.
    pub collection: Collection,
}

/// A file to write. Those of one build belong in one folder.
pub struct Artefact {
    /// Its name.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

/// What the loader and the bindings share.
const HOST: &str = include_str!("../../web/host.js");

impl Program<'_> {
    /// Builds the files that go with the module, and last the module itself.
    pub fn artefacts(
        self,
        plan: &Blueprint,
        timings: &mut Timings,
    ) -> Result<Vec<Artefact>, Error> {
        let (exports, target, ir) = match plan.product {
            Product::Command => (Vec::new(), Target::Command, self.ir(timings)),
            Product::Page => (Vec::new(), Target::Browser, self.ir(timings)),
            Product::Library(names) => {
                let exports = library::find(self, names)?;
                let ir = timings.time("optimise", || library::link(self, &exports));
                (exports, Target::Library, ir)
            }
        };
        let options = plan.collection.options();
        let mut built = timings.time("emit", || frontdoor_wasm::build(&ir, &options, target));

        let stem = plan.name.strip_suffix(".wasm").unwrap_or(plan.name);
        let module =
            format!("const MODULE = new URL({}, import.meta.url);\n", json!(url(plan.name)));
        let script = |own: &str| format!("// Made by frontdoor.\n\n{module}\n{HOST}\n{own}");
        let mut files = match plan.product {
            Product::Command => Vec::new(),
            Product::Page => {
                let loader = format!("{stem}.mjs");
                let page = (include_str!("../../web/page.html").replace("$LOADER", &url(&loader)))
                    .replace("$TITLE", &escaped(stem));
                vec![
                    (loader, script(include_str!("../../web/loader.js"))),
                    (format!("{stem}.html"), page),
                ]
            }
            Product::Library(_) => {
                let types = library::declarations(&exports);
                vec![
                    (format!("{stem}.mjs"), script(&library::bindings(&exports, &built, &ir))),
                    // TypeScript looks for the first beside an `.mjs` file, and other tools for the second.
                    (format!("{stem}.d.mts"), types.clone()),
                    (format!("{stem}.d.ts"), types),
                ]
            }
        };
        if plan.source_map {
            let name = format!("{}.map", plan.name);
            built.refer_to_source_map(&url(&name));
            files.push((name, source_map(&built, &ir, self.checked.batch.sources())));
        }
        let files = files.into_iter().map(|(name, text)| Artefact { name, bytes: text.into() });
        Ok(files.chain([Artefact { name: plan.name.into(), bytes: built.bytes }]).collect())
    }
}

/// It holds the sources, so that it is right wherever it is served from.
fn source_map(built: &Built, ir: &ir::Program, sources: &SourceMap) -> String {
    let text = |path: &Arc<str>| {
        let file = sources.files().find(|file| !file.is_library && file.path == *path);
        file.map(|file| String::from_utf8_lossy(&file.bytes).into_owned()).unwrap_or_default()
    };
    let texts = Vec::from_iter(ir.files.iter().map(text));
    let lines = Vec::from_iter(texts.iter().map(|text| Vec::from_iter(text.lines())));
    let units = |site: Site| {
        let line = lines[site.file()].get(site.line() as usize - 1).unwrap_or(&"");
        line.chars().take(site.column().saturating_sub(1) as usize).map(char::len_utf16).sum()
    };
    let mappings = built.mappings(units);
    json!({"version": 3, "sources": ir.files, "sourcesContent": texts, "names": [], "mappings": mappings})
        .to_string()
}

/// A relative URL for a file's name, which needs no more quoting anywhere.
fn url(name: &str) -> String {
    name.bytes().fold("./".into(), |mut url, byte| {
        match byte {
            b'-' | b'.' | b'_' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => url.push(byte.into()),
            _ => write!(url, "%{byte:02X}").expect("writing to a string cannot fail"),
        }
        url
    })
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}
