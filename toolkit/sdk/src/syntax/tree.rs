//! A parsed file.

use std::fmt;
use std::ops::Range;

use frontdoor_surface::Span;
use rayon::prelude::*;
use tree_sitter::{Language, Parser};

use super::table::{self, Row};
use super::{Grammar, Node, Rewrite, Symbols, errors, memory};
use crate::{Code, Diagnostic, Source};

/// How deeply syntax may nest. Every later pass may recurse this far on the compiler's stack.
const MAX_DEPTH: usize = 100_000;

/// The tree of this much text still fits a core's cache.
const PIECE_BYTES: usize = 16 << 10;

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
    pub(super) rows: Vec<Row>,
    /// The parser's own tree, if it has errors to explain.
    broken: Option<tree_sitter::Tree>,
    pub(super) symbols: &'static Symbols<K>,
}

impl<K: Grammar> Tree<K> {
    /// Parses a file. There is a tree even if it has [`errors`](Self::errors).
    pub fn parse(source: Source) -> Self {
        Self::parse_in_pieces(source, None, |_, _| false)
    }

    /// Parses other text in a file's place.
    pub fn parse_rewritten(source: Source, rewrite: Rewrite) -> Self {
        Self::parse_in_pieces(source, Some(rewrite), |_, _| false)
    }

    /// Like either of those, but parses a long text on all cores.
    ///
    /// `may_cut` is given the text before and after the start of a line. It must hold only where a
    /// cut changes no meaning, provided that each piece parses as a file. The root then has the
    /// children of all the pieces' roots. If one has an error, the text is parsed whole.
    pub fn parse_in_pieces(
        source: Source,
        rewrite: Option<Rewrite>,
        may_cut: impl Fn(&[u8], &[u8]) -> bool,
    ) -> Self {
        let symbols = K::symbols();
        let text = rewrite.as_ref().map_or(&*source.bytes, |rewrite| &rewrite.text);
        let read = |piece: Range<usize>| {
            let raw = memory::parse(&symbols.language, &text[piece.clone()]);
            let mut rows = table::flatten(raw.root_node(), piece.start, &symbols.fields);
            if let Some(rewrite) = &rewrite {
                let mut first = 0;
                for row in &mut rows {
                    let Range { start, end } = rewrite.original_from(&mut first, row.range());
                    (row.start, row.end) = (start as u32, end as u32);
                }
            }
            let broken = rows[0].has_error.then_some(raw);
            (rows, broken)
        };
        let sound = |piece| Some(read(piece)).filter(|it| it.1.is_none()).map(|it| it.0);
        let pieces = Some(pieces(text, may_cut)).filter(|it| it.len() > 1 && !memory::is_kept());
        let trees = pieces.and_then(|pieces| pieces.into_par_iter().map(sound).collect());
        let (rows, broken) = match trees {
            Some(trees) => (table::join(trees), None),
            None => read(0..text.len()),
        };
        Self { source, rewrite, rows, broken, symbols }
    }

    /// The file.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The node for the whole file.
    pub fn root(&self) -> Node<'_, K> {
        Node { index: 0, tree: self }
    }

    /// Its syntax errors, each at the first token that cannot continue the program, or else the
    /// place where it nests [too deeply](Self::too_deep). A tree without any follows its grammar.
    pub fn errors(&self) -> Vec<Diagnostic> {
        let (None, Some(raw)) = (self.too_deep(), &self.broken) else {
            return Vec::from_iter(self.too_deep());
        };
        let find = |source| errors::find(source, &self.symbols.language, raw);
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
        too_deep(&self.rows, &self.source)
    }
}

/// Cuts a text at the first line that allows it after each [`PIECE_BYTES`].
fn pieces(text: &[u8], may_cut: impl Fn(&[u8], &[u8]) -> bool) -> Vec<Range<usize>> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    while start < text.len() {
        let is_cut = |&at: &usize| text[at - 1] == b'\n' && may_cut(&text[..at], &text[at..]);
        let end = (start + PIECE_BYTES..text.len()).find(is_cut).unwrap_or(text.len());
        pieces.push(start..end);
        start = end;
    }
    pieces
}

pub(super) fn too_deep(rows: &[Row], source: &Source) -> Option<Diagnostic> {
    let span = source.span(table::deeper_than(rows, MAX_DEPTH)?.range());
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
        outline(f, &self.rows, &self.symbols.language, &self.source)
    }
}

pub(super) fn outline(
    f: &mut fmt::Formatter<'_>,
    rows: &[Row],
    language: &Language,
    source: &Source,
) -> fmt::Result {
    let mut ends = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        while ends.pop_if(|end| *end <= index).is_some() {}
        if row.is_named || row.is_missing || row.field != 0 {
            write!(f, "{:1$}", "", 2 * ends.len().min(MAX_INDENT))?;
            if let Some(field) = language.field_name_for_id(row.field) {
                write!(f, "{field}: ")?;
            }
            let missing = if row.is_missing { "MISSING " } else { "" };
            let kind = language.node_kind_for_id(row.kind).unwrap_or_default();
            write!(f, "{missing}{kind} {:?}", row.range())?;
            if row.is_named && row.size == 1 {
                write!(f, " {:?}", String::from_utf8_lossy(&source.bytes[row.range()]))?;
            }
            writeln!(f)?;
        }
        ends.push(index + row.size as usize);
    }
    Ok(())
}
