//! The files of the standard library, and the names that rustc's has.

use frontdoor_sdk::LibraryFile;

/// The module that the standard library is. Each of its other files goes by its path.
pub(crate) const STD: &str = "std";
const ROOT: &str = "std/lib.rs";

const FILES: &[LibraryFile] = include!(concat!(env!("OUT_DIR"), "/library.rs"));

fn name(file: &LibraryFile) -> &'static str {
    if file.path == ROOT { STD } else { file.path }
}

pub(crate) fn file(wanted: &str) -> Option<LibraryFile> {
    FILES.iter().find(|file| name(file) == wanted).copied()
}

pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(name)
}

/// The owner and the names on each line of one kind in the table that `names.py` makes.
fn rows(kind: &str) -> impl Iterator<Item = (&'static str, std::str::Split<'static, char>)> {
    include_str!("names.txt").lines().filter_map(move |line| {
        let (owner, names) = line.strip_prefix(kind)?.strip_prefix(' ')?.split_once(' ')?;
        Some((owner, names.split(' ')))
    })
}

/// Whether a module of rustc's library whose path ends in `module` has a name, given that ours does not.
pub(crate) fn lacks(module: &str, name: &str) -> bool {
    rows("module").any(|(path, mut names)| {
        path.rsplit("::").next() == Some(module) && names.any(|it| it == name)
    })
}

/// Likewise for the own methods, constants, types and variants of a type or a trait. A primitive
/// type goes by a name such as `i32`, `slice` or `array`.
pub(crate) fn lacks_member(owner: &str, member: &str) -> bool {
    rows("members").any(|(it, mut names)| it == owner && names.any(|it| it == member))
}

/// The shortest path by which a module, type or trait can be imported.
pub(crate) fn path_of(name: &str) -> Option<String> {
    let modules = rows("module").filter(|(_, names)| names.clone().any(|it| it == name));
    let path = modules.map(|(path, _)| path).min_by_key(|path| path.matches("::").count())?;
    Some(format!("{path}::{name}"))
}
