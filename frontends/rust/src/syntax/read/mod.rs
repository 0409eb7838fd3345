//! From tree-sitter's tree to the [`ast`](super::ast), refusing what the grammar is too lenient about.

mod expr;
mod item;
mod pattern;
mod types;

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::syntax::Tree;
use frontdoor_sdk::{Code, Diagnostic, Source};

use super::ast::{Expr, ExprKind, Item, MacroCall, Name, Pat, Stmt, Type};
use super::attribute::Attributes;
use super::grammar::{Field, Kind, Node};
use super::text::Text;
use super::token::{self, Context, Delimiter, Token, TokenKind, is_keyword};
use super::{Errors, Result, error, literal};
use crate::error::rustc;
use crate::hir::{Mutability, Symbol};

/// Parses what a macro's call has expanded to, or was given.
#[derive(Clone, Copy, Default)]
pub(crate) struct Parser {
    pub span: Span,
    pub site: Span,
    pub depth: u32,
}

/// The tokens that a tree was parsed from.
struct Reader<'t> {
    text: &'t Text<'t>,
    parser: Parser,
}

impl Parser {
    pub(crate) fn within(call: &MacroCall) -> Self {
        Self { span: call.span, site: call.site, depth: call.depth + 1 }
    }

    pub(super) fn file(tokens: &[Token]) -> Result<(Attributes, Vec<Item>)> {
        Self::default().run(tokens, |it, root| Ok((it.text.inner.clone(), it.items(root)?)))
    }

    pub(crate) fn items(self, tokens: &[Token]) -> Result<Vec<Item>> {
        self.run(tokens, |it, root| it.items(root))
    }

    pub(crate) fn stmts(self, tokens: &[Token]) -> Result<Vec<Stmt>> {
        let block = self.group(Delimiter::Brace, tokens);
        self.run(&[block], |it, root| it.stmts(first(first(root))))
    }

    pub(crate) fn expr(self, tokens: &[Token]) -> Result<Expr> {
        // Most of what is passed to macros is this simple.
        if let [only] = tokens
            && let Token { kind, span, context, .. } = only.unwrapped()
            && let Some(kind) = match (kind, only.unwrapped().identifier()) {
                (TokenKind::Literal(text), _) => {
                    Some(ExprKind::Literal(literal::decode(text, *span)?))
                }
                (_, Some(text)) => {
                    Some(ExprKind::Path(Name { text, span: *span, context: *context }.into()))
                }
                _ => None,
            }
        {
            return Ok(Expr { span: *span, site: self.site_of(*span, *context), kind });
        }
        let statement = [self.group(Delimiter::Parenthesis, tokens), self.punctuation(";")];
        self.run(&statement, |it, root| match first(first(root)) {
            node if node.kind() == Kind::ParenthesizedExpression => it.expr(first(node)),
            _ => Err(error(self.span, "expected this macro to give one expression").into()),
        })
    }

    pub(crate) fn pat(self, tokens: &[Token]) -> Result<Pat> {
        let pattern = self.group(Delimiter::Parenthesis, tokens);
        let statement = [self.word("let"), pattern, self.punctuation(";")];
        self.run(&statement, |it, root| it.pat(first(root).required(Field::Pattern)))
    }

    pub(crate) fn ty(self, tokens: &[Token]) -> Result<Type> {
        let ty = self.group(Delimiter::Parenthesis, tokens);
        let statement =
            [self.word("let"), self.word("_"), self.punctuation(":"), ty, self.punctuation(";")];
        self.run(&statement, |it, root| it.ty(first(root).required(Field::Type)))
    }

    fn word(self, text: &str) -> Token {
        Token::new(TokenKind::Word(Symbol::new(text)), self.span)
    }

    fn punctuation(self, text: &str) -> Token {
        Token::new(TokenKind::Punctuation(Symbol::new(text)), self.span)
    }

    fn group(self, delimiter: Delimiter, tokens: &[Token]) -> Token {
        Token::new(TokenKind::Group(delimiter, tokens.into()), self.span)
    }

    fn site_of(self, span: Span, context: Context) -> Span {
        if context == Context::ROOT { span } else { self.site }
    }

