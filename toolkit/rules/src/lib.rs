//! A frontend made from a grammar, a manifest and lowering rules. `docs/rules.md` is the reference.
//!
//! The rules are checked against the grammar once, and then expand each syntax tree to the
//! S-expressions of Surface's text notation, whose own parser gives them their meaning. This crate
//! knows no language, does no I/O, and is handed a parser that is already loaded.
//!
//! | Module | Job |
//! |---|---|
//! | `manifest` | Reads `plugin.toml`. |
//! | `rules` | What rules and templates are. |
//! | `load` | Reads `rules.scm`, and finds its mistakes. |
//! | `expand` | Applies the rules to a tree. |
//! | `sequence` | Gives top-level definitions sequential scope. |
//! | `plugin` | The frontend: the library, imports and modules. |
//! | `interactive` | Reads the entries of the REPL and of literate documents. |
//! | `wording` | Prints types and values in the manifest's formats. |

// Only the other crates of the same release may depend on this one.
#![doc(hidden)]

mod expand;
mod forms;
mod interactive;
mod load;
mod manifest;
mod plugin;
mod rules;
mod sequence;
mod wording;

pub use manifest::Manifest;
pub use plugin::Plugin;

/// The manifest's name in a plugin's folder.
pub const MANIFEST_FILE: &str = "plugin.toml";

/// The rules' name in a plugin's folder.
pub const RULES_FILE: &str = "rules.scm";
