//! Turns `grammar.js` into a parser, with no need for Node or the tree-sitter command.

use std::error::Error;
use std::path::PathBuf;

use tree_sitter_generate::{ABI_VERSION_MAX, OptLevel, generate_parser_in_directory};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=grammar.js");
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    generate_parser_in_directory(
        std::env::var("CARGO_MANIFEST_DIR")?,
        Some(&out),
        None::<PathBuf>,
        ABI_VERSION_MAX,
        None,
        Some("native"),
        true,
        OptLevel::default(),
        &mut Vec::new(),
    )
    .map_err(|error| eprintln!("{error}"))
    .map_err(|()| "grammar.js is not a valid grammar")?;

    cc::Build::new()
        .file(out.join("parser.c"))
        .include(&out)
        .flag_if_supported("-fno-strict-aliasing")
        .warnings(false)
        .compile("tree-sitter-calc");
    Ok(())
}
