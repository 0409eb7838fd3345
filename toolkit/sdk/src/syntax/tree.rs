//! A parsed file.

use std::fmt;
use std::ops::Range;

use frontdoor_surface::Span;
use tree_sitter::{Language, Parser};

use super::{Grammar, Node, Rewrite, Symbols, errors, memory};
use crate::{Code, Diagnostic, Source};

/// How deeply syntax may nest. Every later pass may recurse this far on the compiler's stack.
const MAX_DEPTH: usize = 100_000;

/// Beyond this depth a printed tree is indented no further, so that its size stays linear.
const MAX_INDENT: usize = 64;

/// A file and its syntax tree, whose kinds are `K`. It prints as an outline, for `dump`.
///
/// ```
/// use frontdoor_sdk::syntax::{Grammar, Tree};
/// use frontdoor_sdk::{Diagnostic, Source};
///
/// fn parse<K: Grammar>(source: Source) -> Result<Tree<K>, Vec<Diagnostic>> {
///     let tree = Tree::parse(source);
///     let errors = tree.errors();
///     if errors.is_empty() { Ok(tree) } else { Err(errors) }
/// }
/// ```
pub struct Tree<K: Grammar> {
    source: Source,
    rewrite: Option<Rewrite>,
    raw: tree_sitter::Tree,
    pub(super) symbols: &'static Symbols<K>,
}

impl<K: Grammar> Tree<K> {
    /// Parses a file. There is a tree even if it has [`errors`](Self::errors).
    pub fn parse(source: Source) -> Self {
        Self::new(source, None)
    }

    /// Parses other text in a file's place.
    pub fn parse_rewritten(source: Source, rewrite: Rewrite) -> Self {
        Self::new(source, Some(rewrite))
    }

    fn new(source: Source, rewrite: Option<Rewrite>) -> Self {
        let symbols = K::symbols();
        let text = rewrite.as_ref().map_or(&*source.bytes, |rewrite| &rewrite.text);
        Self { raw: memory::parse(&symbols.language, text), source, rewrite, symbols }
    }

    /// Where a node is in the file.
    pub(super) fn range(&self, node: tree_sitter::Node) -> Range<usize> {
        match &self.rewrite {
            Some(rewrite) => rewrite.original(node.byte_range()),
            None => node.byte_range(),
        }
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
        if let Some(limit) = self.too_deep() {
            return vec![limit];
        }
        let find = |source| errors::find(source, &self.symbols.language, &self.raw);
        let Some(rewrite) = &self.rewrite else { return find(&self.source) };
        let mut errors = find(&Source::new(&self.source.path, &rewrite.text));
        let restore = |span: &mut Span| {
            *span = self.source.span(rewrite.original(span.start as usize..span.end as usize));
        };
        for error in &mut errors {
            restore(&mut error.span);
            error.labels.iter_mut().for_each(|(span, _)| restore(span));
        }
        errors
    }

    /// A `limit` diagnostic, if the tree is too deep to be walked by recursion.
    pub fn too_deep(&self) -> Option<Diagnostic> {
        too_deep(&self.raw, |node| self.source.span(self.range(node)))
    }
}

pub(super) fn too_deep(
    raw: &tree_sitter::Tree,
    span: impl Fn(tree_sitter::Node) -> Span,
) -> Option<Diagnostic> {
    let mut cursor = raw.walk();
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
    let span = span(cursor.node());
    let message = format!("this is nested more than {MAX_DEPTH} levels deep");
    Some(Diagnostic::error(Code::LIMIT, span, message).note("split it into smaller definitions"))
}

pub(super) fn parser(language: &Language) -> Parser {
    let mut parser = Parser::new();
    parser.set_language(language).expect("the grammar was generated for this tree-sitter");
    parser
}

impl<K: Grammar> fmt::Display for Tree<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        outline(f, &self.raw, &self.source, |node| self.range(node))
    }
}

pub(super) fn outline(
    f: &mut fmt::Formatter<'_>,
    raw: &tree_sitter::Tree,
    source: &Source,
    range: impl Fn(tree_sitter::Node) -> Range<usize>,
) -> fmt::Result {
    let mut cursor = raw.walk();
    let mut depth = 0;
    loop {
        let node = cursor.node();
        if node.is_named() || node.is_missing() || cursor.field_id().is_some() {
            write!(f, "{:1$}", "", 2 * depth.min(MAX_INDENT))?;
            if let Some(field) = cursor.field_name() {
                write!(f, "{field}: ")?;
            }
            let missing = if node.is_missing() { "MISSING " } else { "" };
            write!(f, "{missing}{} {:?}", node.kind(), range(node))?;
            if node.is_named() && node.child_count() == 0 {
                let text = String::from_utf8_lossy(&source.bytes[range(node)]);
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
