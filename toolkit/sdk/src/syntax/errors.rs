//! Syntax errors: where the parser got stuck, and what would have let it go on.
//!
//! A tree shows only how the parser recovered, and an `ERROR` node may begin pages before the
//! mistake. So a file with errors is parsed again while listening to the parser's log, which tells
//! the position and state in which it failed. Logging is slow, so the parts of the tree that are far
//! from any error are reused.

use std::ops::{ControlFlow, Range};
use std::sync::{Arc, Mutex};

use tree_sitter::{Language, LogType, Node, ParseOptions, ParseState, Tree};

use super::memory::edit;
use super::tree::parser;
use crate::prose::{self, quoted};
use crate::{Code, Diagnostic, Source};

/// The most failures followed in one file.
const MAX_FAILURES: usize = 50;
/// The most alternatives that are worth listing.
const MAX_LISTED: usize = 4;
/// The most bytes parsed in the search for tokens that would mend one file.
const REPAIR_BUDGET: usize = 2 << 20;
/// How many tokens past a failure that search reads.
const LOOKAHEAD: usize = 40;
/// How many bytes on each side of an error are read again, so that the parser meets it token by token.
const VICINITY: usize = 1000;

const BRACKETS: [(&str, &str); 3] = [("(", ")"), ("[", "]"), ("{", "}")];
const CATEGORIES: [&str; 5] = ["declaration", "expression", "pattern", "statement", "type"];
/// Tokens that commonly continue or end a construct. They are tried before the rest, because
/// wherever one operator would mend the text, every operator would.
const JOINTS: [&str; 13] =
    [")", "]", "}", "->", "=>", "do", "done", "else", "end", "in", "of", "then", "with"];

pub(super) fn find(source: &Source, language: &Language, tree: &Tree) -> Vec<Diagnostic> {
    let root = tree.root_node();
    if !root.has_error() {
        return Vec::new();
    }
    let items = Vec::from_iter(root.children(&mut root.walk()));
    let in_margin =
        |item: &&Node| item.start_position().column == 0 && !item.is_error() && !item.is_extra();
    let margins = items.iter().filter(in_margin).map(Node::start_byte).collect();
    let inner = items.iter().flat_map(|item| Vec::from_iter(item.children(&mut item.walk())));
    let inner = inner.filter(|it| in_margin(&it));
    let outer = items.iter().copied().filter(|item| !root.is_error() && !item.has_error());
    let starts = inner.chain(outer).map(|item| item.start_byte()).collect();
    let (leaves, budget) = (leaves(root), REPAIR_BUDGET);
    let mut file = File { source, language, leaves, margins, starts, budget };

    let mut diagnostics = Vec::new();
    let mut previous = None;
    for failure in failures(language, &source.bytes, Some(&sound_parts(tree, source)), MAX_FAILURES)
    {
        // A failure echoes the one before, unless an item has begun in the margin since. It belongs
        // to an attempt at recovery that the parser gave up, unless the tree has an error there.
        let next = file.leaves.get(file.index(failure)).map_or(usize::MAX, Node::start_byte);
        let is_in_tree = |item: &Node| {
            item.has_error() && item.start_byte() <= next && failure.offset <= item.end_byte()
        };
        if previous.replace(failure.offset).is_none_or(|previous| {
            file.margins.iter().any(|&start| previous < start && start < failure.offset)
                && items.iter().any(is_in_tree)
        }) {
            diagnostics.push(file.describe(failure));
        }
    }
    if diagnostics.is_empty() {
        // A grammar can ask for an error node without the parser ever failing.
        let span = source.span(first_error(root).byte_range());
        diagnostics.push(Diagnostic::error(Code::SYNTAX, span, "this is not valid syntax"));
    }
    diagnostics
}

/// A point from which the parser could not go on.
#[derive(Clone, Copy, Default)]
struct Failure {
    /// The end of the last token that it accepted.
    offset: usize,
    state: u16,
}

