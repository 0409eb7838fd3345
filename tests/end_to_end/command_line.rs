//! The commands, their flags, and how they end.

use std::fs;

use crate::project::{Ended, Project};

fn hello() -> Project {
    Project::of("hello.toy", "let double n = n * 2\ndo print_int (double 21)\n")
}

#[test]
fn flags_go_before_or_after_the_file() {
    for words in [
        "run hello.toy",
        "run --engine interp hello.toy",
        "run hello.toy --backend cpu --collect-always",
        "--backend cpu run hello.toy",
    ] {
        hello().frontdoor(words).prints("42\n");
    }
}

#[test]
fn a_program_owns_its_arguments_input_and_status() {
    let source = "let () = print_string (Sys.argv.(1) ^ Sys.argv.(2) ^ read_line ()); exit 7";
    for engine in ["wasm", "interp"] {
        let words = format!("run a.ml --engine {engine} -- --timings é");
        let ended = Project::of("a.ml", source).piping("!\n", &words);
        assert_eq!((ended.status, &*ended.stdout, &*ended.stderr), (7, "--timingsé!", ""));
    }
}

#[test]
fn a_dash_reads_the_source_from_standard_input() {
    Project::new().piping("do print \"hi\"", "run - --lang toy").prints("hi\n");
    Project::new().piping("let a = b", "check --lang ocaml -").fails(1, "<stdin>:1:9");
    Project::new().piping("", "run -").fails(2, "--lang");
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let project = Project::of("a.toy", "\u{FEFF}# Hello.\r\ndo print\r\n  \"hi\"\r\n")
        .with("b.ml", "\u{FEFF}(* Hello. *)\r\nlet () =\r\n  print_endline \"hi\"\r\n");
    project.frontdoor("run a.toy").prints("hi\n");
    project.frontdoor("run b.ml").prints("hi\n");
}

#[test]
fn an_empty_file_is_a_program() {
    for file in ["a.toy", "a.ml", "a.surface"] {
        Project::of(file, "").frontdoor(&format!("run {file}")).prints("");
    }
}

#[test]
fn warnings_go_to_standard_error_and_the_program_runs() {
    let project = Project::of("a.ml", "let f (Some x) = x\nlet () = print_int (f (Some 1))");
    let ended = project.frontdoor("run a.ml --message-format short");
    assert_eq!((ended.status, &*ended.stdout, ended.stderr.lines().count()), (0, "1", 1));
    assert!(ended.stderr.starts_with("a.ml:1:") && ended.stderr.contains(": warning[C0001]: "));
}

#[test]
fn every_stage_can_be_dumped() {
    let stages = [
        ("tree", "definition"),
        ("surface", "(define (double n)"),
        ("packed", "double"),
        ("core", "double"),
        ("types", "double : Int -> Int\n"),
        ("ir", "42"),
        ("wat", "(export \"_start\""),
    ];
    for (stage, expected) in stages {
        let ended = hello().frontdoor(&format!("dump hello.toy --stage {stage}"));
        assert!(ended.status == 0 && ended.stdout.contains(expected), "{stage}: {ended:?}");
    }
}

#[test]
fn a_dump_of_surface_runs_with_its_languages_library() {
    let project = Project::of("a.ml", "let () = print_int (List.length [1; 2])");
    let dump = project.frontdoor("dump a.ml --stage surface").stdout;
    project.with("b.surface", dump).frontdoor("run b.surface").prints("2");
}

#[test]
fn types_are_dumped_despite_an_error() {
    let ended = Project::of("a.ml", "let bad = 1 + true\nlet id x = x")
        .frontdoor("dump a.ml --stage types");
    ended.fails(1, "T0001");
    assert!(ended.stdout.contains("id : 'a -> 'a"), "{ended:?}");
}

#[test]
fn a_build_is_repeatable_and_a_failed_one_keeps_the_old_output() {
    let project = hello().with("bad.toy", "do nothing");
    project.frontdoor("build hello.toy -o a.wasm").prints("");
    project.frontdoor("build hello.toy -o b.wasm").prints("");
    project.frontdoor("build bad.toy -o a.wasm").fails(1, "S0001");
    project.frontdoor("build hello.toy -o c.wasm --collect-always").prints("");
    let [a, b, c] =
        ["a.wasm", "b.wasm", "c.wasm"].map(|name| fs::read(project.path(name)).unwrap());
    assert!(a.starts_with(b"\0asm") && a == b && a != c);
    assert_eq!(fs::read_dir(project.path("")).unwrap().count(), 5);
}

#[test]
fn colour_is_given_only_to_those_who_ask_or_have_a_terminal() {
    let project = Project::of("a.toy", "do nothing");
    let is_coloured =
        |when| project.frontdoor(&format!("check a.toy --color {when}")).stderr.contains('\x1b');
    assert_eq!(["always", "never", "auto"].map(is_coloured), [true, false, false]);
}

