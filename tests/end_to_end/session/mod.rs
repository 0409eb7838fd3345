//! The REPL and literate documents.

mod crossing;
mod files;
mod literate;
mod repl;
mod terminal;

use crate::library::repository;

/// The flag that loads one of the shipped plugins.
fn plugin(name: &str) -> String {
    format!("--plugin {}", repository("plugins").join(name).display())
}
