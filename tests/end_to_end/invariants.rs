//! The invariants of `docs/architecture.md` that no other test or lint holds.

use std::fs;
use std::path::{Path, PathBuf};

use frontdoor_driver::Input;
use frontdoor_surface::Span;

use crate::library::{LANGUAGES, compiling, pack, repository};

/// Those with this extension, however deep, apart from tests and templates.
fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found = |path: PathBuf| match path.file_name().unwrap().to_str().unwrap() {
        "tests" | "tests.rs" | "templates" | "stdlib" => Vec::new(),
        _ if path.is_dir() => files(&path, extension),
        _ => Vec::from_iter(path.extension().is_some_and(|it| it == extension).then_some(path)),
    };
    entries.flat_map(found).collect()
}

/// The files under a folder whose code, without its comments and tests, has any of some words.
fn mentioning(folder: &str, words: &[&str]) -> Vec<String> {
    let mentions = |path: &PathBuf| {
        let text = fs::read_to_string(path).unwrap();
        let mut code = text.lines().take_while(|line| *line != "mod tests {");
        code.any(|line| words.iter().any(|word| line.split("//").next().unwrap().contains(word)))
    };
    let root = repository(folder);
    let found = files(&root, "rs").into_iter().filter(mentions);
    let mut found =
        Vec::from_iter(found.map(|it| it.strip_prefix(&root).unwrap().display().to_string()));
    found.sort();
    found
}

#[test]
fn only_the_list_of_frontends_names_a_language() {
    let names = [
        "ocaml",
        "OCaml",
        "Ocaml",
        "haskell",
        "Haskell",
        "toy",
        "Toy",
        "frontdoor_rust",
        "\"ml\"",
        "\"hs\"",
        "\"rs\"",
    ];
    assert_eq!(mentioning("toolkit", &names), ["cli/src/lib.rs"]);
}

#[test]
fn a_frontend_depends_on_the_sdk_alone() {
    let manifests = files(&repository("frontends"), "toml");
    for path in manifests.iter().filter(|it| it.ends_with("Cargo.toml")) {
        let text = fs::read_to_string(path).unwrap();
        let own = text.lines().take_while(|line| *line != "[dev-dependencies]");
        let own = Vec::from_iter(own.filter(|line| line.starts_with("frontdoor-")));
        assert_eq!(own, ["frontdoor-sdk.workspace = true"], "{path:?}");
    }
    assert_eq!(mentioning("frontends", &["packed::", "sexp::"]), [""; 0]);
}

#[test]
fn only_the_checker_and_cores_own_passes_write_core() {
    let writers = mentioning(
        "toolkit",
        &["typed::Definition {", "typed::Expr {", "add_expr(", ".exprs.push("],
    );
    assert!(writers.iter().any(|it| it.starts_with("check/")), "{writers:?}");
    assert!(
        writers.iter().all(|it| it.starts_with("check/") || it.starts_with("core/")),
        "{writers:?}"
    );
}

#[test]
fn every_node_has_a_span_within_a_file() {
    let mut inputs = Input::read_all(&[repository("corpus")], None, &LANGUAGES).unwrap();
    inputs.retain(|it| it.path.with_extension("stdout").exists());
    compiling(|| {
        let batch = pack(inputs);
        let files = Vec::from_iter(batch.sources().files().map(|it| it.span(0..it.bytes.len())));
        for &entry in batch.entries() {
            let module = batch.packed(entry);
            for span in module.nodes.iter().map(|node| node.span) {
                let file = files[files.partition_point(|it| it.start <= span.start) - 1];
                let is_placed = span != Span::default() || entry == batch.entries()[0];
                assert!(
                    is_placed && span.start <= span.end && span.end <= file.end,
                    "{}: {span:?}",
                    module.name
                );
            }
        }
    });
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    for page in files(&repository("docs"), "md").into_iter().chain([repository("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let prose = String::from_iter(text.split("```").step_by(2));
        for link in prose.split("](").skip(1).filter_map(|it| it.split(')').next()) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_anchor = || {
                let slug = |line: &str| {
                    let words =
                        line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
                    words.replace(|it: char| !it.is_alphanumeric() && it != '-', "")
                };
                fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|it| it.starts_with('#') && slug(it) == anchor)
            };
            let is_sound = link.starts_with("https:")
                || target.exists() && (anchor.is_empty() || has_anchor());
            assert!(is_sound, "{page:?}: {link}");
        }
    }
}
