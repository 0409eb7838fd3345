//! The built-in library, and the modules of it that desugaring refers to.

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::{Code, Diagnostic, LibraryFile};

use crate::entity::Global;

/// What no Haskell can declare: lists, `Bool` and the primitive types. It has no source.
pub(crate) const BUILTIN: &str = "Base.Builtin";
pub(crate) const CORE: &str = "Base.Core";
pub(crate) const ENTRY: &str = "Base.Entry";
pub(crate) const EXCEPTION: &str = "Base.Exception";
pub(crate) const FINGER_TREE: &str = "Base.FingerTree";
pub(crate) const FOLDABLE: &str = "Base.Foldable";
pub(crate) const GENERICS: &str = "GHC.Generics";
pub(crate) const INTEGER: &str = "Base.Integer";
pub(crate) const NUMBER: &str = "Base.Number";
pub(crate) const READ: &str = "Base.Read";
pub(crate) const SEQUENCE: &str = "Data.Sequence";
pub(crate) const SHOW: &str = "Base.Show";
pub(crate) const TYPEABLE: &str = "Data.Typeable";
pub(crate) const PRELUDE: &str = "Prelude";

const FILES: &[(&str, LibraryFile)] = include!(concat!(env!("OUT_DIR"), "/library.rs"));

pub(crate) fn file(module: &str) -> Option<LibraryFile> {
    if module == BUILTIN {
        return Some(LibraryFile { path: "stdlib/Base/Builtin.hs", text: "" });
    }
    FILES.iter().find(|(name, _)| *name == module).map(|&(_, file)| file)
}

pub(crate) fn modules() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|&(name, _)| name).chain([BUILTIN])
}

/// Whether only the library may import a module.
pub(crate) fn is_internal(module: &str) -> bool {
    module.starts_with("Base.") && file(module).is_some()
}

pub(crate) fn public_modules<'a>() -> impl Iterator<Item = &'a str> {
    FILES.iter().map(|&(name, _)| name).filter(|name| !is_internal(name))
}

/// GHC's libraries: a line has a module and a namespace, or `class` and a class, and then names.
/// A module that is not here too has a line to itself.
const NAMES: &str = include_str!("names.txt");

fn names_after(heading: &str) -> Option<impl Iterator<Item = &'static str> + use<>> {
    let rest = |line: &'static str| line.strip_prefix(heading);
    let mut lines = NAMES.lines().filter_map(rest);
    Some(lines.find(|rest| rest.is_empty() || rest.starts_with(' '))?.split(' '))
}

/// Whether a module comes with GHC.
pub(crate) fn is_standard(module: &str) -> bool {
    names_after(module).is_some()
}

/// Whether GHC's version of a module exports a name, given that ours does not.
pub(crate) fn lacks(module: &str, namespace: &str, name: &str) -> bool {
    names_after(&format!("{module} {namespace}")).is_some_and(|mut all| all.any(|it| it == name))
}

/// The error for using such a name.
pub(crate) fn refusal(span: Span, module: &str, name: &str) -> Diagnostic {
    Diagnostic::error(Code::UNSUPPORTED, span, format!("`{name}` from {module} is not supported"))
}

/// Whether GHC's version of one of the library's classes has a method.
pub(crate) fn has_method(class: &Global, name: &str) -> bool {
    file(&class.module).is_some() && lacks("class", &class.name, name)
}
