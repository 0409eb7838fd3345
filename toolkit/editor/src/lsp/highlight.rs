//! Colours, from a grammar's query or else from the names of its nodes.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;

use frontdoor_driver::Language;
use frontdoor_sdk::syntax::{Memory, UntypedTree};
use frontdoor_sdk::tree_sitter::{Node, Query, QueryCursor, StreamingIterator};
use frontdoor_sdk::{Highlights, Source};
use lsp_server::ErrorCode;
use lsp_types::SemanticToken;

use super::Failure;
use super::position::{Lines, units};

/// The protocol's types of token that are used.
pub(super) const TYPES: [&str; 14] = [
    "keyword",
    "comment",
    "string",
    "number",
    "operator",
    "function",
    "macro",
    "type",
    "enumMember",
    "property",
    "parameter",
    "variable",
    "namespace",
    "decorator",
];

/// A place in [`TYPES`], or none for what is left plain.
type Colour = Option<u8>;

/// The type for the name of a capture, such as `function.macro`, or of a node, such as `line_comment`.
fn colour(name: &str) -> Colour {
    let by_word = |word| {
        let meant = match word {
            "boolean" | "conditional" | "exception" | "include" | "repeat" => "keyword",
            "char" | "character" | "escape" => "string",
            "float" | "int" | "integer" => "number",
            "method" => "function",
            "constant" | "constructor" => "enumMember",
            "field" | "label" | "member" => "property",
            "module" => "namespace",
            "attribute" | "tag" => "decorator",
            other => other,
        };
        TYPES.iter().position(|it| *it == meant).map(|it| it as u8)
    };
    let mut words = name.split(['.', '_']);
    // A later word only refines the first, unless the protocol has a type for it.
    if name.starts_with(['f', 'v']) {
        words.rev().find_map(by_word)
    } else {
        words.find_map(by_word)
    }
}

/// Each language's query, which can take seconds to compile.
#[derive(Default)]
pub(super) struct Highlighters {
    queries: BTreeMap<String, Query>,
    memory: Memory,
}

impl Highlighters {
    pub(super) fn tokens(
        &mut self,
        language: &Language,
        source: Source,
        lines: &Lines,
    ) -> Result<Vec<SemanticToken>, Failure> {
        let Some(Highlights { grammar, query }) = language.highlights() else {
            return Ok(Vec::new());
        };
        let tree = self.memory.during(|| UntypedTree::parse(&grammar, source));
        let text = &*tree.source().bytes;
        let layers = match (query, self.queries.entry(language.name().into())) {
            (None, _) => by_kind(tree.root()),
            (Some(_), Entry::Occupied(query)) => by_query(query.get(), tree.root(), text),
            (Some(query), Entry::Vacant(place)) => {
                let query = Query::new(&grammar, query).map_err(|error| {
                    Failure(
                        ErrorCode::RequestFailed,
                        format!("cannot highlight {}: {error}", language.name()),
                    )
                })?;
                by_query(place.insert(query), tree.root(), text)
            }
        };
        let mut colours = vec![None; text.len()];
        layers.into_iter().for_each(|(range, colour)| colours[range].fill(colour));
        Ok(encode(&colours, lines))
    }
}

/// What to paint, in order. An inner node goes over an outer one, and a later pattern over an earlier.
fn by_query(query: &Query, root: Node, text: &[u8]) -> Vec<(Range<usize>, Colour)> {
    let colours = Vec::from_iter(query.capture_names().iter().map(|name| colour(name)));
    let (mut cursor, mut layers) = (QueryCursor::new(), Vec::new());
    let mut matches = cursor.matches(query, root, text);
    while let Some(found) = matches.next() {
        for capture in found.captures().iter().filter(|it| colours[it.index as usize].is_some()) {
            layers.push((
                capture.node.byte_range(),
                found.pattern_index,
                colours[capture.index as usize],
            ));
        }
    }
    layers.sort_by_key(|(range, pattern, _)| (range.start, Reverse(range.end), *pattern));
    layers.into_iter().map(|(range, _, colour)| (range, colour)).collect()
}

/// The type of each token, by the names of nodes alone, which needs no query to be compiled.
pub(crate) fn sketch(language: &Language, source: Source) -> Vec<(Range<usize>, &'static str)> {
    let Some(Highlights { grammar, .. }) = language.highlights() else { return Vec::new() };
    let layers = by_kind(UntypedTree::parse(&grammar, source).root()).into_iter();
    layers.filter_map(|(range, colour)| Some((range, TYPES[usize::from(colour?)]))).collect()
}

fn by_kind(root: Node) -> Vec<(Range<usize>, Colour)> {
    let (mut cursor, mut layers) = (root.walk(), Vec::new());
    loop {
        let node = cursor.node();
        let (kind, is_leaf) = (node.kind(), node.child_count() == 0);
        let found = match node.is_named() {
            true => colour(kind)
                .filter(|&it| is_leaf || matches!(TYPES[it as usize], "string" | "comment")),
            false if kind.starts_with(char::is_alphabetic) => colour("keyword"),
            false if kind.bytes().all(|it| b"+-*/%<>=!&|^~".contains(&it)) => colour("operator"),
            false => None,
        };
        if found.is_some() {
            layers.push((node.byte_range(), found));
        } else if cursor.goto_first_child() {
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return layers;
            }
        }
    }
}

/// A token for each run of one colour within a line, placed from the one before it.
fn encode(colours: &[Colour], lines: &Lines) -> Vec<SemanticToken> {
    let (mut tokens, mut previous) = (Vec::new(), (0, 0));
    for (line, (start, mut text, mut column)) in (0..).zip(lines.iter()) {
        for run in colours[start..start + text.len()].chunk_by(PartialEq::eq) {
            let (written, rest) = text.split_at(run.len());
            let length = written.iter().copied().map(units).sum();
            if let Some(colour) = run[0] {
                tokens.push(SemanticToken {
                    delta_line: line - previous.0,
                    delta_start: if line == previous.0 { column - previous.1 } else { column },
                    length,
                    token_type: colour.into(),
                    token_modifiers_bitset: 0,
                });
                previous = (line, column);
            }
            (text, column) = (rest, column + length);
        }
    }
    tokens
}
