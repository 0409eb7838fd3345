//! An editor, as far as the server can tell.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::library::repository;
use crate::project::Project;

pub(super) struct Editor {
    pub(super) project: Project,
    pub(super) server: Child,
    output: BufReader<ChildStdout>,
    /// The open files, with their texts.
    texts: Vec<(String, String)>,
    version: i32,
}

impl Editor {
    pub(super) fn new(project: Project) -> Self {
        Self::with(project, None)
    }

    pub(super) fn with(project: Project, plugin: Option<&str>) -> Self {
        let mut command = project.command("lsp");
        if let Some(plugin) = plugin {
            command.arg("--plugin").arg(repository(plugin));
        }
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self { project, server, output, texts: Vec::new(), version: 0 };
        let answer = editor.request("initialize", json!({ "capabilities": {} }));
        assert_eq!(answer["result"]["capabilities"]["hoverProvider"], true);
        editor
    }

    pub(super) fn write(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub(super) fn send(&mut self, body: &str) {
        self.write(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    /// The next message that passes a test.
    pub(super) fn receive(&mut self, is_it: impl Fn(&Value) -> bool) -> Value {
        loop {
            let mut header = String::new();
            (0..2).for_each(|_| drop(self.output.read_line(&mut header)));
            let length = header.trim().strip_prefix("Content-Length: ").expect("the server ended");
            let mut body = vec![0; length.parse().unwrap()];
            self.output.read_exact(&mut body).unwrap();
            let message: Value = serde_json::from_slice(&body).unwrap();
            assert!(!message.to_string().contains("internal compiler error"), "{message}");
            if is_it(&message) {
                return message;
            }
        }
    }

    pub(super) fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    pub(super) fn request(&mut self, method: &str, params: Value) -> Value {
        let request = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
        self.send(&request.to_string());
        self.receive(|it| it["id"] == 1)
    }

    pub(super) fn uri(&self, name: &str) -> String {
        format!("file://{}", self.project.path(name).display())
    }

    /// Opens a file with this text, or replaces its text. Nothing is saved.
    pub(super) fn show(&mut self, name: &str, text: &str) {
        self.version += 1;
        let (uri, version) = (self.uri(name), self.version);
        let document = json!({ "uri": uri, "version": version, "languageId": "", "text": text });
        let params = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
        let is_open = self.texts.iter().any(|it| it.0 == name);
        self.notify(
            if is_open { "textDocument/didChange" } else { "textDocument/didOpen" },
            params,
        );
        self.texts.insert(0, (name.into(), text.into()));
    }

    /// The next diagnostics for a file, each as its line, its column and its code.
    pub(super) fn diagnostics(&mut self, name: &str) -> Vec<String> {
        let uri = self.uri(name);
        let message = self.receive(|it| it["params"]["uri"] == *uri);
        let all = message["params"]["diagnostics"].as_array().unwrap().iter();
        all.map(|it| format!("{} {}", place(&it["range"]), it["code"].as_str().unwrap())).collect()
    }

    /// Asks about the place of `^` in a snippet of an open file.
    pub(super) fn ask(&mut self, method: &str, name: &str, snippet: &str) -> Value {
        let text = &self.texts.iter().find(|it| it.0 == name).unwrap().1;
        let start = text.find(&snippet.replace('^', "")).expect(snippet);
        let before = &text[..start + snippet.find('^').unwrap()];
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let params = json!({
            "textDocument": { "uri": self.uri(name) },
            "position": { "line": before.matches('\n').count(), "character": character },
            "context": { "includeDeclaration": true, "triggerKind": 1 },
        });
        let answer = self.request(&format!("textDocument/{method}"), params);
        answer.get("result").unwrap_or_else(|| panic!("{answer}")).clone()
    }

    pub(super) fn hover(&mut self, name: &str, snippet: &str) -> String {
        let hover = self.ask("hover", name, snippet);
        let lines = Vec::from_iter(hover["contents"]["value"].as_str().expect(snippet).lines());
        lines[1..lines.len() - 1].join("\n")
    }

    /// The answer to `definition` or `references`, as file names, lines and columns.
    pub(super) fn places(&mut self, method: &str, name: &str, snippet: &str) -> Vec<String> {
        let answer = self.ask(method, name, snippet);
        let located = |it: &Value| {
            let file = it["uri"].as_str().expect(snippet).rsplit('/').next().unwrap();
            format!("{file}:{}", place(&it["range"]))
        };
        answer
            .as_array()
            .map_or(std::slice::from_ref(&answer), |it| it)
            .iter()
            .map(located)
            .collect()
    }

    /// The labels of completions, or the names in an outline.
    pub(super) fn names(&mut self, method: &str, name: &str, snippet: &str) -> Vec<String> {
        let answer = self.ask(method, name, snippet);
        let name = |it: &Value| it.get("label").unwrap_or(&it["name"]).as_str().unwrap().to_owned();
        answer.as_array().expect(snippet).iter().map(name).collect()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        drop(self.server.kill());
        drop(self.server.wait());
    }
}

/// Where a range starts, counting from 0 as the protocol does.
fn place(range: &Value) -> String {
    format!("{}:{}", range["start"]["line"], range["start"]["character"])
}
