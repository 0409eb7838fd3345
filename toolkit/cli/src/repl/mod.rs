//! The commands `repl` and `eval`.

mod lines;

use std::mem;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use frontdoor_core::Outcome;
use frontdoor_driver::{Excerpt, Input, SourceMap};
use frontdoor_sdk::{Code, Diagnostic};
use frontdoor_session::{self as session, Answer, Directive, Response, Session, Surroundings};

use crate::arguments::{Eval, Repl};
use crate::compile::Compiler;
use crate::literate::write_picture;
use crate::status::{Failure, Status};
use crate::{cache_folder, console};
use lines::{Line, Lines};

/// The commands that are not directives.
const COMMANDS: [&str; 4] = [":load", ":reload", ":help", ":quit"];
/// Where pictures go, in the current folder.
const PICTURES: &str = "repl-img";

/// Whether Ctrl-C has anything to stop, short of the process.
static IS_BUSY: AtomicBool = AtomicBool::new(false);

impl Compiler<'_> {
    pub(crate) fn eval(&mut self, eval: &Eval) -> Result<Status, Failure> {
        let (gpu, input) = (self.gpu()?, self.start(eval.file.as_deref())?);
        let name = eval.file.as_deref().unwrap_or(Path::new("<eval>"));
        let surroundings = self.surroundings(gpu.as_ref(), eval.collect_always, name);
        let mut shell = Shell { compiler: self, surroundings, name: "<eval>", shows_types: false };
        let Some(mut session) = shell.open(&input)? else { return Ok(Status::ERRORS) };
        let (ControlFlow::Break(status) | ControlFlow::Continue(status)) =
            shell.submit(&mut session, &eval.expression)?;
        Ok(status)
    }

    pub(crate) fn repl(&mut self, repl: &Repl) -> Result<Status, Failure> {
        if repl.file.as_deref() == Some(Path::new("-")) {
            return Err(Failure::Usage("the REPL needs standard input for its own lines".into()));
        }
        let (gpu, input) = (self.gpu()?, self.start(repl.file.as_deref())?);
        let name = repl.file.as_deref().unwrap_or(Path::new("<repl>"));
        let surroundings = self.surroundings(gpu.as_ref(), repl.collect_always, name);
        let interrupter = surroundings.interrupter.clone();
        let stop = move || match IS_BUSY.load(Ordering::SeqCst) {
            true => interrupter.interrupt(),
            false => std::process::exit(Status::INTERRUPTED.0.into()),
        };
        ctrlc::set_handler(stop)
            .map_err(|error| Failure::Usage(format!("cannot handle Ctrl-C: {error}")))?;

        let language = input.language.as_ref().map_or("", |it| it.name()).to_owned();
        let history = cache_folder(self.flags).map(|it| it.join("history").join(&language));
        let lines = Lines::new(history)?;
        let mut shell = Shell { compiler: self, surroundings, name: "<repl>", shows_types: true };
        // A file with errors can be mended and reloaded.
        let session = match shell.open(&input)? {
            Some(session) => Some(session),
            None => shell.open(&Input { bytes: Vec::new(), ..input.clone() })?,
        };
        let Some(session) = session else { return Ok(Status::ERRORS) };
        let (file, pending) = (repl.file.clone(), String::new());
        Dialogue { shell, session, input, file, lines, pending, is_complete: false }.run()
    }

    /// The file to load, which is an empty one if none is named.
    fn start(&mut self, file: Option<&Path>) -> Result<Input, Failure> {
        let language = match (file, &self.flags.lang) {
            (Some(file), _) => return self.read(file),
            (None, Some(name)) => self.languages.named(name)?.clone(),
            (None, None) => {
                return Err(Failure::Usage("name a file, or a language with `--lang`".into()));
            }
        };
        Ok(Input { path: "<stdin>".into(), bytes: Vec::new(), language: Some(language) })
    }
}

/// Evaluates entries, and prints what comes of them.
struct Shell<'a, 'c, 'l> {
    compiler: &'c mut Compiler<'l>,
    surroundings: Surroundings<'a>,
    /// What diagnostics call the entries' file.
    name: &'static str,
    shows_types: bool,
}

