//! The language server and `check --watch`.

mod client;
mod languages;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::json;

use crate::library::repository;
use crate::project::{Ended, Project};
use client::Editor;

const NONE: [&str; 0] = [];

fn neovim(file: &str, text: &str, mistake: &str) -> String {
    let project = Project::of(file, text).with("show.lua", include_str!("neovim.lua"));
    let server = project.command("lsp");
    let mut neovim = Command::new("nvim");
    neovim.args(["--headless", "--clean", "-n", file, "-c", "luafile show.lua"]);
    neovim.current_dir(project.path("")).stdin(Stdio::null());
    neovim.envs(server.get_envs().filter_map(|(name, value)| Some((name, value?))));
    neovim.env("XDG_CACHE_HOME", project.cache()).env("XDG_STATE_HOME", project.cache());
    neovim.env("SERVER", server.get_program()).env("MISTAKE", mistake);
    let ended = Ended::of(neovim.env("PLUGIN", repository("plugins/imp").canonicalize().unwrap()));
    assert_eq!(ended.status, 0, "{ended:#?}");
    ended.stdout
}

#[test]
fn neovim_shows_a_diagnostic_and_a_hover_for_ocaml() {
    let shown = neovim("a.ml", "let twice n = 2 * n\n", "let _ = (\"é🦀\", twice true)");
    assert_eq!(shown, "T0001 at true\nval twice : int -> int\n");
}

#[test]
fn neovim_shows_a_diagnostic_and_a_hover_for_a_rule_plugin() {
    let text = "fn twice(n: int) -> int { return 2 * n; }\n";
    let shown = neovim("a.imp", text, "fn main() { print(\"é🦀\"); twice(true); }");
    assert_eq!(shown, "T0001 at true\ntwice : fn(int) -> int\n");
}

#[test]
fn an_unsaved_edit_reaches_the_files_that_import_it() {
    let main = "let () = print_int (Util.size 1)\n";
    let project = Project::of("util.ml", "let size n = n + 1\n").with("other.ml", main);
    let editor = &mut Editor::new(project);
    editor.show("main.ml", main);
    assert_eq!(editor.diagnostics("main.ml"), NONE);
    assert_eq!(editor.places("definition", "main.ml", "Util.s^ize"), ["util.ml:0:4"]);
    assert_eq!(editor.names("completion", "main.ml", "Util.^size"), ["size"]);

    editor.show("util.ml", "\nlet size = String.length\n");
    assert_eq!(editor.diagnostics("main.ml"), ["0:30 T0001"]);
    let references = editor.places("references", "util.ml", "si^ze");
    assert_eq!(references, ["main.ml:0:25", "other.ml:0:25", "util.ml:1:4"]);
    assert!(editor.places("definition", "util.ml", "len^gth")[0].starts_with("string.ml:"));

    editor.notify(
        "textDocument/didClose",
        json!({ "textDocument": { "uri": editor.uri("util.ml") } }),
    );
    assert_eq!(editor.diagnostics("main.ml"), NONE);
}

#[test]
fn a_part_of_a_program_is_checked_from_its_entry() {
    let main = "mod shapes;\nstruct Side(i32);\nfn main() { shapes::area(Side(1)); }\n";
    let editor = &mut Editor::new(Project::of("main.rs", main));
    editor.show("shapes.rs", "pub(crate) fn area(side: crate::Side) -> bool { side.0 }\n");
    assert_eq!(editor.diagnostics("shapes.rs"), ["0:48 T0001"]);
    assert_eq!(editor.places("definition", "shapes.rs", "Si^de"), ["main.rs:1:7"]);
    assert_eq!(
        editor.places("references", "shapes.rs", "ar^ea"),
        ["main.rs:2:20", "shapes.rs:0:14"]
    );
}

#[test]
fn aliases_keep_their_names_and_fields_lead_to_their_declarations() {
    let editor = &mut Editor::new(Project::new());
    let text = "type size = int\ntype box = { side : size }\nlet make (n : size) = { side = n }\n\
                let area b = b.side * b.side\n";
    editor.show("a.ml", text);
    assert_eq!(editor.hover("a.ml", "ma^ke"), "val make : size -> box");
    assert_eq!(editor.hover("a.ml", "n : si^ze"), "type size = int");
    let references = editor.places("references", "a.ml", "b.si^de");
    assert_eq!(references, ["a.ml:1:13", "a.ml:2:24", "a.ml:3:15", "a.ml:3:24"]);
}

#[test]
fn each_equation_has_its_own_variables() {
    let editor = &mut Editor::new(Project::new());
    editor.show("A.hs", "f 0 n = n\nf k n = k + n\n");
    assert_eq!(editor.places("definition", "A.hs", "^k +"), ["A.hs:1:2"]);
    assert_eq!(editor.places("references", "A.hs", "+ ^n"), ["A.hs:1:4", "A.hs:1:12"]);
}

