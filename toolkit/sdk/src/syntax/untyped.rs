//! A parsed file whose grammar is known only at run time.

use std::fmt;

use tree_sitter::Language;

use super::table::{self, Row};
use super::{errors, memory, tree};
use crate::{Diagnostic, Source};

/// As [`Tree`](super::Tree), for a grammar that was loaded rather than built in.
///
/// ```no_run
/// # use frontdoor_sdk::{Source, syntax::UntypedTree};
/// # fn loaded_parser() -> frontdoor_sdk::tree_sitter::Language { unreachable!() }
/// let tree = UntypedTree::parse(&loaded_parser(), Source::new("answer.calc", "let answer = 42"));
/// assert!(tree.errors().is_empty());
/// assert_eq!(tree.source().span(tree.root().byte_range()).end, 15);
/// ```
pub struct UntypedTree {
    source: Source,
    raw: tree_sitter::Tree,
}

impl UntypedTree {
    /// Parses a file. There is a tree even if it has [`errors`](Self::errors).
    pub fn parse(language: &Language, source: Source) -> Self {
        Self { raw: memory::parse(language, &source.bytes), source }
    }

    /// The file.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The node for the whole file.
    pub fn root(&self) -> tree_sitter::Node<'_> {
        self.raw.root_node()
    }

    /// As [`Tree::errors`](super::Tree::errors).
    pub fn errors(&self) -> Vec<Diagnostic> {
        match tree::too_deep(&self.rows(), &self.source) {
            Some(limit) => vec![limit],
            None => errors::find(&self.source, &self.raw.language(), &self.raw),
        }
    }

    fn rows(&self) -> Vec<Row> {
        table::flatten(self.root(), 0, &[])
    }
}

impl fmt::Display for UntypedTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        tree::outline(f, &self.rows(), &self.raw.language(), &self.source)
    }
}
