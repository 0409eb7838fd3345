//! Files as people really save them.

use std::fs;

use crate::library::{each, repository};
use crate::project::{Ended, Project};

/// Each prints `STDOUT`, and has `@` in a comment and blocks that are indented by eight spaces.
const PROGRAMS: [(&str, &str); 6] = [
    ("ml", "(* @ *)\nlet () =\n        print_string \"é\n\";\n        print_string {|b\n|}\n"),
    (
        "hs",
        "-- @\nmain = do\n        putStrLn \"é\" {- @ -}\n        putStrLn \"\\\n        \\b\"\n",
    ),
    ("lhs", "@\n\n> main = do\n>   putStrLn \"é\"\n>   putStrLn \"b\"\n"),
    ("rs", "// @\nfn main() { /* @ */\n        print!(\"é\n{}\", r\"b\n\");\n}\n"),
    ("toy", "# @\ndo\n        print \"é\\nb\"\n"),
    ("surface", "; @\n(import runtime.text)\n(run\n        (runtime.text:print \"é\nb\n\"))\n"),
];
const STDOUT: &str = "é\nb\n";

fn latin1_comments(text: &str) -> Vec<u8> {
    text.bytes().map(|byte| if byte == b'@' { 0xE9 } else { byte }).collect()
}

fn windows(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).into()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn every_language_reads_each_form_as_the_clean_file() {
    each(&PROGRAMS.map(|it| (it.0.to_owned(), it)), |(extension, text)| {
        let forms = [
            text.to_string().into(),
            windows(text),
            latin1_comments(text),
            text.replacen("        ", "\t", 1).into(),
            text.trim_end().into(),
            format!("#!/usr/bin/env -S frontdoor run\n{text}").into(),
        ];
        let (name, mut project) = (format!("mes données/été 1.{extension}"), Project::new());
        for form in forms {
            project = project.with(&name, form);
            Ended::of(project.command("run --engine interp").arg(&name)).prints(STDOUT);
        }
    });
}

#[test]
fn a_form_that_cannot_be_read_is_named() {
    for (extension, text) in PROGRAMS {
        let name = format!("a.{extension}");
        let check = |bytes: Vec<u8>| Project::of(&name, bytes).frontdoor(&format!("check {name}"));
        check(utf16(text)).fails(1, "encoded as UTF-16");
        check(text.replace('\n', "\r").into()).fails(1, "end in CR alone");
    }
    let project = Project::of("a.rs", latin1_comments("// @\nfn main() { \"@\"; }"))
        .with("a.surface", latin1_comments("; @\n(run \"@\")"))
        .with("parts.rs", "mod wide;\nfn main() {}")
        .with("wide.rs", utf16("fn f() {}"))
        .with("a.ml", "let x\u{a0}= 1");
    project.frontdoor("check a.rs").fails(1, "a.rs:2:14");
    project.frontdoor("check a.surface").fails(1, "a.surface:2:7");
    project.frontdoor("check parts.rs").fails(1, "encoded as UTF-16");
    project.frontdoor("check a.ml").fails(1, "U+00A0");
}

#[test]
fn a_plugins_files_may_be_saved_in_the_same_ways() {
    let comments =
        [("plugin.toml", "#"), ("rules.scm", ";"), ("grammar.js", "//"), ("prelude.lull", "--")];
    let mut project = Project::of("a.lull", "#!/usr/bin/env frontdoor\n");
    for (file, comment) in comments {
        let text = fs::read_to_string(repository("plugins/lull").join(file)).unwrap();
        let saved = [
            "\u{feff}".as_bytes(),
            &latin1_comments(&format!("{comment} @\r\n")),
            &windows(&text)[3..],
        ];
        project = project.with(&format!("lull/{file}"), saved.concat());
    }
    project.frontdoor("check a.lull --plugin lull").prints("");
    for (file, _) in comments.map(|(file, comment)| (format!("lull/{file}"), comment)) {
        let before = fs::read(project.path(&file)).unwrap();
        project = project.with(&file, utf16("text"));
        project.frontdoor("check a.lull --plugin lull").fails(2, "encoded as UTF-16");
        project = project.with(&file, before);
    }
}