#[test]
fn timings_are_the_last_line_and_say_which_side_checked() {
    let project = Project::of("a.ml", "let () = prerr_string \"unfinished line\"");
    let timings = |backend| {
        let ended = project
            .frontdoor(&format!("run a.ml --timings --message-format json --backend {backend}"));
        assert_eq!(ended.stderr.lines().count(), 2, "{ended:?}");
        serde_json::from_str::<serde_json::Value>(ended.stderr.lines().last().unwrap()).unwrap()
    };
    let (auto, gpu) = (timings("auto"), timings("gpu"));
    assert!(
        auto["adapter"].is_null() && auto["nodes_gpu"] == 0 && auto["nodes_cpu"] != 0,
        "{auto}"
    );
    assert!(auto["phases_ms"]["check"].is_f64() && auto["par_gpu"] == 0 && auto["par_cpu"] == 0);
    assert!(gpu["nodes_gpu"].as_u64() > gpu["nodes_cpu"].as_u64(), "{gpu}");
    assert!(!gpu["pipelines_ms"].as_object().unwrap().is_empty());
    let devices = project.frontdoor("devices");
    assert!(devices.stdout.starts_with(gpu["adapter"].as_str().unwrap()), "{devices:?}");
}

#[test]
fn bad_usage_is_status_two() {
    let project = hello().with("notes.txt", "").with("docs/notes.txt", "");
    for (words, message) in [
        ("run gone.toy", "cannot read gone.toy"),
        ("check hello.toy gone.toy", "cannot read gone.toy"),
        ("build gone.toy -o a.wasm", "cannot read gone.toy"),
        ("dump gone.toy --stage tree", "cannot read gone.toy"),
        ("run docs", "cannot read docs"),
        ("check docs", "no source files under docs"),
        ("run notes.txt", "cannot tell the language of notes.txt"),
        ("run hello.toy --lang cobol", "there is no language `cobol`"),
        ("build hello.toy -o gone/a.wasm", "cannot write gone/a.wasm"),
        ("build hello.toy -o ./hello.toy", "overwrite the input"),
        ("run hello.toy --engine interp --collect-always", "only to Wasm"),
        ("explain X9999", "there is no code `X9999`"),
        ("fly", "Usage"),
    ] {
        project.frontdoor(words).fails(2, message);
    }
}

#[test]
fn a_syntax_error_is_status_one_and_nothing_runs() {
    let project = Project::of("a.toy", "do print \"early\"\nlet = 1");
    for words in ["run a.toy", "check a.toy", "build a.toy -o a.wasm", "dump a.toy --stage wat"] {
        let ended = project.frontdoor(words);
        ended.fails(1, "error[P0001]");
        assert_eq!(ended.stdout, "");
    }
}

#[test]
fn without_an_adapter_only_the_gpu_backend_fails() {
    let project = hello();
    // wgpu's own switch, set to a backend that is not built in.
    let bare = |words| Ended::of(project.command(words).env("WGPU_BACKEND", "noop"));
    bare("run hello.toy --backend gpu").fails(2, "no GPU adapter");
    bare("run hello.toy").prints("42\n");
    let devices = bare("devices");
    assert_eq!((devices.status, &*devices.stdout), (0, ""));
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let project = hello()
        .with("bad.toy", "do nothing")
        .with("yes.toy", "let go n = print \"y\"; go n\ndo go 0");
    for (words, status) in [
        ("run yes.toy", 141),
        ("run yes.toy --engine interp", 141),
        ("check bad.toy --message-format json", 1),
        ("build hello.toy -o -", 0),
        ("dump hello.toy --stage wat", 0),
        ("explain T0001", 0),
        ("devices", 0),
        ("--help", 0),
    ] {
        let (_, writer) = std::io::pipe().unwrap();
        let ended = Ended::of(project.command(words).stdout(writer));
        assert_eq!((ended.status, &*ended.stderr), (status, ""), "{words}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    for words in ["run hello.toy", "dump hello.toy --stage core"] {
        let full = fs::File::create("/dev/full").unwrap();
        Ended::of(hello().command(words).stdout(full)).fails(2, "cannot write the output");
    }
}

#[test]
fn the_help_the_completions_and_the_manual_have_every_flag() {
    let project = Project::new();
    let manual = std::fs::read_to_string(crate::library::repository("docs/cli.md")).unwrap();
    let scripts =
        ["bash", "zsh", "fish"].map(|it| project.frontdoor(&format!("completions {it}")).stdout);
    let mut commands = vec![String::new()];
    while let Some(command) = commands.pop() {
        let help = project.frontdoor(&format!("{command} -h")).stdout;
        let inner = help
            .lines()
            .skip_while(|it| *it != "Commands:")
            .skip(1)
            .take_while(|it| !it.is_empty());
        let inner = inner.filter_map(|it| it.split_whitespace().next()).filter(|it| *it != "help");
        commands.extend(inner.map(|name| format!("{command} {name}")));
        for line in
            help.lines().filter(|line| line.starts_with("  ") && line.trim_start().starts_with('-'))
        {
            let flag = line.split_once("--").unwrap().1.split([' ', '[']).next().unwrap();
            let is_common = ["help", "version", "output"].contains(&flag);
            assert!(is_common || manual.contains(&format!("`--{flag}")), "{command} --{flag}");
            assert!(scripts.iter().all(|it| it.contains(flag)), "{command} --{flag}");
        }
    }
}

#[test]
fn a_file_needs_a_main_to_run_but_not_to_be_checked() {
    let project = Project::of("a.rs", "pub fn one() -> u8 { 1 }").with("a.hs", "one = 1");
    project.frontdoor("check a.rs a.hs").prints("");
    for file in ["a.rs", "a.hs"] {
        project.frontdoor(&format!("run {file}")).fails(1, "`main`");
    }
}
