//! Rust's borrow checker, against rustc's.

mod generator;
mod oracle;
mod rules;

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::library::{each, repository};
use crate::project::Project;

/// What stands for the code of an error to which rustc gives none.
const UNNUMBERED: &str = "lifetime";

/// The line and rustc's code of each error in a file, which must all be about ownership and say
/// what to do next.
fn ask_frontdoor(project: &Project, file: &str) -> Vec<(u64, String)> {
    let error = |report: Value| {
        assert!(report["kind"] == "ownership" && report["notes"][0].is_string(), "{report}");
        let code = report["message"].as_str()?.strip_suffix(']').and_then(|it| it.rsplit_once('['));
        Some((report["line"].as_u64()?, code.map_or(UNNUMBERED, |it| it.1).into()))
    };
    let reports = project.reports(file).into_iter();
    reports.filter(|report| report["severity"] == "error").filter_map(error).collect()
}

/// Each line on which rustc reports errors ends with their codes.
#[test]
fn the_examples_have_the_errors_that_are_marked_and_no_others() {
    let folder = fs::read_dir(repository("tests/end_to_end/borrowing/examples")).unwrap();
    let read = |path: PathBuf| (path.display().to_string(), fs::read_to_string(path).unwrap());
    let files: Vec<_> = folder.map(|entry| read(entry.unwrap().path())).collect();
    each(&files, |text| {
        let mut expected = BTreeSet::new();
        for (line, number) in text.lines().zip(1..) {
            let codes = line.split_once("// error: ").map_or("", |it| it.1).split_whitespace();
            expected.extend(codes.map(|code| (number, code.to_owned())));
        }
        let actual = ask_frontdoor(&Project::of("example.rs", text), "example.rs");
        assert_eq!(BTreeSet::from_iter(actual), expected);
    });
}

#[test]
fn an_error_shows_the_move_or_borrow_the_later_use_and_a_next_step() {
    let source = include_str!("wording.rs.txt");
    let ended = Project::of("wording.rs", source).frontdoor("check wording.rs");
    insta::with_settings!({
        snapshot_path => repository("tests/snapshots"),
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        insta::assert_snapshot!("ownership.rs", ended.stderr);
    });
}
