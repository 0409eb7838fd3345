//! Follows `docs/tutorial.md` from an empty folder, one fenced block at a time.
//!
//! A `console` block holds commands and all that they print. Any other belongs to the file named at
//! the end of the sentence before it: a `diff` block edits that file, and the rest are its contents.

use std::fs;

use crate::library::repository;
use crate::project::Project;

#[test]
fn every_step_of_the_tutorial_does_what_it_says() {
    let page = fs::read_to_string(repository("docs/tutorial.md")).unwrap();
    let parts: Vec<&str> = page.split("```").collect();
    let mut project = Project::new();
    for step in parts.chunks_exact(2) {
        let (prose, (language, block)) = (step[0], step[1].split_once('\n').unwrap());
        match language {
            "console" => assert_eq!(replay(&project, block), block),
            "diff" => {
                let name = file_named_by(prose);
                let text = fs::read_to_string(project.path(name)).unwrap();
                project = project.with(name, block.split("@@\n").fold(text, patch));
            }
            _ => project = project.with(file_named_by(prose), block),
        }
    }
    assert!(fs::read(project.path("factorial.wasm")).unwrap().starts_with(b"\0asm"));
}

fn file_named_by(prose: &str) -> &str {
    let named = prose.trim_end().strip_suffix("`:").and_then(|rest| rest.rsplit_once('`'));
    named.unwrap_or_else(|| panic!("no file is named at the end of: {prose}")).1
}

/// Runs a session's commands, and gives the session as it went.
fn replay(project: &Project, session: &str) -> String {
    let mut replayed = String::new();
    for words in session.lines().filter_map(|line| line.strip_prefix("$ frontdoor ")) {
        let ended = project.frontdoor(words);
        let printed = format!("{}{}", ended.stdout, ended.stderr);
        let is_error = printed.lines().any(|line| line.starts_with("error"));
        assert_eq!(ended.status != 0, is_error, "{words}: {ended:#?}");
        replayed += &format!("$ frontdoor {words}\n");
        for line in printed.trim_end().lines() {
            replayed += line.trim_end();
            replayed.push('\n');
        }
    }
    replayed
}

/// Applies one hunk. One that only adds lines goes at the end.
fn patch(text: String, hunk: &str) -> String {
    let without = |sign: char| -> String {
        let kept = hunk.lines().filter(|line| !line.starts_with(sign));
        kept.flat_map(|line| [line.get(1..).unwrap_or_default(), "\n"]).collect()
    };
    let (old, new) = (without('+'), without('-'));
    if old.is_empty() {
        return text + &new;
    }
    assert_eq!(text.matches(&old).count(), 1, "this must fit in one place:\n{hunk}");
    text.replace(&old, &new)
}
