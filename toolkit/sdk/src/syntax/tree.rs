//! A parsed file.

use std::fmt;

use tree_sitter::{Language, Parser};

use super::{Grammar, Node, Symbols, errors};
use crate::{Code, Diagnostic, Source};

/// How deeply syntax may nest. Every later pass may recurse this far on the compiler's stack.
const MAX_DEPTH: usize = 100_000;

/// Beyond this depth a printed tree is indented no further, so that its size stays linear.
const MAX_INDENT: usize = 64;

/// A file and its syntax tree, whose kinds are `K`. It prints as an outline, for `dump`.
pub struct Tree<K: Grammar> {
    source: Source,
    raw: tree_sitter::Tree,
    pub(super) symbols: &'static Symbols<K>,
}

impl<K: Grammar> Tree<K> {
    /// Parses a file. There is a tree even if it has [`errors`](Self::errors).
    pub fn parse(source: Source) -> Self {
        let symbols = K::symbols();
        let raw = parser(&symbols.language).parse(&source.bytes, None);
        Self { raw: raw.expect("nothing cancels this parse"), source, symbols }
    }

    /// The file.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The node for the whole file.
    pub fn root(&self) -> Node<'_, K> {
        Node { raw: self.raw.root_node(), tree: self }
    }

    /// Its syntax errors, each at the first token that cannot continue the program, or else the
    /// place where it nests [too deeply](Self::too_deep). A tree without any follows its grammar.
    pub fn errors(&self) -> Vec<Diagnostic> {
        match self.too_deep() {
            Some(limit) => vec![limit],
            None => errors::find(&self.source, &self.symbols.language, &self.raw),
        }
    }

    /// A `limit` diagnostic, if the tree is too deep to be walked by recursion.
    pub fn too_deep(&self) -> Option<Diagnostic> {
        let mut cursor = self.raw.walk();
        let mut depth = 0;
        while depth <= MAX_DEPTH {
            // A subtree is no deeper than it is large, so most are never entered.
            if depth + cursor.node().descendant_count() > MAX_DEPTH && cursor.goto_first_child() {
                depth += 1;
                continue;
            }
            while !cursor.goto_next_sibling() {
                depth = cursor.goto_parent().then(|| depth - 1)?;
            }
        }
        let span = self.source.span(cursor.node().byte_range());
        let message = format!("this is nested more than {MAX_DEPTH} levels deep");
        Some(
            Diagnostic::error(Code::LIMIT, span, message).note("split it into smaller definitions"),
        )
    }
}

pub(super) fn parser(language: &Language) -> Parser {
    let mut parser = Parser::new();
    parser.set_language(language).expect("the grammar was generated for this tree-sitter");
    parser
}

impl<K: Grammar> fmt::Display for Tree<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut cursor = self.raw.walk();
        let mut depth = 0;
        loop {
            let node = cursor.node();
            if node.is_named() || node.is_missing() || cursor.field_id().is_some() {
                write!(f, "{:1$}", "", 2 * depth.min(MAX_INDENT))?;
                if let Some(field) = cursor.field_name() {
                    write!(f, "{field}: ")?;
                }
                let missing = if node.is_missing() { "MISSING " } else { "" };
                write!(f, "{missing}{} {:?}", node.kind(), node.byte_range())?;
                if node.is_named() && node.child_count() == 0 {
                    let text = String::from_utf8_lossy(&self.source.bytes[node.byte_range()]);
                    write!(f, " {text:?}")?;
                }
                writeln!(f)?;
            }
            if cursor.goto_first_child() {
                depth += 1;
                continue;
            }
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return Ok(());
                }
                depth -= 1;
            }
        }
    }
}
