//! Seeded random programs of moves and borrows, on which rustc's verdict is the expected one.
//!
//! A sample is run by default. `FRONTDOOR_BORROWING=0..2000` runs those seeds instead.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use serde_json::Value;

use super::{UNNUMBERED, ask_frontdoor, generator};
use crate::project::{Ended, Project};

/// The errors that the programs must give often, in every 2,000.
const COMMON: [&str; 10] =
    ["E0381", "E0382", "E0384", "E0499", "E0502", "E0505", "E0506", "E0507", "E0596", "E0597"];

/// The errors in a program: each one's line in it, and rustc's code.
type Verdict = BTreeSet<(usize, String)>;

struct Case {
    seed: u64,
    text: String,
    expected: Verdict,
    actual: Verdict,
}

/// The line and code of each error that rustc finds in `cases.rs`.
fn ask_rustc(project: &Project) -> Vec<(u64, String)> {
    let options =
        "--edition 2021 --crate-type lib --emit metadata --cap-lints allow --error-format json";
    let mut command = Command::new("rustc");
    command
        .args(options.split(' '))
        .arg(project.path("cases.rs"))
        .arg("--out-dir")
        .arg(project.path(""));
    let error = |line| {
        let report: Value = serde_json::from_str(line).unwrap();
        let mut span =
            report["spans"].as_array()?.iter().find(|span| span["is_primary"] == true)?;
        while !span["file_name"].as_str()?.ends_with("cases.rs") {
            span = &span["expansion"]["span"];
        }
        Some((
            span["line_start"].as_u64()?,
            report["code"]["code"].as_str().unwrap_or(UNNUMBERED).into(),
        ))
    };
    Ended::of(&mut command).stderr.lines().filter_map(error).collect()
}

/// Has both compilers judge some programs, as the modules of one crate.
fn judge(seeds: &[u64]) -> Vec<Case> {
    let mut source = include_str!("prelude.rs.txt").to_owned();
    let (mut cases, mut starts) = (Vec::new(), Vec::new());
    for &seed in seeds {
        let text = generator::program(seed);
        starts.push(source.lines().count() + 1);
        source += &format!("mod seed{seed} {{ use super::*;\n{text}}}\n");
        cases.push(Case { seed, text, expected: Verdict::new(), actual: Verdict::new() });
    }
    let project = Project::of("cases.rs", source);
    let locate = |line: u64| {
        let position = starts.partition_point(|&start| start < line as usize).checked_sub(1);
        position.map(|it| (it, line as usize - starts[it])).expect("the prelude has no errors")
    };
    for (line, code) in ask_rustc(&project) {
        let (position, line) = locate(line);
        cases[position].expected.insert((line, code));
    }
    for (line, code) in ask_frontdoor(&project, "cases.rs") {
        let (position, line) = locate(line);
        cases[position].actual.insert((line, code));
    }
    cases
}

#[test]
fn generated_programs_are_accepted_and_refused_as_by_rustc() {
    let seeds = std::env::var("FRONTDOOR_BORROWING").unwrap_or("0..250".into());
    let (first, end) = seeds.split_once("..").expect("a range of seeds");
    let seeds: Vec<u64> = (first.parse().unwrap()..end.parse().unwrap()).collect();
    let cases: Vec<_> = seeds.chunks(500).flat_map(judge).collect();

    let mut codes = BTreeMap::<&str, usize>::new();
    for Case { seed, text, expected, actual } in &cases {
        let distinct: BTreeSet<_> = expected.iter().map(|it| &*it.1).collect();
        distinct.into_iter().for_each(|code| *codes.entry(code).or_default() += 1);
        if expected != actual {
            println!("seed {seed}: rustc gives {expected:?}, and we give {actual:?}");
            text.lines().zip(1..).for_each(|(line, number)| println!("{number:3} {line}"));
        }
    }
    let count = |holds: fn(&Case) -> bool| cases.iter().filter(|case| holds(case)).count();
    let (total, wrong) = (cases.len(), count(|it| !it.expected.is_empty()));
    let missed = count(|it| it.actual.is_empty() && !it.expected.is_empty());
    let refused = count(|it| it.expected.is_empty() && !it.actual.is_empty());
    let identical = count(|it| it.expected == it.actual);
    println!("{total} programs, {wrong} wrong: {codes:?}");
    println!(
        "{missed} wrongly accepted, {refused} wrongly refused, {identical} with rustc's lines and codes"
    );

    assert_eq!((missed, refused), (0, 0));
    assert!(identical * 100 >= total * 95);
    assert!((30..70).contains(&(wrong * 100 / total)));
    let fewest = if total >= 2000 { total / 40 } else { 1 };
    assert!(COMMON.iter().all(|code| codes.get(code).is_some_and(|&count| count >= fewest)));
}
