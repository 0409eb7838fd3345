//! Turns a file and its directives into Markdown.

mod markdown;
mod segment;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use frontdoor_core::{Host, Stream};
use frontdoor_driver::{Error, Excerpt, Format, Input, SourceMap, Timings};
use frontdoor_sdk::{Code, Diagnostic, Source};

use crate::{Answer, Directive, Failure, Response, Session, Surroundings, Unreadable};
use markdown::Markdown;
use segment::{Segment, segments};

/// How much of what a directive writes to each stream is kept.
const MAX_OUTPUT: usize = 1 << 16;

/// Whoever waits for a document.
pub trait Progress {
    /// Hears that a directive is about to be evaluated: how many are done, how many there are, and
    /// its text.
    fn directive(&mut self, done: usize, total: usize, text: &str);

    /// Hears of errors and warnings. After an error, says whether to go on.
    fn report(&mut self, sources: &SourceMap, diagnostics: &[Diagnostic]) -> bool;
}

/// A finished document.
#[derive(Debug, Default)]
pub struct Woven {
    /// Its text.
    pub markdown: String,
    /// The files that it refers to, by their names in its folder of pictures.
    pub pictures: BTreeMap<String, Vec<u8>>,
    /// How many of its directives failed.
    pub failures: usize,
}

/// Evaluates a file's directives. `folder` is the name of the pictures' folder, beside the document.
///
/// There is no document if the file cannot be started, or if `progress` says to stop. The program's
/// streams go into the document, so those of the surroundings give only its arguments.
pub fn weave(
    surroundings: Surroundings,
    input: &Input,
    folder: &str,
    progress: &mut dyn Progress,
    timings: &mut Timings,
) -> Result<Option<Woven>, Error> {
    let arguments = surroundings.host.borrow().arguments();
    let transcript = Rc::new(RefCell::new(Transcript { arguments, ..Transcript::default() }));
    let surroundings = Surroundings { host: transcript.clone(), ..surroundings };
    let mut sources = SourceMap::default();
    let source = sources.source(&input.path, &input.bytes)?;
    let (markdown, woven) = Default::default();
    let mut weaver = Weaver {
        surroundings,
        input,
        folder,
        sources,
        source,
        transcript,
        progress,
        timings,
        markdown,
        woven,
    };
    let Some(mut session) = weaver.open()? else { return Ok(None) };

    let segments = segments(&weaver.source.bytes, &session.interactive().comments(&weaver.source));
    let total = segments.iter().filter(|it| matches!(it, Segment::Directive(_))).count();
    let (language, mut done) = (input.language.as_ref().map_or("", |it| it.name()), 0);
    for segment in segments {
        match segment {
            Segment::Code(code) => weaver.markdown.fenced(language, &code),
            Segment::Prose(prose) => weaver.markdown.paragraphs(&prose),
            Segment::Directive(range) => {
                if !session.is_running() {
                    let Some(again) = weaver.open()? else { return Ok(None) };
                    session = again;
                }
                if !weaver.directive(&mut session, range, (done, total))? {
                    return Ok(None);
                }
                done += 1;
            }
        }
    }
    Ok(Some(Woven { markdown: weaver.markdown.0, ..weaver.woven }))
}

struct Weaver<'a, 'w> {
    surroundings: Surroundings<'a>,
    input: &'w Input,
    folder: &'w str,
    /// The file alone, for mistakes in a directive's own words.
    sources: SourceMap,
    source: Source,
    transcript: Rc<RefCell<Transcript>>,
    progress: &'w mut dyn Progress,
    timings: &'w mut Timings,
    markdown: Markdown,
    woven: Woven,
}

