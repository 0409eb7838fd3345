//! Token trees.

use std::fmt;
use std::sync::Arc;

use frontdoor_sdk::surface::Span;

use crate::hir::{Symbol, data, plain};

plain! {
    /// The macro expansions that have written a token. A variable is seen only by names that the
    /// same ones wrote.
    #[derive(Default)]
    pub(crate) struct Context(pub u32);

    /// What comes before a token.
    pub(crate) enum Spacing { Joint, Space, Line, Margin }

    pub(crate) enum Delimiter {
        Parenthesis,
        Bracket,
        Brace,
        /// Unseen, around what a macro has matched as one piece.
        Fragment(Fragment),
    }

    /// What a macro's variable matches.
    pub(crate) enum Fragment {
        Block, Expr, Ident, Item, Lifetime, Literal, Meta, Pat, PatParam, Path, Stmt, Tt, Ty, Vis,
    }
}

data! {
    pub(crate) struct Token {
        pub kind: TokenKind,
        pub span: Span,
        pub spacing: Spacing,
        /// It has a meaning only within its own crate.
        #[serde(skip)]
        pub context: Context,
    }

    pub(crate) enum TokenKind {
        /// An identifier, a keyword, `_` or `$crate`.
        Word(Symbol),
        /// An identifier after `r#`.
        Raw(Symbol),
        /// A lifetime or a label, with its quote.
        Lifetime(Symbol),
        /// As it is written.
        Literal(Arc<str>),
        Punctuation(Symbol),
        Group(Delimiter, Arc<[Token]>),
    }
}

impl Context {
    /// That of what the user wrote outside any macro's definition.
    pub(crate) const ROOT: Self = Self(0);
}

impl Delimiter {
    pub(crate) fn spelling(self) -> [&'static str; 2] {
        match self {
            Self::Parenthesis => ["(", ")"],
            Self::Bracket => ["[", "]"],
            Self::Brace => ["{", "}"],
            Self::Fragment(_) => ["", ""],
        }
    }
}

#[rustfmt::skip]
pub(crate) fn is_keyword(word: &str) -> bool {
    matches!(
        word,
        "abstract" | "as" | "async" | "await" | "become" | "box" | "break" | "const" | "continue"
            | "do" | "dyn" | "else" | "enum" | "extern" | "false" | "final" | "fn" | "for" | "if"
            | "impl" | "in" | "let" | "loop" | "macro" | "match" | "mod" | "move" | "mut"
            | "override" | "priv" | "pub" | "ref" | "return" | "static" | "struct" | "trait"
            | "true" | "try" | "type" | "typeof" | "unsafe" | "unsized" | "use" | "virtual"
            | "where" | "while" | "yield"
    )
}

impl Token {
    pub(crate) fn new(kind: TokenKind, span: Span) -> Self {
        Self { kind, span, spacing: Spacing::Space, context: Context::ROOT }
    }

    /// The spelling of a word or of punctuation. It is empty for any other token.
    pub(crate) fn text(&self) -> &'static str {
        match self.kind {
            TokenKind::Word(text) | TokenKind::Punctuation(text) => text.as_str(),
            _ => "",
        }
    }

    pub(crate) fn is(&self, text: &str) -> bool {
        self.text() == text
    }

    /// Its name, if it can be a step in a path.
    pub(crate) fn identifier(&self) -> Option<Symbol> {
        match self.kind {
            TokenKind::Word(word) if !is_keyword(&word) && word != "_" => Some(word),
            TokenKind::Raw(name) => Some(name),
            _ => None,
        }
    }

    /// What is inside it, if it is a group with these delimiters.
    pub(crate) fn inside(&self, delimiter: Delimiter) -> Option<&Arc<[Self]>> {
        match &self.kind {
            TokenKind::Group(actual, tokens) if *actual == delimiter => Some(tokens),
            _ => None,
        }
    }

    /// What is inside it, if it is a group whose delimiters are written.
    pub(crate) fn contents(&self) -> Option<&Arc<[Self]>> {
        match &self.kind {
            TokenKind::Group(_, tokens) if self.fragment().is_none() => Some(tokens),
            _ => None,
        }
    }

    pub(crate) fn fragment(&self) -> Option<(Fragment, &[Self])> {
        match &self.kind {
            TokenKind::Group(Delimiter::Fragment(kind), tokens) => Some((*kind, tokens)),
            _ => None,
        }
    }

    /// The one token that a fragment consists of, or else itself.
    pub(crate) fn unwrapped(&self) -> &Self {
        match self.fragment() {
            Some((_, [only])) => only.unwrapped(),
            _ => self,
        }
    }

    /// Whether both are the same token, other than a group, wherever they were written.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        use TokenKind::{Lifetime, Literal, Punctuation, Raw, Word};
        match (&self.kind, &other.kind) {
            (Word(a), Word(b))
            | (Raw(a), Raw(b))
            | (Lifetime(a), Lifetime(b))
            | (Punctuation(a), Punctuation(b)) => a == b,
            (Literal(a), Literal(b)) => a == b,
            _ => false,
        }
    }
}

/// Where something that runs from one token to another is shown. If only one end was written by a
/// macro, that is in the macro.
pub(crate) fn join(first: (Span, Context), last: (Span, Context)) -> (Span, Context) {
    match first.1.cmp(&last.1) {
        std::cmp::Ordering::Equal => (first.0.to(last.0), first.1),
        std::cmp::Ordering::Greater => first,
        std::cmp::Ordering::Less => last,
    }
}

/// Tokens as `stringify!` prints them.
pub(crate) struct Spelt<'a>(pub &'a [Token]);

impl fmt::Display for Spelt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, token) in self.0.iter().enumerate() {
            if index > 0 && is_spaced(&self.0[index - 1], token) {
                f.write_str(" ")?;
            }
            match &token.kind {
                TokenKind::Word(text)
                | TokenKind::Lifetime(text)
                | TokenKind::Punctuation(text) => {
                    f.write_str(text)?;
                }
                TokenKind::Raw(name) => write!(f, "r#{name}")?,
                TokenKind::Literal(text) => f.write_str(text)?,
                TokenKind::Group(delimiter, tokens) => {
                    let [open, close] = delimiter.spelling();
                    let is_loose = tokens.first().is_some_and(|it| it.spacing != Spacing::Joint);
                    let pad = if *delimiter == Delimiter::Brace && is_loose { " " } else { "" };
                    write!(f, "{open}{pad}{}{pad}{close}", Spelt(tokens))?;
                }
            }
        }
        Ok(())
    }
}

fn is_spaced(before: &Token, after: &Token) -> bool {
    let is_punctuation = |token: &Token| matches!(token.kind, TokenKind::Punctuation(_));
    let is_call = before.identifier().is_some() && after.inside(Delimiter::Parenthesis).is_some();
    let clings = (before.is(".") && !is_punctuation(after))
        || (matches!(after.text(), "," | ";" | ".") && !is_punctuation(before));
    after.spacing != Spacing::Joint && !is_call && !clings
}
