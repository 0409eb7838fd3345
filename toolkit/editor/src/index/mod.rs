//! What each name in a program means, by its place in the source.

mod complete;
mod declared;
mod repair;
mod spelling;
mod used;

use std::path::Path;

use frontdoor_driver::{Inputs, Survey};
use frontdoor_sdk::{Facts, Mention, Source, Symbol, SymbolKind};
use frontdoor_surface::Span;

pub(crate) use repair::Surveyor;
pub(crate) use spelling::{is_word, occurrences, word_around};

/// The files that spans point into, in the order of their places.
pub(crate) struct Files(Vec<Source>);

impl Files {
    pub(crate) fn new(files: impl Iterator<Item = Source>) -> Self {
        Self(files.collect())
    }

    /// The file in which a span starts.
    pub(crate) fn at(&self, span: Span) -> &Source {
        &self.0[self.0.partition_point(|file| file.base <= span.start).saturating_sub(1)]
    }

    /// The user's file with this path.
    pub(crate) fn named(&self, path: &Path) -> Option<&Source> {
        self.0.iter().find(|file| !file.is_library && Path::new(&*file.path) == path)
    }

    /// What is written in a span, or nothing if that is not within one file.
    pub(crate) fn text(&self, span: Span) -> &[u8] {
        let Source { bytes, base, .. } = self.at(span);
        let [start, end] = [span.start, span.end].map(|it| it.wrapping_sub(*base) as usize);
        bytes.get(start..end).unwrap_or_default()
    }
}

/// The facts about one program.
pub(crate) struct Index {
    pub(crate) inputs: Inputs,
    pub(crate) files: Files,
    symbols: Vec<Symbol>,
    /// In order, and one for each place. Definitions are among them.
    mentions: Vec<Mention>,
    /// The names in scope at the top of the file in focus, where its language lists them.
    names: Option<Vec<String>>,
}

/// A symbol of an outline, and those inside it.
pub(crate) struct Heading<'a> {
    pub(crate) symbol: &'a Symbol,
    pub(crate) children: Vec<Heading<'a>>,
}

impl Index {
    pub(crate) fn new(mut survey: Survey) -> Self {
        let files = Files::new(survey.batch.sources().files());
        let mut all = std::mem::take(&mut survey.facts);
        all.push(used::facts(&survey, &files));
        let (mut symbols, mut mentions) = (Vec::new(), Vec::new());
        for Facts { symbols: defined, mentions: used } in all {
            let written = defined.iter().filter(|it| !files.at(it.span).is_library);
            let written = written.filter(|it| spelling::whole(&files, it.span, &it.name).is_some());
            mentions.extend(written.map(|Symbol { span, signature, .. }| Mention {
                span: *span,
                definition: Some(*span),
                signature: signature.clone(),
            }));
            mentions.extend(used);
            symbols.extend(defined);
        }
        mentions.sort_by_key(|it| it.span.start);
        mentions.dedup_by(|later, first| later.span.start < first.span.end);
        Self { inputs: survey.inputs, files, symbols, mentions, names: survey.names }
    }

    /// What is at an offset, or ends there.
    pub(crate) fn mention(&self, offset: u32) -> Option<Mention> {
        let before = &self.mentions[..self.mentions.partition_point(|it| it.span.start <= offset)];
        let found = before.last().filter(|it| offset <= it.span.end);
        found.cloned().or_else(|| self.by_spelling(offset))
    }

    /// A name that leaves nothing in Core, as in a signature or a list of exports, is taken for the
    /// one definition of that spelling in its file.
    fn by_spelling(&self, offset: u32) -> Option<Mention> {
        let file = self.files.at(Span::new(offset, offset));
        let span = file.span(word_around(&file.bytes, (offset - file.base) as usize));
        let word = self.files.text(span);
        let mut alike = self.defined_in(file).filter(|it| self.files.text(it.span) == word);
        let only = alike.next().filter(|first| alike.all(|it| it.span == first.span))?;
        Some(Mention { span, definition: Some(only.span), signature: only.signature.clone() })
    }

    /// Every mention of the definition at an offset of a file.
    pub(crate) fn references(&self, path: &str, offset: u32) -> impl Iterator<Item = &Mention> {
        let file = self.files.0.iter().find(|file| &*file.path == path);
        let start = file.map(|file| file.base + offset);
        let is_of_it = move |it: &&Mention| it.definition.is_some_and(|it| Some(it.start) == start);
        self.mentions.iter().filter(is_of_it)
    }

    /// Whether no other file can mention a definition.
    pub(crate) fn is_local(&self, definition: Span) -> bool {
        self.symbols.iter().any(|it| it.span == definition && it.kind == SymbolKind::Local)
    }

    fn defined_in(&self, file: &Source) -> impl Iterator<Item = &Symbol> {
        let whole = file.span(0..file.bytes.len());
        let is_in = move |it: &&Symbol| it.span.start < it.span.end && covers(whole, it.span);
        self.symbols.iter().filter(|it| it.kind != SymbolKind::Local).filter(is_in)
    }

    /// A file's definitions, nested as they are written.
    pub(crate) fn outline(&self, file: &Source) -> Vec<Heading<'_>> {
        let mut symbols = Vec::from_iter(self.defined_in(file));
        symbols.sort_by_key(|it| (it.extent.start, std::cmp::Reverse(it.extent.end), it.span));
        symbols.dedup_by_key(|it| it.span);
        let mut outline = Vec::new();
        for symbol in symbols {
            let mut level: &mut Vec<Heading> = &mut outline;
            while level.last().is_some_and(|it| covers(it.symbol.extent, symbol.extent)) {
                level = &mut level.last_mut().expect("it has just been seen").children;
            }
            level.push(Heading { symbol, children: Vec::new() });
        }
        outline
    }
}

fn covers(outer: Span, inner: Span) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}
