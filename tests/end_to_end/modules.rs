//! Programs of several files, and batches of several programs.

use crate::project::Project;

/// Each diagnostic as `file:line code`.
fn summary(project: &Project, paths: &str) -> Vec<String> {
    let reports = project.reports(paths);
    let lines = reports.iter().map(|it| format!("{}:{} {}", it["file"], it["line"], it["code"]));
    lines.map(|line| line.replace(['"'], "").replace('\\', "/")).collect()
}

#[test]
fn imports_are_found_beside_the_entry_and_initialised_once() {
    Project::of("app/main.ml", "let () = print_int (Left.n + Right.n)")
        .with("app/left.ml", "let n = Base.n + 1")
        .with("app/right.ml", "let n = Base.n + 2")
        .with("app/base.ml", "let () = print_string \"base \"\nlet n = 10")
        .frontdoor("run app/main.ml")
        .prints("base 23");
}

#[test]
fn a_cycle_is_one_error_that_shows_every_step() {
    let project = Project::of("a.toy", "import b\nlet x = y")
        .with("b.toy", "import c\nlet y = z")
        .with("c.toy", "\nimport a\nlet z = x");
    assert_eq!(summary(&project, "a.toy"), ["c.toy:2 S0005"]);
    let ended = project.frontdoor("run a.toy");
    ["a -> b -> c -> a", "a.toy:1", "b.toy:1"].iter().for_each(|part| ended.fails(1, part));
}

#[test]
fn a_missing_module_is_reported_where_it_is_imported() {
    let project = Project::of("a.toy", "\nimport gone").with("b.surface", "\n\n(import gone)");
    assert_eq!(summary(&project, "a.toy b.surface"), ["a.toy:2 S0001", "b.surface:3 S0001"]);
}

#[test]
fn a_broken_import_does_not_blame_its_users() {
    let project =
        Project::of("a.surface", "(import b)\n(define y b:x)").with("b.surface", "(define x");
    assert_eq!(summary(&project, "a.surface"), ["b.surface:1 P0001"]);
}

#[test]
fn an_interface_with_an_error_is_reported_though_nothing_imports_it() {
    let project =
        Project::of("a.ml", "let x = 1").with("a.mli", "val x : int\nclass c : object end");
    assert_eq!(summary(&project, "a.ml"), ["a.mli:2 U0001"]);
}

#[test]
fn a_file_named_twice_speaks_once() {
    assert_eq!(summary(&Project::of("a.toy", "do nothing"), "a.toy ./a.toy ."), ["a.toy:1 S0001"]);
}

#[test]
fn a_folder_is_one_batch_in_which_a_shared_error_is_reported_once() {
    let project = Project::of("src/a.ml", "let a = Shared.n")
        .with("src/shared.ml", "let n = 1\nlet bad = 1 + true")
        .with("src/sub/z.toy", "let z = nothing")
        .with("src/notes.txt", "not a program")
        .with("src/.hidden/x.ml", "not a program");
    assert_eq!(summary(&project, "src"), ["src/shared.ml:2 T0001", "src/sub/z.toy:1 S0001"]);
    assert_eq!(summary(&project, "src --lang toy"), ["src/sub/z.toy:1 S0001"]);
}

#[test]
fn programs_in_a_batch_keep_their_own_modules_of_one_name() {
    let project = Project::of("one/main.ml", "let n = Util.x + 1")
        .with("one/util.ml", "let x = 1")
        .with("two/main.ml", "let s = Util.x ^ \"\"")
        .with("two/util.ml", "let x = \"\"");
    project.frontdoor("check one/main.ml two/main.ml").prints("");
}

#[test]
fn a_batch_checks_its_library_once() {
    let names: Vec<_> = (0..100).map(|n| format!("p{n}.ml")).collect();
    let project =
        names.iter().fold(Project::new(), |it, name| it.with(name, "let n = List.length []"));
    let nodes = |paths| {
        let words = format!("check {paths} --no-cache --timings --message-format json");
        let ended = project.frontdoor(&words);
        serde_json::from_str::<serde_json::Value>(&ended.stderr).unwrap()["nodes_cpu"]
            .as_u64()
            .unwrap()
    };
    let (one, all) = (nodes("p0.ml"), nodes("."));
    assert!(one < all && all < 2 * one, "{one} nodes for one program, and {all} for all");
}