/// A tree in which all that is near an error counts as changed.
fn sound_parts(tree: &Tree, source: &Source) -> Tree {
    let (mut parts, mut pending, mut done) = (tree.clone(), vec![tree.root_node()], 0);
    while let Some(node) = pending.pop() {
        let first = pending.len();
        if !node.is_error() {
            pending.extend(node.children(&mut node.walk()).filter(Node::has_error));
            pending[first..].reverse();
        }
        if pending.len() == first && node.end_byte() >= done {
            // Going further than is needed makes few edits of many errors.
            done = node.end_byte() + VICINITY;
            let text = &source.bytes[..source.bytes.len().min(done + VICINITY)];
            parts.edit(&edit(node.start_byte().saturating_sub(VICINITY), text, text));
        }
    }
    parts
}

/// The first `limit` failures in `text`, given any tree of it.
fn failures(language: &Language, text: &[u8], old: Option<&Tree>, limit: usize) -> Vec<Failure> {
    let line_ends = text.iter().enumerate().filter(|&(_, &byte)| byte == b'\n');
    let lines: Vec<usize> = [0].into_iter().chain(line_ends.map(|(index, _)| index + 1)).collect();
    let found = Arc::new(Mutex::new(Vec::new()));
    let sink = Arc::clone(&found);
    let (mut current, mut furthest) = (Failure::default(), None::<Failure>);

    // The parser follows several readings at once. It logs `detect_error` as each fails, and
    // `resume` when none is left.
    let mut parser = parser(language);
    parser.set_logger(Some(Box::new(move |kind, line| {
        if kind != LogType::Parse {
        } else if line.starts_with("process ") {
            let start = lines.get(logged(line, "row:")).copied().unwrap_or_default();
            let state = logged(line, "state:") as u16;
            current = Failure { offset: start + logged(line, "col:"), state };
        } else if line.starts_with("detect_error") {
            furthest = furthest.filter(|other| other.offset >= current.offset).or(Some(current));
        } else if line.starts_with("resume ") {
            sink.lock().unwrap().extend(furthest.take());
        }
    })));
    let mut stop = |_: &ParseState| match found.lock().unwrap().len() < limit {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    };
    let options = ParseOptions::new().progress_callback(&mut stop);
    parser.parse_with_options(&mut |at, _| text.get(at..).unwrap_or_default(), old, Some(options));
    found.lock().unwrap().iter().copied().take(limit).collect()
}

/// The number after `key` in a line of the parser's log.
fn logged(line: &str, key: &str) -> usize {
    let value = line.split_once(key).and_then(|(_, rest)| rest.split(',').next());
    value.and_then(|digits| digits.parse().ok()).unwrap_or_default()
}

/// The tokens of a file, without comments or those that the parser invented.
fn leaves(root: Node<'_>) -> Vec<Node<'_>> {
    let (mut leaves, mut cursor) = (Vec::new(), root.walk());
    loop {
        let node = cursor.node();
        if !node.is_extra() || node.is_error() {
            if cursor.goto_first_child() {
                continue;
            }
            leaves.extend((!node.byte_range().is_empty()).then_some(node));
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return leaves;
            }
        }
    }
}

fn first_error(mut node: Node<'_>) -> Node<'_> {
    while let Some(child) = node.children(&mut node.walk()).find(Node::has_error) {
        node = child;
    }
    node
}

struct File<'t> {
    source: &'t Source,
    language: &'t Language,
    leaves: Vec<Node<'t>>,
    /// The starts of the top-level items that begin in the first column.
    margins: Vec<usize>,
    /// Other places where an item seems to start, for a file with long stretches between those.
    starts: Vec<usize>,
    budget: usize,
}

impl<'t> File<'t> {
    /// The position among the leaves of the token that the parser could not accept.
    fn index(&self, failure: Failure) -> usize {
        self.leaves.partition_point(|leaf| leaf.end_byte() <= failure.offset)
    }

