//! From `grammar.js` to a loaded parser: generates C, compiles it, caches it and opens it.

use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use frontdoor_driver::Shelf;
use frontdoor_sdk::tree_sitter::{LANGUAGE_VERSION, Language, MIN_COMPATIBLE_LANGUAGE_VERSION};
use siphasher::sip128::{Hasher128, SipHasher13};
use tempfile::TempDir;
use tree_sitter_generate::{ABI_VERSION_MAX, OptLevel, generate_parser_in_directory};
use tree_sitter_language::LanguageFn;

use crate::Error;
use crate::error::{reading, writing};
use crate::folder::files_in;

const LIBRARY: &str = "parser.library";
const NODE_TYPES: &str = "node-types.json";
/// Holds the library's digest and the name of its one function.
const RECEIPT: &str = "receipt";

pub(crate) struct Grammar {
    pub(crate) language: Language,
    /// Empty if a generated parser came without it.
    pub(crate) node_types: String,
}

pub(crate) fn load(plugin: &Path, cache: Option<&Path>) -> Result<Grammar, Error> {
    let shelf = cache.and_then(|cache| Shelf::open(cache, "grammars"));
    let entry = shelf.as_ref().map(|it| key(plugin).map(|key| it.path().join(key))).transpose()?;
    if let Some(entry) = &entry
        && let Some(function) = intact(entry)
    {
        return open(plugin, entry, &function);
    }
    // Built beside its entry, it can take that name in one step. Without a usable cache it is
    // built all the same, and not kept.
    let beside = shelf.as_ref().and_then(|shelf| TempDir::new_in(shelf.path()).ok());
    let scratch = beside.map_or_else(TempDir::new, Ok);
    let scratch = scratch.map_err(writing(&env::temp_dir()))?;
    let function = build(plugin, scratch.path())?;
    let grammar = open(plugin, scratch.path(), &function)?;
    if let Some(entry) = entry.filter(|entry| intact(entry).is_none()) {
        drop(fs::remove_dir_all(&entry));
        drop(fs::rename(scratch.path(), entry));
        shelf.iter().for_each(Shelf::trim);
    }
    Ok(grammar)
}

fn digest(contents: impl Hash) -> String {
    let mut hasher = SipHasher13::new();
    contents.hash(&mut hasher);
    format!("{:01$x}", hasher.finish128().as_u128(), Shelf::KEY_DIGITS)
}

/// All that the parser is made from. The rules are no part of it.
pub(crate) fn sources(plugin: &Path) -> Result<Vec<PathBuf>, Error> {
    let is_source = |path: &PathBuf| {
        path.extension().is_some_and(|it| ["js", "json", "c", "h"].iter().any(|known| it == *known))
    };
    let folders = ["", "src", "src/tree_sitter"].map(|it| plugin.join(it));
    let files = folders.iter().filter(|it| it.is_dir()).map(|folder| files_in(folder));
    Ok(files.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().filter(is_source).collect())
}

fn key(plugin: &Path) -> Result<String, Error> {
    let mut files = Vec::new();
    for path in sources(plugin)? {
        let contents = fs::read(&path).map_err(reading(&path))?;
        files.push((path.file_name().map(ToOwned::to_owned), contents));
    }
    Ok(digest((env!("CARGO_PKG_VERSION"), env::consts::ARCH, ABI_VERSION_MAX, files)))
}

/// The function of a cached library, if the library is just as it was written.
fn intact(entry: &Path) -> Option<String> {
    let receipt = fs::read_to_string(entry.join(RECEIPT)).ok()?;
    let (expected, function) = receipt.split_once(' ')?;
    (digest((fs::read(entry.join(LIBRARY)).ok()?, function)) == expected).then(|| function.into())
}

/// Fills `out` with an entry of the cache, and gives the name of the library's function.
fn build(plugin: &Path, out: &Path) -> Result<String, Error> {
    let (script, own) = (plugin.join("grammar.js"), plugin.join("src"));
    let sources: &Path = if script.is_file() {
        let absolute = std::path::absolute(plugin).map_err(reading(plugin))?;
        let (runtime, notes) = (Some("native"), &mut Vec::new());
        generate_parser_in_directory(
            absolute,
            Some(out),
            None::<PathBuf>,
            ABI_VERSION_MAX,
            None,
            runtime,
            true,
            OptLevel::default(),
            notes,
        )
        .map_err(|error| Error::Grammar(script, error.to_string().trim_end().into()))?;
        out
    } else if own.join("parser.c").is_file() {
        drop(fs::copy(own.join(NODE_TYPES), out.join(NODE_TYPES)));
        &own
    } else {
        return Err(Error::NoGrammar(plugin.into()));
    };

    let (parser, library) = (sources.join("parser.c"), out.join(LIBRARY));
    let compiler = env::var("CC").unwrap_or_else(|_| "cc".into());
    let mut words = compiler.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or("cc"));
    command
        .args(words)
        .args(["-shared", "-fPIC", "-O1", "-w", "-fno-strict-aliasing", "-I"])
        .arg(sources);
    command
        .arg(&parser)
        .args(Some(own.join("scanner.c")).filter(|it| it.is_file()))
        .arg("-o")
        .arg(&library);
    let output = command.output().map_err(|error| Error::NoCompiler(compiler.clone(), error))?;
    if !output.status.success() {
        return Err(Error::Compile(
            plugin.into(),
            String::from_utf8_lossy(&output.stderr).trim_end().into(),
        ));
    }

    let code = fs::read_to_string(&parser).map_err(reading(&parser))?;
    let function = code.rsplit_once("TSLanguage *").and_then(|(_, rest)| rest.split_once('('));
    let (function, _) = function
        .ok_or_else(|| Error::Load(plugin.into(), "parser.c defines no language".into()))?;
    let receipt = format!(
        "{} {function}",
        digest((fs::read(&library).map_err(reading(&library))?, function))
    );
    fs::write(out.join(RECEIPT), receipt).map_err(writing(out))?;
    Ok(function.into())
}

fn open(plugin: &Path, entry: &Path, function: &str) -> Result<Grammar, Error> {
    let refusal = |reason: String| Error::Load(plugin.into(), reason);
    let unloadable = |error: libloading::Error| {
        let hint = if error.to_string().contains("external_scanner") {
            "; is src/scanner.c missing?"
        } else {
            ""
        };
        refusal(format!("{error}{hint}"))
    };
    // SAFETY: the user has vouched for this plugin by naming it, and tree-sitter gives a parser's
    // function this type. The library is never closed, so its tables outlive every tree.
    let language: Language = unsafe {
        let library =
            Box::leak(Box::new(libloading::Library::new(entry.join(LIBRARY)).map_err(unloadable)?));
        LanguageFn::from_raw(*library.get(function.as_bytes()).map_err(unloadable)?).into()
    };
    let (version, oldest) = (language.abi_version(), MIN_COMPATIBLE_LANGUAGE_VERSION);
    if !(oldest..=LANGUAGE_VERSION).contains(&version) {
        return Err(refusal(format!(
            "it was generated for version {version} of tree-sitter's interface, and this release reads {oldest} to {LANGUAGE_VERSION}; \
             generate it again, or supply its grammar.js"
        )));
    }
    Ok(Grammar {
        language,
        node_types: fs::read_to_string(entry.join(NODE_TYPES)).unwrap_or_default(),
    })
}
