//! Tokens spelt out for tree-sitter, with the way back from each offset.
//!
//! The grammar is shown nothing that it has no need to parse: no comments, attributes, contents of
//! strings or arguments of macros. Where it would misread a token, it is shown another that parses
//! as the real one should, so names and operators are always read from the tokens.

use frontdoor_sdk::surface::Span;
use rustc_hash::FxHashMap;

use super::attribute::Attributes;
use super::token::{Delimiter, Fragment, Spacing, Token, TokenKind, is_keyword};
use super::{Result, error};
use crate::expand::ends_with_statement;

#[derive(Default)]
pub(super) struct Text<'t> {
    pub spelling: String,
    places: Vec<Place<'t>>,
    /// By the offset of what they come before.
    attributes: FxHashMap<usize, Attributes>,
    /// Those that have been read since the last token.
    pending: Option<(Span, Attributes)>,
    /// The `#![...]` outside any group.
    pub inner: Attributes,
    /// The innermost group.
    within: Option<Delimiter>,
}

/// A token, or one delimiter of a group.
#[derive(Clone, Copy)]
pub(super) struct Place<'t> {
    offset: usize,
    pub span: Span,
    pub token: &'t Token,
}

impl<'t> Text<'t> {
    pub(super) fn new(tokens: &'t [Token]) -> Result<Self> {
        let mut text = Self::default();
        text.tokens(tokens)?;
        text.refuse_pending()?;
        Ok(text)
    }

    /// What was spelt at an offset, or last before it.
    pub(super) fn place(&self, offset: usize) -> Place<'t> {
        self.places[self.places.partition_point(|it| it.offset <= offset).saturating_sub(1)]
    }

    /// The token that follows the one at an offset.
    pub(super) fn after(&self, offset: usize) -> Option<&'t Token> {
        self.places.get(self.places.partition_point(|it| it.offset <= offset)).map(|it| it.token)
    }

    /// Whether the token at an offset is directly among a `match`'s arms or a struct's fields.
    pub(super) fn is_among_arms_or_fields(&self, offset: usize) -> bool {
        let span = self.place(offset).span;
        let opener = self.places.iter().rfind(|it| {
            let whole = it.token.span;
            it.offset < offset && whole.start < span.start && span.end < whole.end
        });
        let Some(opener) = opener else { return false };
        let Some(inside) = opener.token.inside(Delimiter::Brace) else { return false };
        let header = self.spelling[..opener.offset].rsplit([';', '{', '}']).next().unwrap_or("");
        inside.iter().any(|it| it.is("=>")) || header.split_whitespace().any(|it| it == "struct")
    }

    pub(super) fn attributes(&self, offset: usize) -> Option<&Attributes> {
        self.attributes.get(&offset)
    }

    fn tokens(&mut self, tokens: &'t [Token]) -> Result<()> {
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            let (before, after) = (&tokens[..index], &tokens[index + 1..]);
            index += 1;
            match &token.kind {
                TokenKind::Group(Delimiter::Fragment(kind), inside) => {
                    if needs_parentheses(*kind, inside, before.last(), after.first()) {
                        self.group(token, Delimiter::Parenthesis, inside)?;
                        continue;
                    }
                    self.tokens(inside)?;
                    let is_let = *kind == Fragment::Stmt && inside[0].is("let");
                    if is_let && !after.first().is_some_and(|it| it.is(";")) {
                        self.push(";", token, token.span);
                    }
                }
                TokenKind::Group(delimiter, _) if ends_with_macro(before) => {
                    self.group(token, *delimiter, &[])?;
                }
                TokenKind::Group(delimiter, inside) => self.group(token, *delimiter, inside)?,
                _ if let Some(length) = self.attribute(token, after)? => index += length,
                // The grammar has no empty lists of generics, which repetitions make.
                _ if token.is("<") && after.first().is_some_and(|it| it.is(">")) => index += 1,
                // Where an operator could follow, the grammar takes `||` for one, and not for a closure.
                _ if matches!(token.text(), "||" | "&&") && self.begins_operand(before) => {
                    self.push(if token.is("||") { "| |" } else { "& &" }, token, token.span);
                }
                _ => self.push(disguise(token, before, after), token, token.span),
            }
        }
        Ok(())
    }

    /// Whether what follows these tokens is a new expression, though they could end one.
    fn begins_operand(&self, before: &[Token]) -> bool {
        let Some(last) = before.last() else { return false };
        let is_braced = self.within == Some(Delimiter::Brace)
            && last.unwrapped().inside(Delimiter::Brace).is_some();
        matches!(last.text(), "break" | "return") || (is_braced && ends_with_statement(before))
    }

    /// Takes an attribute aside, and says how many of the tokens after its `#` it has.
    fn attribute(&mut self, hash: &Token, after: &[Token]) -> Result<Option<usize>> {
        match after {
            _ if !hash.is("#") => Ok(None),
            [group, ..] if let Some(inside) = group.inside(Delimiter::Bracket) => {
                let (_, pending) = self.pending.get_or_insert((group.span, Attributes::default()));
                pending.add(inside, group.span).map(|()| Some(1))
            }
            [bang, group, ..] if let Some(inside) = group.inside(Delimiter::Bracket) => {
                if self.within.is_none() {
                    self.inner.add(inside, group.span)?;
                }
                Ok(bang.is("!").then_some(2))
            }
            _ => Ok(None),
        }
    }

    fn refuse_pending(&self) -> Result<()> {
        match self.pending {
            Some((span, _)) => Err(error(span, "there is nothing after this attribute").into()),
            None => Ok(()),
        }
    }

    fn group(&mut self, token: &'t Token, delimiter: Delimiter, inside: &'t [Token]) -> Result<()> {
        let ([open, close], Span { start, end }) = (delimiter.spelling(), token.span);
        self.push(open, token, Span::new(start, end.min(start + 1)));
        let outer = self.within.replace(delimiter);
        self.tokens(inside)?;
        self.within = outer;
        self.refuse_pending()?;
        self.spelling.push(' ');
        self.mark(close, token, Span::new(end.saturating_sub(1).max(start), end));
        Ok(())
    }

    /// Lines and the margin are kept, because they guide the reporting of errors.
    fn push(&mut self, spelling: &str, token: &'t Token, span: Span) {
        self.spelling.push_str(match token.spacing {
            Spacing::Margin => "\n",
            Spacing::Line => "\n ",
            Spacing::Joint if spelling == "!" && self.spelling.ends_with("macro_rules") => "",
            Spacing::Joint | Spacing::Space => " ",
        });
        if let Some((_, attributes)) = self.pending.take() {
            self.attributes.insert(self.spelling.len(), attributes);
        }
        self.mark(spelling, token, span);
    }

    fn mark(&mut self, spelling: &str, token: &'t Token, span: Span) {
        self.places.push(Place { offset: self.spelling.len(), span, token });
        self.spelling.push_str(spelling);
    }
}

