//! Surveying a program that is not grammatical.
//!
//! Most frontends lower nothing of such a file. So the lines at fault are found by trial and blanked,
//! which moves no other line, and what is left is surveyed. Blocks are told by indentation alone.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use frontdoor_driver::{Error, Input, Survey, Timings, Workspace, is_error};
use frontdoor_sdk::{Code, Source};

use super::{Files, Index};

/// The most repairs that are tried for one program.
const TRIALS: usize = 24;
/// How many definitions back from a syntax error its cause is sought.
const REACH: usize = 3;

type Texts = BTreeMap<PathBuf, Arc<[u8]>>;

/// A request for the index of a program.
pub(crate) struct Surveyor<'a> {
    pub(crate) workspace: &'a Workspace<'a>,
    pub(crate) entry: &'a Input,
    /// The file whose names are wanted, and a text to read in its place.
    pub(crate) focus: Option<(&'a Path, Arc<[u8]>)>,
    /// The file and the offset of the latest edit, which is the likeliest cause of an error.
    pub(crate) edit: Option<(&'a Path, usize)>,
}

/// The first syntax error of a survey.
struct Fault {
    file: Source,
    offset: usize,
    /// The other places in its file that it points to.
    labels: Vec<usize>,
}

impl Surveyor<'_> {
    pub(crate) fn index(&self) -> Result<Index, Error> {
        let mut texts = Texts::from_iter(self.focus.iter().map(|it| (it.0.into(), it.1.clone())));
        let (mut survey, mut trials) = (self.survey(&texts)?, TRIALS);
        while let Some(fault) = Fault::of(&survey) {
            let mut best = None;
            for lines in self.suspects(&fault).into_iter().take(trials) {
                trials -= 1;
                let mut mended = texts.clone();
                mended
                    .insert(Path::new(&*fault.file.path).into(), blanked(&fault.file.bytes, lines));
                let tried = self.survey(&mended)?;
                let next = Fault::of(&tried).filter(|next| next.file.path == fault.file.path);
                let reach = next.map_or(usize::MAX, |next| next.offset);
                if reach > best.as_ref().map_or(fault.offset, |it: &(usize, _, _)| it.0) {
                    best = Some((reach, mended, tried));
                }
                if reach == usize::MAX {
                    break;
                }
            }
            let Some((_, mended, tried)) = best else { break };
            (texts, survey) = (mended, tried);
        }
        Ok(Index::new(survey))
    }

    fn survey(&self, texts: &Texts) -> Result<Survey, Error> {
        let focus = self.focus.as_ref().map(|it| it.0);
        self.workspace.survey(self.entry, texts, focus, &mut Timings::default())
    }

    /// The blocks that may hold a fault's cause, likeliest first.
    fn suspects(&self, Fault { file, offset, labels }: &Fault) -> Vec<Range<usize>> {
        let lines = lines(&file.bytes);
        let line_at = |offset| lines.partition_point(|it| it.range.start <= offset).checked_sub(1);
        let edit = self.edit.filter(|it| it.0 == Path::new(&*file.path)).map(|it| it.1);
        // The parser stops at the token after the mistake, which may be on the next line.
        let anchors = edit.into_iter().chain([offset.saturating_sub(1), *offset]);
        let anchors = Vec::from_iter(anchors.chain(labels.iter().copied()).filter_map(line_at));
        let mut heads = Vec::new();
        for &anchor in &anchors {
            let outer =
                |&inner: &usize| (0..inner).rfind(|&it| lines[it].depth < lines[inner].depth);
            let around = Vec::from_iter(std::iter::successors(Some(anchor), outer));
            heads.push(anchor);
            heads.extend(&around[around.len().saturating_sub(2)..]);
        }
        let earlier = (0..line_at(*offset).unwrap_or(0)).rev();
        heads.extend(earlier.filter(|&it| lines[it].depth == 0 && !lines[it].closes).take(REACH));

        let mut blocks = Vec::new();
        for block in heads.into_iter().filter(|&it| !lines[it].closes).map(|it| block(&lines[it..]))
        {
            if !blocks.contains(&block) {
                blocks.push(block);
            }
        }
        // One stray bracket is a block of its own.
        blocks.extend(
            line_at(*offset).filter(|&it| lines[it].closes).map(|it| lines[it].range.clone()),
        );
        blocks
    }
}

impl Fault {
    fn of(survey: &Survey) -> Option<Self> {
        let error = survey.diagnostics.iter().find(|it| is_error(it) && it.code == Code::SYNTAX)?;
        let file = Files::new(survey.batch.sources().files()).at(error.span).clone();
        let within = |start: u32| (start.checked_sub(file.base)).map(|it| it as usize);
        let labels = error.labels.iter().filter_map(|it| within(it.0.start)).collect();
        let offset = within(error.span.start).filter(|_| !file.is_library)?;
        Some(Self { file, offset, labels })
    }
}

/// A line that is not blank.
struct Line {
    /// From its first token to its end.
    range: Range<usize>,
    depth: usize,
    /// Whether it starts by closing a block.
    closes: bool,
}

fn lines(text: &[u8]) -> Vec<Line> {
    let (mut lines, mut start) = (Vec::new(), 0);
    for line in text.split_inclusive(|&it| it == b'\n') {
        let code = line.trim_ascii_start();
        let (depth, end) = (line.len() - code.len(), start + line.len());
        let closes = matches!(code, [b'}' | b')' | b']', ..]) || code.trim_ascii_end() == b"end";
        lines.extend((!code.is_empty()).then_some(Line {
            range: start + depth..end,
            depth,
            closes,
        }));
        start = end;
    }
    lines
}

/// The first of some lines, those that are indented under it, and any that close them.
fn block(lines: &[Line]) -> Range<usize> {
    let (head, rest) = (&lines[0], &lines[1..]);
    let inside =
        rest.iter().take_while(|it| it.depth > head.depth || it.depth == head.depth && it.closes);
    head.range.start..inside.last().unwrap_or(head).range.end
}

fn blanked(text: &[u8], range: Range<usize>) -> Arc<[u8]> {
    let mut text = text.to_vec();
    text[range].iter_mut().filter(|it| !it.is_ascii_whitespace()).for_each(|it| *it = b' ');
    text.into()
}
