//! What users read when their programs are wrong. `INSTA_UPDATE=always` rewrites the snapshots.

use frontdoor_driver::Format;
use frontdoor_sdk::Code;
use serde_json::json;

use crate::library::{check, compiling, each, input, pack, repository};
use crate::project::Project;

/// Compares a program and its diagnostics with the snapshot that is named after its file.
fn snapshot(file: &str, source: impl AsRef<[u8]> + Sync) {
    compiling(|| {
        let batch = pack(vec![input(file, source.as_ref())]);
        let diagnostics = check(&batch).diagnostics();
        let [human, short] = [Format::Human { color: false }, Format::Short]
            .map(|format| batch.sources().render(&diagnostics, format));
        let source = String::from_utf8_lossy(source.as_ref());
        insta::with_settings!({
            snapshot_path => repository("tests/snapshots"),
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, {
            insta::assert_snapshot!(file, format!("{source}\n----- human\n{human}----- short\n{short}"));
        });
    });
}

#[test]
fn independent_errors_are_all_reported_in_source_order() {
    snapshot(
        "independent.toy",
        "let a = 1 + \"one\"\nlet b = missing 2\nlet c = a + b\nlet d = not 3\n",
    );
    snapshot(
        "independent.ml",
        "let a = 1 + \"one\"\nlet b = missing 2\nlet c = a + b\nlet d = List.length [1] 2\n",
    );
}

#[test]
fn a_mismatch_shows_where_the_expectation_came_from() {
    snapshot("branches.ml", "let sign n =\n  if n < 0 then \"minus\"\n  else 1\n");
    snapshot("annotation.toy", "let half n : Float =\n  n / 2\n");
    snapshot("duplicate.toy", "let twice = 1\nlet twice = 2\n");
}

#[test]
fn a_misspelt_name_gets_a_suggestion() {
    snapshot("misspelt.toy", "let colour = 1\ndo print_int (color + lenght [])\n");
    snapshot("misspelt.ml", "type t = Circle | Square\nlet a = Circel\nlet b = List.lenght []\n");
}

#[test]
fn columns_count_characters_after_text_that_is_not_ascii() {
    snapshot("unicode.toy", "let pair = (\"héllo 日本 🦀\", nothing)\n");
}

#[test]
fn coverage_gives_an_example_and_a_useless_arm() {
    snapshot("coverage.ml", "let f = function\n  | [] -> 0\n  | [Some _] -> 1\n  | [] -> 2\n");
}

#[test]
fn a_syntax_error_silences_its_consequences() {
    snapshot("syntax.toy", "let a = b + 1\nlet b = (2 +\nlet c = b\n");
    snapshot("syntax.surface", "(define a\n  (nonsense 1)\n");
}

#[test]
fn a_byte_that_is_not_utf8_is_named_as_the_cause() {
    snapshot("latin1.toy", b"let caf\xE9 = 1\n");
}

#[test]
fn utf16_is_named_as_the_cause() {
    for mark in ["\u{FEFF}", ""] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> =
                format!("{mark}let a = 1").encode_utf16().flat_map(order).collect();
            let reports = Project::of("a.ml", bytes).reports("a.ml");
            assert_eq!(reports.len(), 1);
            assert_eq!(reports[0]["message"], "this file is encoded as UTF-16");
        }
    }
}

#[test]
fn json_offsets_are_the_files_own_despite_a_mark_tabs_and_crlf() {
    let text = "\u{FEFF}let a = 1\r\n\tlet b = (\"é\", nothing)\r\n";
    let project = Project::of("a.toy", "let fine = 1").with("b.toy", text);
    let [report] = &project.reports("a.toy b.toy")[..] else { panic!("not one report") };
    let start = text.find("nothing").unwrap();
    let expected = json!({
        "severity": "error", "kind": "scope", "code": "S0001", "file": "b.toy", "line": 2, "column": 16,
        "end_line": 2, "end_column": 23, "start_byte": start, "end_byte": start + 7,
    });
    expected
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(key, value)| assert_eq!(&report[key], value, "{key}"));
    assert!(report["labels"].is_array() && report["notes"].is_array());
}

#[test]
fn a_long_line_is_quoted_only_around_the_error() {
    let ones = "1, ".repeat(1000);
    let ended =
        Project::of("a.toy", format!("let a = [{ones}nothing, {ones}1]")).frontdoor("check a.toy");
    ended.fails(1, "a.toy:1:3010");
    let (near, marks) = ("1, ".repeat(13), " ".repeat(43) + "^^^^^^^");
    ended.fails(1, &format!("1 │ ... {near}nothing, {}1,...\n  │ {marks}", &near[3..]));
}

#[test]
fn written_spans_cannot_point_into_another_file() {
    let project =
        Project::of("a.surface", "(define a nothing@30..35)").with("b.toy", "#".repeat(99));
    let reports = project.reports("a.surface b.toy");
    assert_eq!((reports.len(), &reports[0]["file"]), (1, &json!("a.surface")), "{reports:?}");
}

#[test]
fn an_error_form_in_a_file_is_refused_rather_than_run() {
    for text in ["(run (error))", "(run (match 1 ((error) 2)))", "(run (the (error) 1))"] {
        Project::of("a.surface", text).frontdoor("run a.surface").fails(1, "stands for an error");
    }
}

#[test]
fn the_example_on_each_page_gives_its_code() {
    let codes: Vec<_> = Code::ALL.iter().map(|code| (code.id.to_owned(), code)).collect();
    each(&codes, |code| {
        let page = Project::new().frontdoor(&format!("explain {}", code.id));
        page.prints(code.page());
        let (mut project, mut entry) = (Project::new(), None);
        for block in page.stdout.split("```").skip(1).step_by(2) {
            let (language, text) = block.split_once('\n').unwrap();
            // Where an example has several files, each starts with its name.
            let named = text.lines().next().and_then(|line| line.strip_prefix("# "));
            let file = named.filter(|name| name.ends_with(language)).unwrap_or("example");
            entry.get_or_insert(format!("--lang {language} {file}"));
            project = project.with(file, text);
        }
        let entry = entry.expect("an example");
        if code.kind == frontdoor_sdk::Kind::Evaluation {
            return project.frontdoor(&format!("literate {entry}")).fails(1, code.id);
        }
        let reports = project.reports(&entry);
        assert!(
            !reports.is_empty() && reports.iter().all(|it| it["code"] == code.id),
            "{reports:?}"
        );
    });
}