    fn run<T>(self, tokens: &[Token], read: impl FnOnce(&Reader, Node) -> Result<T>) -> Result<T> {
        let text = Text::new(tokens)?;
        let tree =
            Tree::<Kind>::parse_in_pieces(Source::new("", &text.spelling), None, is_between_items);
        let reader = Reader { text: &text, parser: self };
        let errors = Vec::from_iter(tree.errors().into_iter().map(|it| reader.restore(it)));
        if errors.is_empty() { read(&reader, tree.root()) } else { Err(Errors(errors)) }
    }
}

/// A cut inside an item leaves its brackets open, which is an error.
fn is_between_items(before: &[u8], after: &[u8]) -> bool {
    let starts = ["enum ", "fn ", "impl ", "pub ", "struct "];
    before.ends_with(b"}\n") && starts.iter().any(|start| after.starts_with(start.as_bytes()))
}

/// The first child of a node that always has one.
fn first(node: Node<'_>) -> Node<'_> {
    node.children().next().expect("the grammar gives it a child")
}

fn last(node: Node<'_>) -> Node<'_> {
    node.parts().last().expect("the grammar gives it a part")
}

fn mutability(node: Node) -> Mutability {
    if node.child(Kind::MutableSpecifier).is_some() { Mutability::Mut } else { Mutability::Not }
}

impl<'t> Reader<'t> {
    /// Moves one of the grammar's errors from the text to the tokens.
    fn restore(&self, mut error: Diagnostic) -> Diagnostic {
        let place = |span: Span| self.text.place(span.start as usize);
        let found = place(error.span);
        // The message quotes what the grammar saw, which may have been a disguise.
        let seen = self.text.spelling.get(error.span.start as usize..error.span.end as usize);
        if let Some(seen) = seen
            && !matches!(found.token.kind, TokenKind::Group(..))
            && let Some((before, after)) = error.message.rsplit_once(&format!("`{seen}`"))
        {
            let written = token::Spelt(std::slice::from_ref(found.token));
            error.message = format!("{before}`{written}`{after}");
        }
        // The start of a comment swallows any mistake, but does not mend it.
        if error.message.starts_with("expected `/")
            && let Some((_, found)) = error.message.split_once(", found ")
        {
            error.message = format!("did not expect {found} here");
        }
        // Brackets balance, so what seems to be an unfinished block is an unfinished statement.
        if matches!(found.token.kind, TokenKind::Word(_) | TokenKind::Literal(_))
            && let Some(rest) = error.message.strip_prefix("expected `}`")
        {
            error.message = format!("expected `;`{rest}");
            error.labels.retain(|(_, text)| !text.ends_with("is still open"));
        }
        let ends_line = error.message.starts_with("expected `;`")
            || error.message.starts_with("expected `,`")
                && self.text.is_among_arms_or_fields(error.span.start as usize);
        error.span = found.span;
        error.labels.iter_mut().for_each(|(span, _)| *span = place(*span).span);
        // These separators are missed at the end of their line, and not at the start of the next.
        if ends_line && let [(before, _)] = error.labels[..] {
            (error.span, error.labels) = (before, vec![(found.span, "before this".into())]);
        }
        if self.parser.depth > 0 && found.token.context != Context::ROOT {
            error = error.label(self.parser.site, "in this macro call");
        }
        error
    }

    /// The first token of a node.
    fn token(&self, node: Node) -> &'t Token {
        self.text.place(node.range().start).token
    }

    fn extent(&self, first: Node, last: Node) -> (Span, Context) {
        let end = |offset| {
            let place = self.text.place(offset);
            (place.span, place.token.context)
        };
        token::join(end(first.range().start), end(last.range().end.saturating_sub(1)))
    }

    fn span(&self, node: Node) -> Span {
        self.extent(node, node).0
    }

    fn expected<T>(&self, what: &str, node: Node) -> Result<T> {
        let place = self.text.place(node.range().start);
        let found = match &place.token.kind {
            TokenKind::Group(delimiter, _) => delimiter.spelling()[0].to_owned(),
            _ => token::Spelt(std::slice::from_ref(place.token)).to_string(),
        };
        Err(error(place.span, format!("expected {what}, found `{found}`")).into())
    }

    fn unsupported<T>(&self, what: &str, node: Node) -> Result<T> {
        Err(crate::error::unsupported(self.span(node), what).into())
    }

    /// An identifier, a lifetime, a label or a tuple's field.
    fn name(&self, node: Node) -> Result<Name> {
        let &Token { ref kind, span, context, .. } = self.token(node);
        let text = match *kind {
            TokenKind::Word(word) if is_keyword(&word) => {
                let error = error(span, format!("expected a name, found the keyword `{word}`"));
                return Err(error.note(format!("write `r#{word}` to use it as a name")).into());
            }
            TokenKind::Word(text) | TokenKind::Raw(text) | TokenKind::Lifetime(text) => text,
            TokenKind::Literal(ref digits) => Symbol::new(digits),
            _ => return self.expected("a name", node),
        };
        Ok(Name { text, span, context })
    }

    fn is_wild(&self, node: Node) -> bool {
        node.parts().next().is_none() && self.token(node).is("_")
    }

    fn attributes(&self, node: Node) -> Attributes {
        self.text.attributes(node.range().start).cloned().unwrap_or_default()
    }

    fn is_enabled(&self, node: Node) -> bool {
        self.text.attributes(node.range().start).is_none_or(|it| !it.is_disabled)
    }

    /// Refuses an attribute that is on a kind of item or statement which cannot have it.
    fn placed_rightly(&self, list: Node) -> Result<()> {
        for node in list.children() {
            let Some(attributes) = self.text.attributes(node.range().start) else { continue };
            let is_macro = [Some(node), node.children().next()]
                .iter()
                .any(|it| it.is_some_and(|it| it.kind() == Kind::MacroInvocation));
            if let Some(test) = attributes.get("test")
                && node.kind() != Kind::FunctionItem
                && (!is_macro || list.kind() == Kind::Block)
            {
                return Err(error(test.span, "only a function can be a test").into());
            }
            if let Some(derive) = attributes.get("derive").filter(|_| !attributes.is_disabled)
                && !matches!(node.kind(), Kind::StructItem | Kind::EnumItem | Kind::UnionItem)
            {
                let message = "only a struct or an enum can derive a trait";
                return Err(rustc("E0774", Code::REJECTED, derive.span, message).into());
            }
        }
        Ok(())
    }

    /// The members of a list that `cfg` leaves in. To the grammar, `_` is mere punctuation.
    fn members<'n>(&self, list: Node<'n>) -> impl Iterator<Item = Node<'n>> {
        list.parts().filter(|&it| (it.is_named() || it.bytes() == b"_") && self.is_enabled(it))
    }

    fn each<'n, T>(
        &self,
        list: Node<'n>,
        read: impl Fn(&Self, Node<'n>) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.members(list).map(|it| read(self, it)).collect()
    }

    fn optional<'n, T>(
        &self,
        node: Node<'n>,
        field: Field,
        read: impl Fn(&Self, Node<'n>) -> Result<T>,
    ) -> Result<Option<T>> {
        node.field(field).map(|it| read(self, it)).transpose()
    }

    fn macro_call(&self, node: Node) -> Result<MacroCall> {
        let (span, context) = self.extent(node, node);
        let Some(tokens) = self.token(last(node)).contents().cloned() else {
            return self.expected("brackets", last(node));
        };
        let path = self.path(node.required(Field::Macro))?;
        Ok(MacroCall {
            span,
            site: self.parser.site_of(span, context),
            depth: self.parser.depth,
            path,
            tokens,
        })
    }

    /// Whether a macro's call that stands alone is followed by a semicolon. It is refused if it needs one.
    fn macro_semicolon(&self, node: Node, may_be_value: bool) -> Result<bool> {
        let next = self.text.after(node.range().end - 1);
        let semicolon = next.is_some_and(|it| it.is(";"));
        let is_braced = self.token(last(node)).inside(Delimiter::Brace).is_some();
        if semicolon || is_braced || may_be_value {
            return Ok(semicolon);
        }
        Err(error(self.span(last(last(node))), "expected `;` after this macro call").into())
    }
}