impl<'a> Shell<'a, '_, '_> {
    fn interruptible<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.surroundings.interrupter.clear();
        IS_BUSY.store(true, Ordering::SeqCst);
        let result = work(self);
        IS_BUSY.store(false, Ordering::SeqCst);
        console::end_lines();
        result
    }

    fn open(&mut self, input: &Input) -> Result<Option<Session<'a>>, Failure> {
        let (session, Response { diagnostics, result, .. }) = self.interruptible(|this| {
            Session::open(this.surroundings.clone(), input, this.name, this.compiler.timings)
        })?;
        self.report(session.sources(), &diagnostics);
        match result {
            Err(session::Failure::Driver(error)) => Err(error.into()),
            Err(session::Failure::Rejected) => Ok(None),
            Err(failure) => {
                console::eprint(format!(
                    "error: cannot load {}: {failure}\n",
                    input.path.display()
                ));
                Ok(None)
            }
            Ok(_) => Ok(Some(session)),
        }
    }

    fn report(&self, sources: &SourceMap, diagnostics: &[Diagnostic]) {
        console::eprint(sources.render(diagnostics, self.compiler.flags.format()));
    }

    fn excerpt(&self, text: &str, directive: &Directive) -> Excerpt {
        Excerpt {
            path: self.name.into(),
            file: Arc::from(text.as_bytes()),
            range: directive.entry.clone(),
        }
    }

    /// Gives the entry's status, and breaks if there is no going on.
    fn submit(
        &mut self,
        session: &mut Session,
        text: &str,
    ) -> Result<ControlFlow<Status, Status>, Failure> {
        let directive = match Directive::parse(text) {
            Ok(directive) => directive,
            Err(error) => {
                let mut sources = SourceMap::default();
                let span = sources.source(Path::new(self.name), text.as_bytes())?.span(error.range);
                self.report(&sources, &[Diagnostic::error(Code::SYNTAX, span, error.message)]);
                return Ok(ControlFlow::Continue(Status::ERRORS));
            }
        };
        let excerpt = self.excerpt(text, &directive);
        let Response { diagnostics, result, .. } = self.interruptible(|this| {
            session.perform(&directive.action, &excerpt, this.compiler.timings)
        })?;
        self.report(session.sources(), &diagnostics);
        let lines = match result {
            Ok(Answer::Nothing) => Vec::new(),
            Ok(Answer::Definitions(lines)) => lines,
            Ok(Answer::Value { text, ty }) if self.shows_types => {
                vec![session.interactive().answer(&text, &ty)]
            }
            Ok(Answer::Value { text, .. } | Answer::Type(text)) => vec![text],
            Ok(Answer::Picture(picture)) => {
                let path = Path::new(PICTURES).join(picture.file_name());
                if let Err(error) = write_picture(&path, &picture.bytes) {
                    return Ok(ControlFlow::Continue(Failure::from(error).report()));
                }
                vec![path.display().to_string()]
            }
            Err(failure) => return Ok(complain(&failure)),
        };
        lines.into_iter().try_for_each(|line| console::print(line + "\n"))?;
        Ok(ControlFlow::Continue(Status::SUCCESS))
    }
}

fn complain(failure: &session::Failure) -> ControlFlow<Status, Status> {
    use session::Failure::{Rejected, Stopped};
    ControlFlow::Continue(match *failure {
        Rejected => Status::ERRORS,
        Stopped(Outcome::Exited(0)) => return ControlFlow::Break(Status::SUCCESS),
        // The program has made its own report.
        Stopped(Outcome::Exited(status)) => Status(status),
        Stopped(Outcome::OutputFailed(_)) => return ControlFlow::Break(Status::BROKEN_PIPE),
        Stopped(Outcome::Interrupted) => {
            console::eprint("Interrupted.\n");
            Status::INTERRUPTED
        }
        _ => {
            console::eprint(format!("error: {failure}\n"));
            Status::ERRORS
        }
    })
}

/// Gathers lines into entries and commands.
struct Dialogue<'a, 'c, 'l> {
    shell: Shell<'a, 'c, 'l>,
    session: Session<'a>,
    /// What the session was started with, or would have been but for its errors.
    input: Input,
    /// What `:reload` reads.
    file: Option<PathBuf>,
    lines: Lines,
    /// The lines of the entry so far.
    pending: String,
    /// Whether they make sense without more.
    is_complete: bool,
}

type Next = Result<ControlFlow<Status>, Failure>;

