//! New plugins, from the templates beside this crate.

use std::fs;
use std::path::Path;

use crate::Error;
use crate::error::writing;

/// How a new frontend is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Door {
    /// As a grammar and rules, loaded at run time.
    Rules,
    /// As a crate that builds a command line of its own.
    Rust,
}

/// What the templates call their language.
const PLACEHOLDER: &str = "calc";

macro_rules! files {
    ($folder:literal: $($path:literal),*) => {
        &[$(($path, include_str!(concat!("../templates/", $folder, "/", $path)))),*]
    };
}

const RULES: &[(&str, &str)] = files!("rules": "plugin.toml", "grammar.js", "rules.scm", "examples/factorial.calc", "examples/mistake.calc");
const RUST: &[(&str, &str)] = files!("rust": "build.rs", "grammar.js", "src/main.rs", "hello.calc");

/// Writes a working frontend in a new or empty folder. Gives its language's name, which is the folder's.
pub fn create(folder: &Path, door: Door) -> Result<String, Error> {
    let absolute = std::path::absolute(folder).map_err(writing(folder))?;
    let name = absolute.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let name = name.replace(|it: char| !it.is_ascii_alphanumeric(), "_");
    if !name.starts_with(|it: char| it.is_ascii_alphabetic()) {
        return Err(Error::Unnameable(folder.into()));
    }
    if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(Error::Occupied(folder.into()));
    }
    let files = if door == Door::Rules { RULES } else { RUST };
    let files = files
        .iter()
        .map(|(path, text)| (path.replace(PLACEHOLDER, &name), text.replace(PLACEHOLDER, &name)));
    for (path, text) in
        files.chain((door == Door::Rust).then(|| ("Cargo.toml".into(), cargo_manifest(&name))))
    {
        let path = folder.join(path);
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(&path, text))
            .map_err(writing(&path))?;
    }
    Ok(name)
}

/// Depends on the sources that this program was built from, if they are still there.
fn cargo_manifest(name: &str) -> String {
    let dependency = |part: &str| match Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(part) {
        path if path.is_dir() => {
            format!("frontdoor-{part} = {{ path = {:?} }}", path.to_string_lossy())
        }
        _ => format!("frontdoor-{part} = \"{}\"", env!("CARGO_PKG_VERSION")),
    };
    let (cli, sdk) = (dependency("cli"), dependency("sdk"));
    format!(
        "[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2024\"\n\n[workspace]\n\n\
         [dependencies]\n{cli}\n{sdk}\ntree-sitter-language = \"0.1\"\n\n\
         [build-dependencies]\ncc = \"1\"\ntree-sitter-generate = \"0.27\"\n"
    )
}
