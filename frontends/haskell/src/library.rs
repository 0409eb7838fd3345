//! The built-in library, and the modules of it that desugaring refers to.

use frontdoor_sdk::LibraryFile;

/// What no Haskell can declare: lists, `Bool` and the primitive types. It has no source.
pub(crate) const BUILTIN: &str = "Base.Builtin";
pub(crate) const CORE: &str = "Base.Core";
pub(crate) const FOLDABLE: &str = "Base.Foldable";
pub(crate) const INTEGER: &str = "Base.Integer";
pub(crate) const NUMBER: &str = "Base.Number";
pub(crate) const READ: &str = "Base.Read";
pub(crate) const SHOW: &str = "Base.Show";
pub(crate) const PRELUDE: &str = "Prelude";

const FILES: &[(&str, LibraryFile)] = include!(concat!(env!("OUT_DIR"), "/library.rs"));

pub(crate) fn file(module: &str) -> Option<LibraryFile> {
    if module == BUILTIN {
        return Some(LibraryFile { path: "stdlib/Base/Builtin.hs", text: "" });
    }
    FILES.iter().find(|(name, _)| *name == module).map(|&(_, file)| file)
}

/// Whether only the library may import a module.
pub(crate) fn is_internal(module: &str) -> bool {
    module.starts_with("Base.") && file(module).is_some()
}