impl<'a> Weaver<'a, '_> {
    /// What the file prints as it starts belongs to no directive, and is dropped.
    fn open(&mut self) -> Result<Option<Session<'a>>, Error> {
        let (session, response) =
            Session::open(self.surroundings.clone(), self.input, &self.source.path, self.timings)?;
        let [_, messages] = self.transcript.borrow_mut().take();
        let Response { mut span, mut diagnostics, result } = response;
        span.end = span.start;
        match result {
            Err(Failure::Driver(error)) => return Err(error),
            Err(failure) => diagnostics.extend(explain(&failure, span, &messages)),
            Ok(_) => {}
        }
        self.progress.report(session.sources(), &diagnostics);
        Ok(session.is_running().then_some(session))
    }

    /// Tells whether to go on.
    fn directive(
        &mut self,
        session: &mut Session,
        range: Range<usize>,
        (done, total): (usize, usize),
    ) -> Result<bool, Error> {
        let file: Arc<[u8]> = self.source.bytes.clone();
        let within = |part: Range<usize>| range.start + part.start..range.start + part.end;
        let text = String::from_utf8_lossy(&file[range.clone()]);
        self.progress.directive(done, total, text.trim());
        let directive = match str::from_utf8(&file[range.clone()]) {
            Ok(text) => Directive::parse(text),
            Err(_) => {
                Err(Unreadable { range: 0..range.len(), message: "this is not UTF-8".into() })
            }
        };
        let Directive { action, entry, shown } = match directive {
            Ok(directive) => directive,
            Err(Unreadable { range, message }) => {
                let errors =
                    [Diagnostic::error(Code::SYNTAX, self.source.span(within(range)), message)];
                let block = format!("> {}\n{}", text.trim(), self.rendered(&self.sources, &errors));
                self.markdown.fenced("", &block);
                self.woven.failures += 1;
                return Ok(self.progress.report(&self.sources, &errors));
            }
        };
        let excerpt =
            Excerpt { path: self.source.path.clone(), file: file.clone(), range: within(entry) };
        let Response { span, mut diagnostics, result } =
            session.perform(&action, &excerpt, self.timings)?;

        let [output, messages] = self.transcript.borrow_mut().take();
        let mut block =
            shown.map(|shown| format!("> {}\n", &text[shown])).unwrap_or_default() + &output;
        match &result {
            Ok(Answer::Nothing | Answer::Picture(_)) => block += &messages,
            Ok(Answer::Definitions(lines)) => block += &(messages + &lines.join("\n")),
            Ok(Answer::Value { text, .. } | Answer::Type(text)) => block += &(messages + text),
            Err(failure) => {
                diagnostics.extend(explain(failure, span, &messages));
                block += &self.rendered(session.sources(), &diagnostics);
                self.woven.failures += 1;
            }
        }
        self.markdown.fenced("", &block);
        let goes_on = self.progress.report(session.sources(), &diagnostics);
        if let Ok(Answer::Picture(picture)) = result {
            let name = picture.file_name();
            self.markdown.picture(picture.medium, self.folder, &name);
            self.woven.pictures.insert(name, picture.bytes);
        }
        Ok(goes_on)
    }

    /// The document must not depend on the folder from which it was made.
    fn rendered(&self, sources: &SourceMap, diagnostics: &[Diagnostic]) -> String {
        let text = sources.render(diagnostics, Format::Human { color: false });
        let name = self.input.path.file_name().unwrap_or_default().to_string_lossy();
        text.replace(&*self.source.path, &name)
    }
}

/// A failure that has no diagnostic yet, with what the program wrote to standard error.
fn explain(failure: &Failure, span: frontdoor_surface::Span, messages: &str) -> Option<Diagnostic> {
    let mut lines = messages.lines().filter(|line| !line.trim().is_empty());
    let message = match failure {
        Failure::Rejected => return None,
        Failure::Stopped(frontdoor_core::Outcome::Exited(_)) => lines.next().map(str::to_owned),
        _ => None,
    };
    let error =
        Diagnostic::error(Code::EVALUATION, span, message.unwrap_or_else(|| failure.to_string()));
    Some(lines.fold(error, Diagnostic::note))
}

/// Keeps the start of what a program writes, and gives it no input.
#[derive(Default)]
struct Transcript {
    arguments: Vec<Vec<u8>>,
    streams: [Vec<u8>; 2],
}

impl Transcript {
    /// What has been written to each stream since the last time, in whole lines.
    fn take(&mut self) -> [String; 2] {
        std::mem::take(&mut self.streams).map(|bytes| {
            let mut text =
                String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_OUTPUT)]).into_owned();
            text += if bytes.len() > MAX_OUTPUT { "..." } else { "" };
            if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }
        })
    }
}

impl Host for Transcript {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        let kept = &mut self.streams[usize::from(stream == Stream::Error)];
        kept.extend(bytes.iter().take(MAX_OUTPUT + 1 - kept.len()));
        Ok(())
    }

    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Ok(0)
    }

    fn arguments(&self) -> Vec<Vec<u8>> {
        self.arguments.clone()
    }
}
