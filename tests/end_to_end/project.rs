//! The command, as a user runs it: in a folder of their own files.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use tempfile::TempDir;

pub(crate) struct Project {
    files: TempDir,
    /// It starts empty, and the user's own is never touched.
    cache: TempDir,
}

/// What a process left behind.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Ended {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Project {
    pub(crate) fn new() -> Self {
        Self { files: TempDir::new().unwrap(), cache: TempDir::new().unwrap() }
    }

    pub(crate) fn of(name: &str, contents: impl AsRef<[u8]>) -> Self {
        Self::new().with(name, contents)
    }

    pub(crate) fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.files.path().join(name)
    }

    pub(crate) fn cache(&self) -> &Path {
        self.cache.path()
    }

    /// `frontdoor` with these words, not yet started.
    pub(crate) fn command(&self, words: &str) -> Command {
        let binary = env::var_os("FRONTDOOR_BIN").map(|path| fs::canonicalize(path).unwrap());
        let mut command = Command::new(
            binary.unwrap_or_else(|| env!("CARGO_BIN_EXE_frontdoor-under-test").into()),
        );
        command.args(words.split_whitespace()).current_dir(self.files.path()).stdin(Stdio::null());
        command
            .env("FRONTDOOR_CACHE", self.cache())
            .env("FRONTDOOR_PLUGINS", self.path("installed"));
        command
    }

    pub(crate) fn frontdoor(&self, words: &str) -> Ended {
        Ended::of(&mut self.command(words))
    }

    pub(crate) fn piping(&self, stdin: &str, words: &str) -> Ended {
        let (reader, mut writer) = std::io::pipe().unwrap();
        writer.write_all(stdin.as_bytes()).unwrap();
        drop(writer);
        Ended::of(self.command(words).stdin(reader))
    }

    /// The diagnostics of `check`, as JSON.
    pub(crate) fn reports(&self, paths: &str) -> Vec<serde_json::Value> {
        let ended = self.frontdoor(&format!("check --message-format json {paths}"));
        assert_eq!(ended.stderr, "");
        let reports: Vec<serde_json::Value> =
            ended.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(ended.status, i32::from(reports.iter().any(|it| it["severity"] == "error")));
        reports
    }
}

impl Ended {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let status = output.status.code().unwrap_or_else(|| panic!("killed: {output:?}"));
        Self { status, stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    /// Asserts a quiet success.
    #[track_caller]
    pub(crate) fn prints(&self, stdout: &str) {
        assert_eq!((self.status, &*self.stdout, &*self.stderr), (0, stdout, ""));
    }

    /// Asserts a clean failure, with this somewhere in its message.
    #[track_caller]
    pub(crate) fn fails(&self, status: i32, message: &str) {
        let is_clean =
            !self.stderr.contains("panicked") && !self.stderr.contains("internal compiler");
        assert!(self.status == status && self.stderr.contains(message) && is_clean, "{self:#?}");
    }
}