#[test]
fn columns_count_utf16_units_in_both_directions() {
    let editor = &mut Editor::new(Project::new());
    editor.show("a.ml", "\u{feff}let s = \"🦀é\" let n = 1\r\nlet t = (\"🦀\", n + s)\r\n");
    assert_eq!(editor.diagnostics("a.ml"), ["1:19 T0001"]);
    assert_eq!(editor.places("definition", "a.ml", "^n + s"), ["a.ml:0:19"]);
    let range =
        json!({ "start": { "line": 1, "character": 19 }, "end": { "line": 1, "character": 20 } });
    let document = json!({ "uri": editor.uri("a.ml"), "version": 9 });
    let change =
        json!({ "textDocument": document, "contentChanges": [{ "range": range, "text": "n" }] });
    editor.notify("textDocument/didChange", change);
    assert_eq!(editor.diagnostics("a.ml"), NONE);
}

#[test]
fn malformed_messages_are_refused_and_the_server_goes_on() {
    let editor = &mut Editor::new(Project::new());
    editor.show("a.toy", "let one = 1\n");
    let bodies = [
        ("{not json", -32700),
        ("", -32700),
        (&"[".repeat(100_000), -32700),
        ("[1, 2]", -32600),
        (r#"{"id": 2}"#, -32600),
        (r#"{"id": 1.5, "method": "shutdown"}"#, -32600),
        (r#"{"id": 2, "method": "nonsense"}"#, -32601),
        (r#"{"id": 2, "method": "initialize"}"#, -32600),
        (r#"{"id": 2, "method": "textDocument/hover", "params": {"position": -1}}"#, -32602),
    ];
    for (body, code) in bodies {
        editor.send(body);
        assert_eq!(editor.receive(|it| it.get("error").is_some())["error"]["code"], code);
    }
    editor.write(b"no header\r\n\r\nContent-Length: many\r\n\r\n\xff{}");
    editor.notify("textDocument/didChange", json!(7));
    for file in ["a.toy", "never-opened.toy"] {
        let position = json!({ "line": 99, "character": u32::MAX });
        let params = json!({ "textDocument": { "uri": editor.uri(file) }, "position": position });
        assert_eq!(editor.request("textDocument/hover", params).get("result"), Some(&json!(null)));
    }
    assert_eq!(editor.hover("a.toy", "o^ne"), "one : Int");

    editor.request("shutdown", json!(null));
    editor.notify("exit", json!(null));
    assert!(editor.server.wait().unwrap().success());
}

#[test]
#[cfg(target_os = "linux")]
fn a_thousand_edits_leave_memory_flat() {
    let editor = &mut Editor::new(Project::new());
    let mut resident_kb = |edits: std::ops::Range<u32>| {
        for edit in edits {
            let last = ["1", "(1 +", "unknown"][edit as usize % 3];
            editor.show("a.toy", &format!("let first = {edit}\nlet name{edit} = {last}\n"));
            editor.diagnostics("a.toy");
            editor.hover("a.toy", "fi^rst");
        }
        let status = fs::read_to_string(format!("/proc/{}/status", editor.server.id())).unwrap();
        let line = status.lines().find(|it| it.starts_with("RssAnon:")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<u32>().unwrap()
    };
    let (early, late) = (resident_kb(0..200), resident_kb(200..1000));
    assert!(late < early + 8_000, "from {early} kB to {late} kB");
}

#[test]
fn watching_checks_again_when_an_import_appears_or_changes() {
    let project = Project::of("main.toy", "import util\ndo print_int size\n");
    let mut command = project.command("check --watch --message-format short main.toy");
    let mut watcher = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(watcher.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut round = || String::from_iter(lines.by_ref().take_while(|it| !it.ends_with("changes")));
    let mut rounds = vec![round()];
    for text in ["let size = 1\n", "let size = \"big\"\n"] {
        fs::write(project.path("saving"), text).unwrap();
        fs::rename(project.path("saving"), project.path("util.toy")).unwrap();
        rounds.push(round());
    }
    watcher.kill().unwrap();
    watcher.wait().unwrap();
    assert!(rounds[0].contains("unknown module `util`"), "{rounds:?}");
    assert_eq!(rounds[1], "");
    assert!(rounds[2].starts_with("main.toy:2:14: error[T0001]"), "{rounds:?}");
    project.frontdoor("check --watch missing.toy").fails(2, "cannot read missing.toy");
}

#[test]
fn a_shell_is_given_the_commands_to_complete() {
    let ended = Project::new().frontdoor("completions bash");
    assert!(ended.status == 0 && ended.stdout.contains("--watch"), "{ended:?}");
}
