//! One node of a syntax tree.

use std::ops::Range;
use std::{fmt, iter, ptr};

use frontdoor_surface::{At, Ident, Path, Span};

use super::table::Row;
use super::{Grammar, Tree};

/// A node of a [`Tree`] whose kinds are `K`.
///
/// Comments and the grammar's other extras are never among its children.
///
/// ```
/// # fn generated_parser() -> frontdoor_sdk::tree_sitter::Language { unreachable!() }
/// use frontdoor_sdk::surface::Expr;
/// use frontdoor_sdk::syntax::Node;
///
/// frontdoor_sdk::grammar! {
///     language = generated_parser();
///     enum Kind { Call, Identifier }
///     enum Field { Function, Argument }
/// }
///
/// fn lower(node: Node<'_, Kind>) -> Expr {
///     match node.kind() {
///         Kind::Identifier => node.at().variable(node.path()),
///         Kind::Call => {
///             let function = lower(node.required(Field::Function));
///             node.at().apply(function, node.fields(Field::Argument).map(lower))
///         }
///         Kind::Error | Kind::Other => node.at().error(),
///     }
/// }
/// ```
#[derive(Clone, Copy)]
pub struct Node<'t, K: Grammar> {
    pub(super) index: u32,
    pub(super) tree: &'t Tree<K>,
}

impl<'t, K: Grammar> Node<'t, K> {
    /// What it is.
    pub fn kind(self) -> K {
        if self.row().is_missing { K::ERROR } else { self.tree.symbols.kind(self.row().kind) }
    }

    /// The grammar's name for its kind, or a token's spelling.
    pub fn kind_name(self) -> &'t str {
        self.tree.symbols.name(self.row().kind)
    }

    /// Whether it is one of the grammar's rules, and not a keyword or punctuation.
    pub fn is_named(self) -> bool {
        self.row().is_named
    }

    /// Whether there is a syntax error anywhere inside it.
    pub fn has_error(self) -> bool {
        self.row().has_error
    }

    /// Its bytes in its file.
    pub fn range(self) -> Range<usize> {
        self.row().range()
    }

    /// Where it is written.
    pub fn span(self) -> Span {
        self.tree.source().span(self.range())
    }

    /// The builder for Surface at its span.
    pub fn at(self) -> At {
        At(self.span())
    }

    /// Its source.
    pub fn bytes(self) -> &'t [u8] {
        &self.tree.source().bytes[self.range()]
    }

    /// Its source, as far as that is valid UTF-8. A string literal needs [`bytes`](Self::bytes).
    pub fn text(self) -> &'t str {
        self.bytes().utf8_chunks().next().map_or("", |chunk| chunk.valid())
    }

    /// Its text, as a name being bound.
    pub fn ident(self) -> Ident {
        self.at().ident(self.text())
    }

    /// Its text, as a name being used.
    pub fn path(self) -> Path {
        self.at().path(self.text())
    }

    /// The first child in a field.
    pub fn field(self, field: K::Field) -> Option<Self> {
        self.fields(field).next()
    }

    /// The child in a field that the grammar always fills.
    ///
    /// # Panics
    ///
    /// If there is none, as can happen in a node that [has an error](Self::has_error).
    #[track_caller]
    pub fn required(self, field: K::Field) -> Self {
        self.field(field).expect("the grammar always fills this field")
    }

    /// Every child in a field.
    pub fn fields(self, field: K::Field) -> impl Iterator<Item = Self> + use<'t, K> {
        let wanted = self.tree.symbols.field(field);
        self.parts().filter(move |part| part.row().field == wanted)
    }

    /// Its named children.
    pub fn children(self) -> impl Iterator<Item = Self> + use<'t, K> {
        self.parts().filter(|part| part.is_named())
    }

    /// Its first child of a kind.
    pub fn child(self, kind: K) -> Option<Self> {
        self.children().find(|child| child.kind() == kind)
    }

    /// Its children of a kind.
    pub fn children_of(self, kind: K) -> impl Iterator<Item = Self> + use<'t, K> {
        self.children().filter(move |child| child.kind() == kind)
    }

    /// Its own keywords and punctuation.
    pub fn tokens(self) -> impl Iterator<Item = Self> + use<'t, K> {
        self.parts().filter(|part| !part.is_named())
    }

    /// The first of its own tokens with this spelling.
    pub fn token(self, spelling: &str) -> Option<Self> {
        self.tokens().find(|token| token.kind_name() == spelling)
    }

    /// Whether it has a token of its own with this spelling.
    pub fn has(self, spelling: &str) -> bool {
        self.token(spelling).is_some()
    }

    /// Its named children and its tokens, in order.
    pub fn parts(self) -> impl Iterator<Item = Self> + use<'t, K> {
        self.within(|_| false).filter(|part| !part.row().is_extra)
    }

    /// Itself and every named node inside it, in source order, without recursion.
    pub fn descendants(self) -> impl Iterator<Item = Self> + use<'t, K> {
        let is_child = |row: &Row| row.is_named && !row.is_extra;
        iter::once(self).chain(self.within(is_child).filter(move |it| is_child(it.row())))
    }

    /// The node that it is a part of.
    pub fn parent(self) -> Option<Self> {
        (self.index > 0).then(|| Self { index: self.index - self.row().up, ..self })
    }

    /// What its parent has just before it, even a comment or text that the parser skipped.
    pub fn previous(self) -> Option<Self> {
        let before = self.index.checked_sub(1).map(|index| Self { index, ..self });
        let parent = self.parent()?;
        let ancestors = iter::successors(before, |it| it.parent());
        ancestors.take_while(|&it| it != parent).last()
    }

    /// Likewise just after it.
    pub fn next(self) -> Option<Self> {
        (self.end() < self.parent()?.end()).then(|| Self { index: self.end(), ..self })
    }

    fn row(self) -> &'t Row {
        &self.tree.rows[self.index as usize]
    }

    /// The index after its last descendant.
    fn end(self) -> u32 {
        self.index + self.row().size
    }

    /// Its parts and extras, each followed by its own if it `is_entered`.
    fn within<F: Fn(&Row) -> bool>(
        self,
        is_entered: F,
    ) -> impl Iterator<Item = Self> + use<'t, K, F> {
        let (mut index, end) = (self.index + 1, self.end());
        iter::from_fn(move || {
            let node = (index < end).then_some(Self { index, ..self })?;
            index = if is_entered(node.row()) { index + 1 } else { node.end() };
            Some(node)
        })
    }
}

impl<K: Grammar> PartialEq for Node<'_, K> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && ptr::eq(self.tree, other.tree)
    }
}

impl<K: Grammar> Eq for Node<'_, K> {}

impl<K: Grammar> fmt::Debug for Node<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?}", self.kind_name(), self.range())
    }
}
