//! `build`, as a step of somebody's own build.

use std::fs;
use std::process::Command;
use std::time::{Duration, SystemTime};

use crate::library::repository;
use crate::project::{Ended, Project};

#[test]
fn a_build_is_the_same_whatever_the_cache_the_threads_and_the_backend() {
    for name in ["ocaml/word_frequencies.ml", "haskell/interpreter.hs", "rust/word_frequencies.rs"]
    {
        let project = Project::of(name, fs::read(repository("tests/bench").join(name)).unwrap());
        let build = |threads: &str, flags: &str| {
            let mut command = project.command(&format!("build {name} -o a.wasm {flags}"));
            Ended::of(command.env("RAYON_NUM_THREADS", threads)).prints("");
            fs::read(project.path("a.wasm")).unwrap()
        };
        let cold = build("1", "");
        assert!(cold == build("5", "") && cold == build("2", "--backend gpu"), "{name}");
    }
}

#[test]
fn a_depfile_has_make_rebuild_just_when_a_module_changes() {
    let makefile = "a.wasm:\n\t@\"$(FRONTDOOR)\" build 'my $$rc #1/main.ml' -o $@ --depfile a.d && echo built\n-include a.d\n";
    let project = Project::of("Makefile", makefile)
        .with("my $rc #1/main.ml", "let () = print_int Used.x")
        .with("my $rc #1/used.ml", "let x = 1")
        .with("my $rc #1/unused.ml", "let x = 2");
    let rebuilds = || {
        let mut make = Command::new("make");
        make.current_dir(project.path("")).env("FRONTDOOR_CACHE", project.cache());
        let ended = Ended::of(make.env("FRONTDOOR", project.command("").get_program()));
        assert_eq!(ended.status, 0, "{ended:?}");
        ended.stdout == "built\n"
    };
    let touch = |name: &str| {
        let file = fs::File::open(project.path("my $rc #1").join(name)).unwrap();
        file.set_modified(SystemTime::now() + Duration::from_secs(60)).unwrap();
    };
    assert!(rebuilds() && !rebuilds());
    touch("unused.ml");
    assert!(!rebuilds());
    touch("used.ml");
    assert!(rebuilds());
    fs::write(project.path("my $rc #1/main.ml"), "").unwrap();
    fs::remove_file(project.path("my $rc #1/used.ml")).unwrap();
    assert!(rebuilds() && !rebuilds());
}

#[test]
fn a_depfile_lists_the_plugin_of_its_program() {
    let project = Project::new();
    project.frontdoor("plugin new calc");
    project
        .frontdoor("build calc/examples/factorial.calc --plugin calc -o a.wasm --depfile")
        .prints("");
    let rule = fs::read_to_string(project.path("a.wasm.d")).unwrap();
    let inputs = "calc/examples/factorial.calc calc/grammar.js calc/plugin.toml calc/rules.scm";
    assert_eq!(rule.lines().next().unwrap(), format!("a.wasm: {inputs}"));
}

#[test]
fn no_output_takes_the_place_of_an_imported_file() {
    let project = Project::of("a.ml", "let () = print_int B.x").with("b.ml", "let x = 1");
    for flags in ["-o b.ml", "-o a.wasm --depfile b.ml"] {
        project.frontdoor(&format!("build a.ml {flags}")).fails(2, "would overwrite");
    }
}

/// The system kills a process whose file passes this limit, in the middle of the write.
#[test]
#[cfg(unix)]
fn a_build_that_is_killed_while_writing_leaves_the_old_output() {
    let project = Project::of("a.ml", "let () = print_float 1.5").with("a.wasm", "old");
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -c 0; ulimit -f 4; exec \"$0\" build a.ml -o a.wasm --no-cache"]);
    let output =
        shell.arg(project.command("").get_program()).current_dir(project.path("")).output();
    assert_eq!(output.unwrap().status.code(), None);
    assert_eq!(fs::read(project.path("a.wasm")).unwrap(), b"old");
}