impl Dialogue<'_, '_, '_> {
    fn run(mut self) -> Result<Status, Failure> {
        self.lines.offer(|| self.session.names());
        loop {
            let language = self.input.language.as_ref().map_or("", |it| it.name());
            let prompt = format!("{language}{} ", if self.pending.is_empty() { '>' } else { '|' });
            let next = match self.lines.read(&prompt)? {
                Line::Text(line) => self.take(&line)?,
                Line::Cancelled => {
                    self.pending.clear();
                    ControlFlow::Continue(())
                }
                Line::End => {
                    ControlFlow::Break(self.submit()?.break_value().unwrap_or(Status::SUCCESS))
                }
            };
            if let ControlFlow::Break(status) = next {
                return Ok(status);
            }
        }
    }

    fn take(&mut self, line: &str) -> Next {
        let (interactive, is_first) = (self.session.interactive(), self.pending.is_empty());
        let is_block = self.pending.lines().next().unwrap_or(line).trim() == ":{";
        let goes_on = !is_first && interactive.continues(&self.pending, line);
        let is_ended = interactive.terminator().is_some_and(|end| line.trim_end().ends_with(end));
        if line.trim() == if is_block { ":}" } else { "" } {
            return self.submit();
        }
        if !is_first && !is_block && (self.is_complete && !goes_on || is_command(line)) {
            let next = self.submit()?;
            return if next.is_break() { Ok(next) } else { self.take(line) };
        }
        self.pending += &format!("{line}\n");
        if is_block {
            return Ok(ControlFlow::Continue(()));
        }
        self.is_complete = is_ended || is_command(line) || !self.is_unfinished();
        if self.is_complete && (is_ended || !goes_on) {
            self.submit()
        } else {
            Ok(ControlFlow::Continue(()))
        }
    }

    fn is_unfinished(&mut self) -> bool {
        Directive::parse(&self.pending).is_ok_and(|directive| {
            let excerpt = self.shell.excerpt(&self.pending, &directive);
            self.session.is_unfinished(&excerpt, self.shell.compiler.timings)
        })
    }

    fn submit(&mut self) -> Next {
        let pending = mem::take(&mut self.pending);
        let text = pending.trim_start().strip_prefix(":{\n").unwrap_or(&pending).trim_end();
        if text.is_empty() {
            return Ok(ControlFlow::Continue(()));
        }
        self.lines.remember(text);
        let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
        match command(word) {
            Some(":quit") => return Ok(ControlFlow::Break(Status::SUCCESS)),
            Some(":help") => console::print(include_str!("help.txt"))?,
            Some(":load") if rest.is_empty() => console::eprint("error: `:load` needs a file\n"),
            Some(":load") => self.load(Some(rest.trim().trim_matches('"').into()))?,
            Some(_) => self.load(self.file.clone())?,
            None => {
                if let ControlFlow::Break(status) = self.shell.submit(&mut self.session, text)? {
                    return Ok(ControlFlow::Break(status));
                }
            }
        }
        if !self.session.is_running() {
            console::eprint("The session starts again, without what was defined in it.\n");
            let Some(session) = self.shell.open(&self.input)? else {
                return Ok(ControlFlow::Break(Status::ERRORS));
            };
            self.session = session;
        }
        self.lines.offer(|| self.session.names());
        Ok(ControlFlow::Continue(()))
    }

    /// If the file cannot be loaded, the session stays as it was.
    fn load(&mut self, file: Option<PathBuf>) -> Result<(), Failure> {
        let input = match &file {
            Some(path) if path == Path::new("-") => {
                Err(Failure::Usage("`:load` needs a file".into()))
            }
            Some(path) => self.shell.compiler.read(path),
            None => Ok(self.input.clone()),
        };
        self.file = file.filter(|_| input.is_ok()).or(self.file.take());
        match input.and_then(|input| Ok((self.shell.open(&input)?, input))) {
            Ok((Some(session), input)) => (self.session, self.input) = (session, input),
            Ok((None, _)) => {}
            Err(failure @ Failure::Bug(_)) => return Err(failure),
            Err(failure) => _ = failure.report(),
        }
        Ok(())
    }
}

/// The command that a word is, or is short for.
fn command(word: &str) -> Option<&'static str> {
    COMMANDS.into_iter().find(|command| word.len() > 1 && command.starts_with(word))
}

fn is_command(line: &str) -> bool {
    line.split_whitespace().next().and_then(command).is_some()
}
