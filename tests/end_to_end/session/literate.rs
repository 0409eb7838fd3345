//! The command `literate`.

use std::fs;

use super::plugin;
use crate::library::repository;
use crate::project::{Ended, Project};

fn read(project: &Project, file: &str) -> String {
    fs::read_to_string(project.path(file)).unwrap()
}

fn pictures(project: &Project) -> Vec<String> {
    let entries = fs::read_dir(project.path("a-img")).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort_by_key(|name| name.rsplit('.').next().map(str::to_owned));
    names
}

#[test]
fn the_examples_in_the_manual_are_fresh() {
    let project = Project::new();
    let files = fs::read_dir(repository("docs/examples")).unwrap().map(|it| it.unwrap().path());
    let is_source =
        |it: &std::path::PathBuf| it.extension().is_some_and(|it| it != "md" && it != "in");
    let sources = Vec::from_iter(files.filter(is_source));
    assert!(sources.len() > frontdoor_cli::built_in().len());
    for source in sources {
        Ended::of(project.command(&format!("literate --check {}", plugin("imp"))).arg(source))
            .prints("");
    }
}

#[test]
fn comments_in_the_first_column_become_prose_and_directives() {
    let file = "(* # Title\n\n   Some *prose*. *)\n\nlet a = 1 (* stays *)\n  (* stays too *)\n(* and this *) let b = \"\n(* > 0 *)\"\n\
                (* > let c = a + 1 *)\n(** More. *)\n(* > :brief :type c *)\n(* > :covert print_string \"x\";\n     c *)\n";
    let expected = "# Title\n\nSome *prose*.\n\n\
                    ```ocaml\nlet a = 1 (* stays *)\n  (* stays too *)\n(* and this *) let b = \"\n(* > 0 *)\"\n```\n\n\
                    ```\n> let c = a + 1\nval c : int = 2\n```\n\nMore.\n\n```\n> c\nint\n```\n\n```\nx\n2\n```\n";
    Project::of("a.ml", file).frontdoor("literate a.ml -o -").prints(expected);
    let windows = format!("\u{feff}{}", file.replace('\n', "\r\n"));
    Project::of("a.ml", windows).frontdoor("literate a.ml -o -").prints(expected);
}

#[test]
fn backticks_and_html_stay_text() {
    let file = "let s = \"````\\n<b>\"\n# > print s\n# > :plot2d (\"<script>&\", [1, 2])\n";
    let project = Project::of("a.toy", file);
    project.frontdoor("literate a.toy").prints("");
    let start = "`````toy\nlet s = \"````\\n<b>\"\n`````\n\n`````\n> print s\n````\n<b>\n`````\n";
    assert!(read(&project, "a.md").starts_with(start), "{}", read(&project, "a.md"));
    let plot = read(&project, &format!("a-img/{}", pictures(&project)[0]));
    assert!(plot.contains("&lt;script&gt;&amp;") && !plot.contains("<script"));
}

#[test]
fn a_failing_directive_shows_its_line_and_the_rest_go_on() {
    let file = "let a = 1\n# > a + true\n# > a / 0\n# > :img a\n# > :imag a\n# > :img [[1], []]\n# > a + 41\n";
    let project = Project::of("folder/a.toy", file);
    project.frontdoor("literate folder/a.toy --stop-on-error").fails(1, "folder/a.toy:2:9");
    assert!(!project.path("folder/a.md").exists());

    project.frontdoor("literate folder/a.toy").fails(1, "folder/a.toy:6:10");
    let markdown = read(&project, "folder/a.md");
    let parts = [
        "error[T0001]",
        "┌─ a.toy:2:9",
        "error[R0001]: a.toy:3:5: fault: division by zero",
        "`:img` needs rows of grey floats or ARGB integers, but this has the type Int",
        "did you mean `:img`?",
        "row 1 has 0 pixels, but row 0 has 1",
        "> a + 41\n42\n",
    ];
    assert!(parts.iter().all(|part| markdown.contains(part)), "{markdown}");
}

#[test]
fn a_file_with_errors_leaves_the_old_document_alone() {
    let project = Project::of("a.toy", "let a = b\n# > 1\n").with("a.md", "old");
    project.frontdoor("literate a.toy").fails(1, "unknown variable `b`");
    assert_eq!(read(&project, "a.md"), "old");
    project.frontdoor("literate a.toy -o a.toy").fails(2, "overwrite the input");
}

#[test]
fn check_finds_a_stale_document_or_picture() {
    let project = Project::of("a.toy", "# > :img [[0.5]]\n").with("a-img/mine.txt", "");
    project.frontdoor("literate a.toy --check").fails(1, "a.md is out of date");
    project.frontdoor("literate a.toy").prints("");
    project.frontdoor("literate a.toy --check").prints("");
    let old = pictures(&project).remove(0);
    fs::write(project.path(&format!("a-img/{old}")), "spoilt").unwrap();
    project.frontdoor("literate a.toy --check").fails(1, &format!("{old} is out of date"));

    let project = project.with("a.toy", "# > :img [[0.25]]\n");
    project.frontdoor("literate a.toy").prints("");
    let names = pictures(&project);
    assert!(names.len() == 2 && names[0] != old && names[1] == "mine.txt", "{names:?}");
}

#[test]
fn pictures_hold_the_values_that_they_were_made_of() {
    let file = "# > :img [[0x80102030, 0xff000000], [0, 0xffffffff]]\n\
                # > :audio rate=8000 [[0.5, -1.0], [0.0, 0.25]]\n\
                # > :video fps=10 [[[0.0]], [[1.0]]]\n";
    let project = Project::of("a.toy", file);
    project.frontdoor("literate a.toy").prints("");
    let [gif, png, wav] = &pictures(&project)[..] else { panic!() };
    let load = |call: &str| project.frontdoor(&format!("eval --lang toy {call}"));
    load(&format!("load_image\"a-img/{png}\""))
        .prints("[[2148540464, 4278190080], [0, 4294967295]]\n");
    load(&format!("load_audio\"a-img/{wav}\"")).prints("[[0.5, -1.0], [0.0, 0.25]]\n");
    let gif = fs::read(project.path(&format!("a-img/{gif}"))).unwrap();
    // A control block starts each frame, and has its delay in hundredths of a second.
    let delays = gif.windows(6).filter(|it| it.starts_with(&[0x21, 0xf9, 4])).map(|it| it[4]);
    assert!(gif.starts_with(b"GIF89a") && delays.eq([10, 10]));
}
