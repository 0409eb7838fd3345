//! One node of a syntax tree.

use std::{fmt, iter};

use frontdoor_surface::{At, Ident, Path, Span};
use tree_sitter::TreeCursor;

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
    pub(super) raw: tree_sitter::Node<'t>,
    pub(super) tree: &'t Tree<K>,
}

impl<'t, K: Grammar> Node<'t, K> {
    /// What it is.
    pub fn kind(self) -> K {
        if self.raw.is_missing() { K::ERROR } else { self.tree.symbols.kind(self.raw.kind_id()) }
    }

    /// The grammar's name for its kind, or a token's spelling.
    pub fn kind_name(self) -> &'t str {
        self.raw.kind()
    }

    /// Whether there is a syntax error anywhere inside it.
    pub fn has_error(self) -> bool {
        self.raw.has_error()
    }

    /// Where it is written.
    pub fn span(self) -> Span {
        self.tree.source().span(self.tree.range(self.raw))
    }

    /// The builder for Surface at its span.
    pub fn at(self) -> At {
        At(self.span())
    }

    /// Its source.
    pub fn bytes(self) -> &'t [u8] {
        &self.tree.source().bytes[self.tree.range(self.raw)]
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
        let raw = self.raw.child_by_field_id(self.tree.symbols.field(field))?;
        Some(Self { raw, ..self })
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
        let wanted = Some(self.tree.symbols.field(field));
        self.walk(move |cursor| cursor.field_id().map(u16::from) == wanted)
    }

    /// Its named children.
    pub fn children(self) -> impl Iterator<Item = Self> + use<'t, K> {
        self.parts().filter(|part| part.raw.is_named())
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
        self.parts().filter(|part| !part.raw.is_named())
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
        self.walk(|_| true)
    }

    /// Itself and every named node inside it, in source order, without recursion.
    pub fn descendants(self) -> impl Iterator<Item = Self> + use<'t, K> {
        let mut pending = vec![self];
        iter::from_fn(move || {
            let node = pending.pop()?;
            if node.raw.named_child_count() > 0 {
                let first = pending.len();
                pending.extend(node.children());
                pending[first..].reverse();
            }
            Some(node)
        })
    }

    /// The untyped node, for whatever this wrapper lacks.
    pub fn raw(self) -> tree_sitter::Node<'t> {
        self.raw
    }

    /// The parts at which `wanted` holds. Fields are left to it because finding one climbs through
    /// every hidden rule above, which is quadratic in a list that the grammar nests.
    fn walk<F: Fn(&TreeCursor) -> bool>(
        self,
        wanted: F,
    ) -> impl Iterator<Item = Self> + use<'t, K, F> {
        let mut cursor = self.raw.walk();
        let mut more = cursor.goto_first_child();
        iter::from_fn(move || {
            while more {
                let raw = cursor.node();
                let is_wanted = !raw.is_extra() && wanted(&cursor);
                more = cursor.goto_next_sibling();
                if is_wanted {
                    return Some(Self { raw, ..self });
                }
            }
            None
        })
    }
}

impl<K: Grammar> PartialEq for Node<'_, K> {
    fn eq(&self, other: &Self) -> bool {
        self.raw == other.raw
    }
}

impl<K: Grammar> Eq for Node<'_, K> {}

impl<K: Grammar> fmt::Debug for Node<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.raw.fmt(f)
    }
}