    fn describe(&mut self, failure: Failure) -> Diagnostic {
        let index = self.index(failure);
        if let Some(quote) = self.open_quote(index) {
            let span = self.source.span(quote.byte_range());
            return Diagnostic::error(Code::SYNTAX, span, "this string is never closed")
                .note("add a `\"` where it should end");
        }
        let (range, found) = match self.leaves.get(index) {
            Some(leaf) => {
                let range = leaf.start_byte().max(failure.offset)..leaf.end_byte();
                (range.clone(), self.excerpt(range))
            }
            None => {
                let end = self.source.bytes.len();
                (end..end, "the end of the file".to_owned())
            }
        };
        let expected = self.expected(failure, index);
        let message = match expected.as_slice() {
            [] => format!("did not expect {found} here"),
            _ => format!("expected {}, found {found}", prose::list(&expected, "or")),
        };
        let start = range.start;
        let mut diagnostic = Diagnostic::error(Code::SYNTAX, self.source.span(range), message);
        if let Some(before) = self.leaves[..index].last()
            && self.source.bytes[before.end_byte()..start].contains(&b'\n')
            && (!expected.is_empty() || index == self.leaves.len())
        {
            let span = self.source.span(before.byte_range());
            diagnostic = diagnostic.label(span, "something is missing after this");
        }

        let next = self.leaves.get(index).map(Node::kind);
        let closes = BRACKETS.iter().any(|&(_, close)| next == Some(close));
        match self.unclosed(index) {
            Some((_, close)) if next == Some(close) => diagnostic,
            Some((open, close))
                if closes || next.is_none() || expected.contains(&quoted(close)) =>
            {
                let span = self.source.span(open.byte_range());
                diagnostic.label(span, format!("this `{}` is still open", open.kind()))
            }
            None if closes => diagnostic.caption("there is nothing for this to close"),
            _ => diagnostic,
        }
    }

    /// The start of a token, quoted.
    fn excerpt(&self, range: Range<usize>) -> String {
        let text = String::from_utf8_lossy(&self.source.bytes[range]);
        let line = text.lines().next().unwrap_or_default().trim_end_matches(' ');
        match line.chars().next() {
            Some('"') => "a string".to_owned(),
            None => "the end of the line".to_owned(),
            Some(first) if first.is_control() || first.is_whitespace() || is_invisible(first) => {
                format!("the character U+{:04X}", first as u32)
            }
            Some(_) => {
                quoted(line.chars().take_while(|c| !c.is_control()).take(24).collect::<String>())
            }
        }
    }

