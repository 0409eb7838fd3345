//! Embeds every file in `stdlib/`, so that adding one to the library needs no change here.

#![allow(
    clippy::disallowed_macros,
    clippy::disallowed_methods,
    reason = "a build script is not part of the compiler"
)]

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=stdlib");
    let folder = |variable| PathBuf::from(env::var_os(variable).expect("cargo sets it"));
    let mut table = String::from("&[\n");
    embed(&folder("CARGO_MANIFEST_DIR").join("stdlib"), "std", &mut table)?;
    fs::write(folder("OUT_DIR").join("library.rs"), table + "]\n")
}

/// Adds a row for each file under `folder`, which diagnostics show as `shown`.
fn embed(folder: &Path, shown: &str, table: &mut String) -> io::Result<()> {
    let entries = fs::read_dir(folder)?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in &paths {
        let Some(name) = path.file_name().and_then(|name| name.to_str()) else { continue };
        if path.is_dir() {
            embed(path, &format!("{shown}/{name}"), table)?;
        } else if name.ends_with(".rs") {
            let file = format!("path: \"{shown}/{name}\", text: include_str!({path:?})");
            writeln!(table, "LibraryFile {{ {file} }},").expect("a string can grow");
        }
    }
    Ok(())
}
