//! The library that is built in, and the names of the real one.
//!
//! The driver knows `List` as `Stdlib.List`, so a user's `list.ml` can be in the same program.

use frontdoor_sdk::surface::Namespace;
use frontdoor_sdk::{LibraryFile, Source};

/// The module of the types and exceptions that exist before `Stdlib`. No program can spell it.
pub(crate) const PREDEFINED: &str = "ocaml.predefined";

/// The module that every other file opens.
pub(crate) const STDLIB: &str = "Stdlib";

const FILES: &[(&str, LibraryFile)] = include!(concat!(env!("OUT_DIR"), "/library.rs"));

/// Lines of a module, a namespace and its names in OCaml 4.13, as `names.py` prints them.
const REAL_NAMES: &str = include_str!("names.txt");

/// Modules that come with OCaml, or long did, but are not part of `Stdlib`.
const OTHER_MODULES: &[&str] = &[
    "Big_int",
    "Condition",
    "Dynlink",
    "Event",
    "Graphics",
    "Mutex",
    "Num",
    "Ratio",
    "Semaphore",
    "Str",
    "Thread",
    "Unix",
    "UnixLabels",
];

/// The driver's name for the library module that programs write as `written`.
pub(crate) fn qualify(written: &str) -> String {
    match written {
        STDLIB => STDLIB.to_owned(),
        _ => format!("{STDLIB}.{written}"),
    }
}

/// How programs write the module that the driver knows as `module`.
pub(crate) fn unqualify(module: &str) -> &str {
    module.strip_prefix("Stdlib.").unwrap_or(module)
}

/// How programs write the module of a file with this stem.
pub(crate) fn capitalised(module: &str) -> String {
    let mut letters = module.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

pub(crate) fn is_interface(source: &Source) -> bool {
    source.path.ends_with(".mli")
}

/// The name of an implementation's interface file, which is also the driver's name for that.
pub(crate) fn interface_of(source: &Source) -> String {
    format!("{}i", source.path.rsplit(['/', '\\']).next().unwrap_or_default())
}

/// The source of a library module, by the driver's name for it.
pub(crate) fn file(module: &str) -> Option<LibraryFile> {
    if module == PREDEFINED {
        let text = include_str!("predefined.ml");
        return Some(LibraryFile { path: "stdlib/predefined.ml", text });
    }
    let written = unqualify(module);
    let &(_, file) = FILES.iter().find(|&&(name, _)| name == written)?;
    (qualify(written) == module).then_some(file)
}

/// The driver's names for all the library's modules.
pub(crate) fn modules() -> impl Iterator<Item = String> {
    FILES.iter().map(|&(written, _)| qualify(written)).chain([PREDEFINED.to_owned()])
}

/// Whether a name is for the library's own use.
pub(crate) fn is_private(name: &str) -> bool {
    name.ends_with("__") && !name.starts_with("__")
}

/// Everything that a module of the real library defines.
pub(crate) fn real_names(written: &str) -> impl Iterator<Item = (Namespace, &'static str)> {
    let rows = REAL_NAMES.lines().filter_map(move |line| {
        let (namespace, names) = line.strip_prefix(written)?.strip_prefix(' ')?.split_once(' ')?;
        let namespace = match namespace {
            "value" => Namespace::Value,
            "type" => Namespace::Type,
            "constructor" => Namespace::Constructor,
            "field" => Namespace::Field,
            _ => Namespace::Module,
        };
        Some(names.split(' ').map(move |name| (namespace, name)))
    });
    rows.flatten()
}

/// The modules that a program can name without defining them, built in here or not.
pub(crate) fn real_modules() -> impl Iterator<Item = &'static str> {
    let modules = real_names(STDLIB).filter(|&(namespace, _)| namespace == Namespace::Module);
    modules.map(|(_, name)| name).chain(OTHER_MODULES.iter().copied())
}