    /// The quote that opens a string, if the file ends inside one or a stray one is the failure.
    fn open_quote(&self, index: usize) -> Option<Node<'t>> {
        let text = |leaf: &Node| &self.source.bytes[leaf.byte_range()];
        match self.leaves.get(index) {
            Some(leaf) => (leaf.is_error() && text(leaf).starts_with(b"\"")).then_some(*leaf),
            None => {
                let quotes = Vec::from_iter(self.leaves.iter().filter(|leaf| leaf.kind() == "\""));
                quotes.last().filter(|_| quotes.len() % 2 == 1).map(|&&quote| quote)
            }
        }
    }

    /// The innermost bracket that is open before a token, and what would close it.
    fn unclosed(&self, index: usize) -> Option<(Node<'t>, &'static str)> {
        let mut open = Vec::new();
        for leaf in &self.leaves[..index] {
            if let Some(&(_, close)) = BRACKETS.iter().find(|pair| pair.0 == leaf.kind()) {
                open.push((*leaf, close));
            } else {
                open.pop_if(|(_, close)| *close == leaf.kind());
            }
        }
        open.pop()
    }

    /// What could have come instead of the token at `index`, if that can be put briefly.
    fn expected(&mut self, failure: Failure, index: usize) -> Vec<String> {
        let language = self.language;
        let symbols =
            Vec::from_iter(language.lookahead_iterator(failure.state).into_iter().flatten());
        let name = |&symbol: &u16| language.node_kind_for_id(symbol).unwrap_or_default();
        // An extra, such as a comment, leaves the parser in the state that it was in.
        let visible = symbols.iter().filter(|&&symbol| {
            language.node_kind_is_visible(symbol)
                && language.next_state(failure.state, symbol) != failure.state
        });
        let (named, tokens): (Vec<u16>, Vec<u16>) =
            visible.partition(|&&symbol| language.node_kind_is_named(symbol));
        // Opening a bracket or a string swallows an error without mending it.
        let opens = |token: &&str| token.contains(['(', '[', '{', '"', '\'']);
        let tokens = distinct(tokens.iter().map(name).filter(|token| !opens(token)));

        let mut phrases = self.categories(&symbols);
        if phrases.is_empty() {
            // A state's tokens include some that are legal only in other surroundings.
            phrases.extend(self.repairs(&tokens, failure.offset, index).into_iter().map(quoted));
        }
        if phrases.is_empty() {
            let kinds = distinct(named.iter().map(name));
            phrases.extend(kinds.iter().map(|kind| prose::a(&kind.replace('_', " "))));
            phrases.extend(tokens.iter().map(quoted));
        }
        if phrases.len() > MAX_LISTED {
            phrases.clear();
        }
        phrases
    }

    /// The broad categories among `symbols`, which a grammar gives by naming its supertypes.
    fn categories(&self, symbols: &[u16]) -> Vec<String> {
        let supertypes = symbols.iter().filter(|&&id| self.language.node_kind_is_supertype(id));
        let names = supertypes.filter_map(|&id| self.language.node_kind_for_id(id));
        let nouns =
            names.filter_map(|name| name.rsplit('_').find(|word| CATEGORIES.contains(word)));
        distinct(nouns).into_iter().map(prose::a).collect()
    }

    /// Those of `tokens` that best mend the text when they are inserted at `offset`, which is
    /// before the leaf at `index`.
    fn repairs<'a>(&mut self, tokens: &[&'a str], offset: usize, index: usize) -> Vec<&'a str> {
        let ahead = |count: usize| {
            let leaf = self.leaves.get(index + count).or(self.leaves.last());
            leaf.map_or(offset, |leaf| leaf.end_byte().max(offset))
        };
        let start = self.margins.iter().copied().rfind(|&start| start < offset).unwrap_or(0);
        let nearer = self.starts.iter().copied().filter(|&it| start < it && it < offset);
        let start = nearer.max().filter(|_| offset - start > VICINITY).unwrap_or(start);
        let (before, after) = self.source.bytes[start..ahead(LOOKAHEAD)].split_at(offset - start);
        let Some(budget) = self.budget.checked_sub(tokens.len() * (before.len() + after.len()))
        else {
            return Vec::new();
        };
        let next_few = ahead(2) - offset;
        self.budget = budget;

        // The tokens that get furthest into `after`, and at least `least` bytes.
        let best = |tokens: &[&'a str], least: usize| {
            let reach = |token: &str| {
                let mended = [before, b" ", token.as_bytes(), b" ", after].concat();
                let failure = failures(self.language, &mended, None, 1).pop();
                failure
                    .map_or(usize::MAX, |it| it.offset)
                    .checked_sub(before.len() + 1 + token.len())
                    .map(|reach| reach.min(after.len() + 2))
            };
            let reaches = Vec::from_iter(tokens.iter().map(|&token| (token, reach(token))));
            let most = reaches.iter().map(|&(_, reach)| reach).fold(Some(least), Option::max);
            let best = reaches.into_iter().filter(|&(_, reach)| reach == most);
            Some(Vec::from_iter(best.map(|(token, _)| token))).filter(|best| !best.is_empty())
        };
        let (joints, others): (Vec<_>, Vec<_>) = tokens.iter().partition(|it| JOINTS.contains(it));
        best(&joints, next_few)
            .or_else(|| best(&others, next_few))
            // More than one token is missing. If a construct is still open, name the first.
            .or_else(|| {
                failures(self.language, before, None, 1).pop().and_then(|_| best(&joints, 0))
            })
            .unwrap_or_default()
    }
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut names = Vec::from_iter(names);
    names.sort_unstable();
    names.dedup();
    names
}

/// Whether it is one of the characters of no width that come with pasted text.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}