/// Whether a group after these tokens belongs to a macro's call or definition.
fn ends_with_macro(tokens: &[Token]) -> bool {
    let is_name = |token: &Token| {
        token.identifier().is_some() || matches!(token.fragment(), Some((Fragment::Path, _)))
    };
    match tokens {
        [.., name, bang] if bang.is("!") => is_name(name),
        [.., keyword, bang, _] => bang.is("!") && keyword.is("macro_rules"),
        _ => false,
    }
}

/// Whether a fragment would be split by what is around it.
fn needs_parentheses(
    kind: Fragment,
    inside: &[Token],
    before: Option<&Token>,
    after: Option<&Token>,
) -> bool {
    let (before, after) = (before.map_or("", Token::text), after.map_or("", Token::text));
    match (kind, inside) {
        (_, [_]) => false,
        // These may stand in a pattern, where an end of a range can have no parentheses.
        (Fragment::Expr | Fragment::Literal, [sign, _]) if sign.is("-") => after == ".",
        (Fragment::Expr, _) => !inside.iter().all(|it| it.is("::") || it.identifier().is_some()),
        (Fragment::Pat, _) => inside.iter().any(|it| it.is("|")),
        (Fragment::Ty, _) => before == "as" && after.starts_with('<'),
        _ => false,
    }
}

/// What the grammar is shown for a token.
fn disguise<'t>(token: &'t Token, before: &[Token], after: &[Token]) -> &'t str {
    let next = after.first();
    let next_text =
        next.map_or("", |it| it.fragment().and_then(|it| it.1.first()).unwrap_or(it).text());
    let previous = |back: usize| before.len().checked_sub(back).map(|index| &before[index]);
    let previous_is = |back, text| previous(back).is_some_and(|it| it.is(text));
    match &token.kind {
        // The grammar lacks the pattern `Pair { 0: x }`.
        TokenKind::Literal(_) if next_text == ":" => "name",
        TokenKind::Literal(text) if text.starts_with(|c: char| c.is_ascii_digit()) => {
            if text.bytes().all(|it| it.is_ascii_digit()) { text } else { "0" }
        }
        TokenKind::Literal(text) if text.ends_with('\'') => "'c'",
        TokenKind::Literal(_) => "\"\"",
        TokenKind::Raw(_) => "name",
        TokenKind::Lifetime(_) if previous_is(1, "break") => "",
        TokenKind::Lifetime(name) => name,
        _ => match token.text() {
            "$crate" => "crate",
            // In `fn(&_)`, it would be read as a pattern.
            "_" if previous_is(1, "&") || previous_is(1, "mut") => "name",
            // The grammar ends a `break` before `-`, `*` or a bracket, but not a `yield`.
            "break" => "yield",
            // Likewise it reads `a..-b` as `(a..) - b`, and it lacks `..=b`.
            ".." if previous(1).is_some_and(ends_operand)
                && (matches!(next_text, "-" | "*" | "&" | "<")
                    || next.is_some_and(|it| it.inside(Delimiter::Bracket).is_some())) =>
            {
                "..="
            }
            "..=" if !previous(1).is_some_and(ends_operand) => "..",
            // After a type, it takes the `<` for the start of arguments.
            "<=" if previous_is(2, "as") => "==",
            "::" if next_text == "<" && after.get(1).is_some_and(|it| it.is(">")) => "",
            // These are ordinary names almost everywhere.
            "union" if next.is_some_and(|it| it.identifier().is_some()) => "union",
            "raw" if matches!(next_text, "const" | "mut") => "raw",
            "default" | "gen" | "raw" | "union" => "name",
            "macro_rules" => "macro_rules",
            _ if next_text == "!" && token.identifier().is_some() => "name",
            text => text,
        },
    }
}

fn ends_operand(token: &Token) -> bool {
    match token.kind {
        TokenKind::Word(word) => !is_keyword(&word),
        TokenKind::Punctuation(text) => text == "?",
        // Before a pattern, this is the end of the last arm.
        TokenKind::Group(Delimiter::Brace, _) => false,
        _ => true,
    }
}
