//! Embeds every file in `stdlib/`, so that adding a library module needs no change to any Rust.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs, io};

#[expect(
    clippy::disallowed_methods,
    clippy::disallowed_macros,
    reason = "a build script is not the compiler"
)]
fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=stdlib");
    let folder = |variable| PathBuf::from(env::var_os(variable).expect("cargo sets it"));
    let entries = fs::read_dir(folder("CARGO_MANIFEST_DIR").join("stdlib"))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();

    let mut table = String::from("&[\n");
    for path in &paths {
        let file = path.file_name().and_then(|file| file.to_str());
        let Some(stem) = file.and_then(|file| file.strip_suffix(".ml")) else { continue };
        let module = stem[..1].to_uppercase() + &stem[1..];
        let file = format!("path: \"stdlib/{stem}.ml\", text: include_str!({path:?})");
        writeln!(table, "({module:?}, LibraryFile {{ {file} }}),").expect("a string can grow");
    }
    fs::write(folder("OUT_DIR").join("library.rs"), table + "]\n")
}
