//! A plugin's examples. Each ends with a transcript, in comments, of what running it does.

use std::path::PathBuf;
use std::{fs, io};

use frontdoor_core::{Host, Locate, Outcome, Stream};
use frontdoor_driver::{
    Backend, Collection, Engine, Input, Language, Languages, Loaded, Timings, is_error,
    write_atomically,
};

use crate::error::reading;
use crate::folder::files_in;
use crate::{Error, Folder};

/// What follows the comment marker on each line of a transcript.
const ARROW: &str = "=>";

/// One program in a plugin's `examples` folder.
pub struct Example {
    /// Its file.
    pub path: PathBuf,
    /// What starts a line of its transcript.
    marker: String,
}

/// What an example says that it does, and what it did.
pub struct Verdict {
    /// The lines of its transcript.
    pub expected: Vec<String>,
    /// Its diagnostics, its output, its messages and its exit status, as such lines.
    pub found: Vec<String>,
}

impl Folder {
    /// Its examples, in order of name. Files in deeper folders are not examples.
    pub fn examples(&self) -> Result<Vec<Example>, Error> {
        let comment =
            self.manifest.comment.as_ref().ok_or_else(|| Error::NoComment(self.path.clone()))?;
        let is_program = |path: &PathBuf| {
            path.extension()
                .is_some_and(|its| self.manifest.extensions.iter().any(|it| its == &**it))
        };
        let paths = files_in(&self.path.join("examples"))?.into_iter().filter(is_program);
        Ok(paths.map(|path| Example { path, marker: format!("{comment} {ARROW}") }).collect())
    }
}

impl Example {
    /// Runs it. With `bless`, a transcript that differs is then replaced by what it did.
    pub fn test(
        &self,
        language: &Language,
        languages: &Languages,
        backend: Backend<'_>,
        bless: bool,
    ) -> Result<Verdict, Error> {
        let text = fs::read_to_string(&self.path).map_err(reading(&self.path))?;
        let stated = |line: &str| {
            line.strip_prefix(&self.marker)
                .map(|it| it.strip_prefix(' ').unwrap_or(it).trim_end().to_owned())
        };
        let expected: Vec<String> = text.lines().filter_map(stated).collect();
        let found = self.transcript(&text, language, languages, backend)?;
        if bless && found != expected {
            // Moving the transcript to the end can move the lines that it speaks of.
            let program: String =
                text.split_inclusive('\n').filter(|line| stated(line).is_none()).collect();
            let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
            let mut text = program.trim_end().to_owned() + newline + newline;
            for line in self.transcript(&text, language, languages, backend)? {
                text += format!("{} {line}", self.marker).trim_end();
                text += newline;
            }
            write_atomically(&self.path, text.as_bytes())?;
        }
        Ok(Verdict { expected, found })
    }

    fn transcript(
        &self,
        text: &str,
        language: &Language,
        languages: &Languages,
        backend: Backend<'_>,
    ) -> Result<Vec<String>, Error> {
        let timings = &mut Timings::default();
        let input =
            Input { path: self.path.clone(), bytes: text.into(), language: Some(language.clone()) };
        let batch = Loaded::new(languages, vec![input], timings)?.pack(timings)?;
        let checked = batch.check(backend, timings)?;

        let mut transcript = String::new();
        for diagnostic in checked.diagnostics() {
            let severity = if is_error(&diagnostic) { "error" } else { "warning" };
            let place = batch.sources().locate(diagnostic.span);
            let file = if *place.file == *self.path.to_string_lossy() {
                String::new()
            } else {
                format!(" in {}", place.file)
            };
            transcript +=
                &format!("{severity}{file} on line {}: {}\n", place.line, diagnostic.message);
        }
        if let Some(program) = checked.program(batch.entries()[0]) {
            let mut recorder = Recorder::default();
            let outcome =
                program.run(Engine::Wasm(Collection::WhenFull), &mut recorder, timings)?;
            for stream in [recorder.output, recorder.messages] {
                transcript
                    .extend(String::from_utf8_lossy(&stream).lines().flat_map(|line| [line, "\n"]));
            }
            match outcome {
                Outcome::Exited(0) => {}
                Outcome::Exited(status) => transcript += &format!("exit status {status}"),
                Outcome::Exhausted => transcript += "out of memory",
                Outcome::OutputFailed(_) => transcript += "too much output",
                Outcome::Interrupted => transcript += "interrupted",
                Outcome::Trapped => {
                    transcript += "a value was used as one of another type, through a wrong cast"
                }
            }
        }
        // A transcript must not depend on where the plugin is.
        let folder = self.path.with_file_name("");
        Ok(transcript
            .lines()
            .map(|line| line.replace(&*folder.to_string_lossy(), "").trim_end().into())
            .collect())
    }
}

/// Keeps what a program writes, and gives it no input.
#[derive(Default)]
struct Recorder {
    output: Vec<u8>,
    messages: Vec<u8>,
}

impl Host for Recorder {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        const MOST: usize = 1 << 20;
        let kept = if stream == Stream::Output { &mut self.output } else { &mut self.messages };
        kept.extend(bytes);
        if kept.len() > MOST { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(()) }
    }

    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Ok(0)
    }

    fn arguments(&self) -> Vec<Vec<u8>> {
        vec![b"example".into()]
    }
}
