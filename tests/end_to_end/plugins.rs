//! Rule plugins, and Surface from outside programs.

use std::fs;

use crate::library::repository;
use crate::project::{Ended, Project};

/// A project with a new plugin, `sums`, and a program for it.
fn sums() -> Project {
    let project = Project::of("a.sums", "let two = 2;\nprint two * 21;\n");
    assert_eq!(project.frontdoor("plugin new sums").status, 0);
    project
}

fn edit(project: &Project, file: &str, from: &str, to: &str) {
    let text = fs::read_to_string(project.path(file)).unwrap();
    assert!(text.contains(from), "{file} has no {from}");
    fs::write(project.path(file), text.replace(from, to)).unwrap();
}

#[test]
fn the_shipped_plugins_pass_their_examples_on_both_back_ends() {
    let folders = fs::read_dir(repository("plugins")).unwrap().map(|entry| entry.unwrap().path());
    let folders: Vec<_> = folders.filter(|folder| folder.join("plugin.toml").exists()).collect();
    assert!(folders.len() >= 2);
    let project = Project::new();
    for folder in &folders {
        let lines = |file| fs::read_to_string(folder.join(file)).unwrap().lines().count();
        assert!(lines("plugin.toml") + lines("rules.scm") <= 300, "{folder:?} is too long");
        for backend in ["cpu", "gpu"] {
            let ended =
                Ended::of(project.command(&format!("plugin test --backend {backend}")).arg(folder));
            assert!(ended.status == 0 && !ended.stdout.contains("no rule handles"), "{ended:#?}");
        }
    }
}

#[test]
fn a_new_plugin_works_and_its_examples_can_be_blessed() {
    let project = sums();
    project.frontdoor("run a.sums --plugin sums").prints("42\n");
    assert!(project.frontdoor("plugin test sums").stdout.ends_with("2 passed, 0 failed\n"));

    edit(&project, "sums/examples/factorial.sums", "factorial(10)", "factorial(5); print 1 / 0");
    let failed = project.frontdoor("plugin test sums");
    assert!(
        failed.status == 1 && failed.stdout.contains("expected: 3628800\n        found:    120\n"),
        "{failed:#?}"
    );
    assert_eq!(project.frontdoor("plugin test sums --bless").status, 0);
    let blessed = fs::read_to_string(project.path("sums/examples/factorial.sums")).unwrap();
    assert!(
        blessed.ends_with(
            "# => 120\n# => factorial.sums:3:27: fault: division by zero\n# => exit status 1\n"
        ),
        "{blessed}"
    );
    project.frontdoor("plugin new sums").fails(2, "sums already exists");
}

#[test]
fn a_rules_edit_needs_no_compiler_and_a_damaged_parser_is_rebuilt() {
    let project = sums();
    let without_compiler =
        || Ended::of(project.command("run a.sums --plugin sums").env("CC", "no-such-cc"));
    without_compiler().fails(2, "cannot run the C compiler `no-such-cc`");
    project.frontdoor("run a.sums --plugin sums").prints("42\n");
    edit(&project, "sums/rules.scm", "%int.mul", "%int.add");
    without_compiler().prints("23\n");

    for entry in fs::read_dir(project.cache().join("grammars")).unwrap() {
        fs::write(entry.unwrap().path().join("parser.library"), "cut short").unwrap();
    }
    project.frontdoor("run a.sums --plugin sums").prints("23\n");
}

#[test]
fn a_plugin_is_loaded_only_if_it_is_named_or_installed() {
    let project = sums();
    project.frontdoor("run a.sums").fails(2, "cannot tell the language");
    assert_eq!(project.frontdoor("plugin new installed/sums").status, 0);
    project.frontdoor("run a.sums").prints("42\n");
    assert!(project.frontdoor("plugin list").stdout.contains("\nsums\t.sums\t"));
}

#[test]
fn each_way_to_break_a_plugin_names_its_cause() {
    let cases = [
        ("grammar.js", "$.group, $.identifier", "$.grope, $.identifier", "grope"),
        (
            "grammar.js",
            "export default",
            "export defaul",
            "cannot generate a parser from sums/grammar.js",
        ),
        ("rules.scm", "(rule call ", "(rule cal ", "did you mean `call`?"),
        ("rules.scm", "$argument", "$arguments", "sums/rules.scm:9:"),
        (
            "rules.scm",
            "(rule number     $self/int)",
            "(rule number $self/again) (rule number :as again $self/again)",
            "without end",
        ),
        (
            "plugin.toml",
            "[\"sums\"]",
            "[\"toy\"]",
            "claims the extension `.toy`, which belongs to toy",
        ),
    ];
    let project = sums();
    for (file, from, to, message) in cases {
        let file = format!("sums/{file}");
        edit(&project, &file, from, to);
        project.frontdoor("run a.sums --plugin sums").fails(2, message);
        edit(&project, &file, to, from);
    }
    assert_eq!(project.frontdoor("plugin new other").status, 0);
    edit(&project, "other/plugin.toml", "[\"other\"]", "[\"sums\"]");
    project
        .frontdoor("run a.sums --plugin sums --plugin other")
        .fails(2, "other claims the extension `.sums`, which belongs to sums");
}

#[test]
fn a_generated_parser_of_another_version_is_refused() {
    let parser = "typedef struct { unsigned version, rest[128]; } TSLanguage;
        const TSLanguage *tree_sitter_old(void) { static const TSLanguage it = { 9 }; return &it; }";
    let project = sums().with("sums/src/parser.c", parser);
    fs::remove_file(project.path("sums/grammar.js")).unwrap();
    project.frontdoor("run a.sums --plugin sums").fails(2, "generated for version 9");
}

#[test]
fn outside_surface_points_into_its_users_source() {
    let project = Project::of("out/a.calc", "first line\nhalf(true)\n").with(
        "out/a.surface",
        "(source \"a.calc\")\n(define (half n) (%int.div n 2))@0..5\n(run (half true@16..20)@11..21)",
    );
    let report = &project.reports("out/a.surface")[0];
    assert_eq!(
        (report["file"].as_str(), report["line"].as_u64(), report["column"].as_u64()),
        (Some("out/a.calc"), Some(2), Some(6))
    );
    edit(&project, "out/a.surface", "(half true@16..20)", "(%int.div 1 0)");
    project.frontdoor("run out/a.surface").fails(1, "out/a.calc:2:1: fault: division by zero");
    edit(&project, "out/a.surface", "(run", "(rnu");
    project.frontdoor("run out/a.surface").fails(1, "out/a.surface:3:");
}
