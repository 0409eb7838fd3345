//! Where the REPL's lines come from: a line editor, or a pipe.

use std::collections::BTreeSet;
use std::io::{self, BufRead, IsTerminal};
use std::path::PathBuf;

use frontdoor_session::Directive;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Context, Editor, Helper};

use super::COMMANDS;
use crate::status::Failure;

const HISTORY_LENGTH: usize = 1000;

pub(super) enum Line {
    Text(String),
    /// Ctrl-C, at the prompt.
    Cancelled,
    End,
}

pub(super) enum Lines {
    /// With the file that keeps its history.
    Terminal(Box<Editor<Names, FileHistory>>, Option<PathBuf>),
    Piped,
}

impl Lines {
    pub(super) fn new(history: Option<PathBuf>) -> Result<Self, Failure> {
        if !io::stdin().is_terminal() {
            return Ok(Self::Piped);
        }
        let config = Config::builder().completion_type(CompletionType::List);
        let config = config.max_history_size(HISTORY_LENGTH).map_err(unreadable)?.build();
        let mut editor = Editor::with_config(config).map_err(unreadable)?;
        // Without a history that can be read or written, the REPL still works.
        if let Some(path) = &history {
            drop(editor.load_history(path));
            drop(path.parent().map(std::fs::create_dir_all));
        }
        Ok(Self::Terminal(editor.into(), history))
    }

    pub(super) fn read(&mut self, prompt: &str) -> Result<Line, Failure> {
        let Self::Terminal(editor, _) = self else {
            let mut line = Vec::new();
            let count = io::stdin().lock().read_until(b'\n', &mut line).map_err(unreadable)?;
            let text = String::from_utf8_lossy(&line);
            let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']);
            return Ok(if count == 0 { Line::End } else { Line::Text(text.into()) });
        };
        match editor.readline(prompt) {
            Ok(line) => Ok(Line::Text(line)),
            Err(ReadlineError::Interrupted) => Ok(Line::Cancelled),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Line::Cancelled)
            }
            Err(ReadlineError::Eof) => Ok(Line::End),
            Err(error) => Err(unreadable(error)),
        }
    }

    /// Puts a whole entry in the history.
    pub(super) fn remember(&mut self, entry: &str) {
        if let Self::Terminal(editor, history) = self {
            drop(editor.add_history_entry(entry));
            drop(history.as_ref().map(|path| editor.append_history(path)));
        }
    }

    pub(super) fn offer(&mut self, names: impl FnOnce() -> BTreeSet<String>) {
        if let Self::Terminal(editor, _) = self {
            editor.set_helper(Some(Names(names())));
        }
    }
}

fn unreadable(error: impl std::fmt::Display) -> Failure {
    Failure::Usage(format!("cannot read the input: {error}"))
}

/// The names in scope.
pub(super) struct Names(BTreeSet<String>);

impl Completer for Names {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        end: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let before = &line[..end];
        if before.starts_with(":load ") {
            return FilenameCompleter::new().complete_path(line, end);
        }
        let is_in_name = |it: char| it.is_alphanumeric() || "_'.:".contains(it);
        let word = &before[before.trim_end_matches(is_in_name).len()..];
        let commands = COMMANDS.into_iter().chain(Directive::NAMES);
        let names = commands.chain(self.0.iter().map(String::as_str));
        let pair = |name: &str| Pair { display: name.into(), replacement: name.into() };
        // What seems to be a qualifier may be an operator or a record, so shorter words are tried too.
        let starts = [0].into_iter().chain(word.match_indices(['.', ':']).map(|it| it.0 + 1));
        let mut found = starts.filter(|&start| start < word.len()).map(|start| {
            let fitting = names.clone().filter(|name| name.starts_with(&word[start..]));
            (end - word.len() + start, Vec::from_iter(fitting.map(pair)))
        });
        Ok(found.find(|(_, pairs)| !pairs.is_empty()).unwrap_or_default())
    }
}

impl Helper for Names {}
impl rustyline::highlight::Highlighter for Names {}
impl rustyline::validate::Validator for Names {}

impl rustyline::hint::Hinter for Names {
    type Hint = String;
}
