//! From text to token trees.

use std::cell::LazyCell;

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::{Code, Diagnostic, Source};

use super::token::{Delimiter, Spacing, Token, TokenKind};
use super::{Result, error};
use crate::hir::Symbol;

/// How deeply brackets may nest, since every later pass recurses into them.
const MAX_DEPTH: usize = 10_000;

/// Longer ones come first.
const PUNCTUATION: [&str; 45] = [
    "<<=", ">>=", "...", "..=", "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=",
    "*=", "/=", "%=", "^=", "&=", "|=", "<<", ">>", "..", ".", ",", ";", ":", "=", "&", "<", ">",
    "+", "-", "*", "/", "%", "^", "!", "|", "@", "#", "$", "?", "~",
];

/// The tokens of a file.
pub(crate) fn file(source: &Source) -> Result<Vec<Token>> {
    let text = &*source.text();
    let comments = LazyCell::new(|| comments(source));
    let is_in_comment = |at: &usize| {
        comments.get(comments.partition_point(|it| it.end <= *at)).is_some_and(|it| it.contains(at))
    };
    if let Some(at) = source.stray_bytes().find(|at| !is_in_comment(at)) {
        let error = error(source.span(at..at + 1), "this is not valid UTF-8");
        return Err(error.note("save the file as UTF-8").into());
    }
    let is_script = text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('['));
    let at = if is_script { text.find('\n').unwrap_or(text.len()) } else { 0 };
    Lexer { text, at, base: source.base }.trees()
}

/// The tokens of text that the compiler wrote, whose spans are offsets into it.
pub(crate) fn generated(text: &str) -> Result<Vec<Token>> {
    Lexer { text, at: 0, base: 0 }.trees()
}

/// Where a file's comments are, as far as it can be read.
pub(crate) fn comments(source: &Source) -> Vec<std::ops::Range<usize>> {
    let text = &*source.text();
    let (mut lexer, mut comments) = (Lexer { text, at: 0, base: source.base }, Vec::new());
    while let (start, Some(first)) = (lexer.at, lexer.peek(0)) {
        if lexer.rest().starts_with("//") {
            lexer.take_while(|c| c != '\n');
            comments.push(start..lexer.at);
        } else if lexer.rest().starts_with("/*") && lexer.block_comment().is_ok() {
            comments.push(start..lexer.at);
        } else if first.is_whitespace() || "()[]{}".contains(first) {
            lexer.at += first.len_utf8();
        } else if lexer.at > start || lexer.token(first, false).is_err() {
            break;
        }
    }
    comments
}

/// Whether an error is that the text ends inside a bracket, a string or a comment.
pub(crate) fn is_unclosed(error: &Diagnostic) -> bool {
    error.message.ends_with("is never closed")
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    base: u32,
}

/// A group that has not been closed yet.
struct Open {
    delimiter: Delimiter,
    span: Span,
    spacing: Spacing,
    before: Vec<Token>,
}

impl<'a> Lexer<'a> {
    fn trees(mut self) -> Result<Vec<Token>> {
        let (mut tokens, mut open) = (Vec::<Token>::new(), Vec::<Open>::new());
        loop {
            let spacing = self.skip_blanks()?;
            let start = self.at;
            let Some(first) = self.peek(0) else { break };
            let delimiter = match first {
                '(' | ')' => Delimiter::Parenthesis,
                '[' | ']' => Delimiter::Bracket,
                '{' | '}' => Delimiter::Brace,
                _ => {
                    let kind = self.token(first, tokens.last().is_some_and(|it| it.is(".")))?;
                    tokens.push(Token { spacing, ..Token::new(kind, self.since(start)) });
                    continue;
                }
            };
            self.at += 1;
            let span = self.since(start);
            if matches!(first, '(' | '[' | '{') {
                if open.len() == MAX_DEPTH {
                    let message = format!("this is nested more than {MAX_DEPTH} levels deep");
                    return Err(Diagnostic::error(Code::LIMIT, span, message).into());
                }
                open.push(Open { delimiter, span, spacing, before: std::mem::take(&mut tokens) });
                continue;
            }
            let stray = || error(span, format!("there is nothing for this `{first}` to close"));
            let group = open.pop().ok_or_else(stray)?;
            if group.delimiter != delimiter {
                let [opener, closer] = group.delimiter.spelling();
                let error = error(group.span, format!("this `{opener}` is closed by `{first}`"));
                return Err(error.label(span, format!("expected `{closer}`")).into());
            }
            let kind =
                TokenKind::Group(delimiter, std::mem::replace(&mut tokens, group.before).into());
            tokens.push(Token { spacing: group.spacing, ..Token::new(kind, group.span.to(span)) });
        }
        let Some(group) = open.pop() else { return Ok(tokens) };
        let [opener, closer] = group.delimiter.spelling();
        self.at = self.text.trim_end().len();
        let error =
            error(self.since(self.at), format!("expected `{closer}`, found the end of the file"));
        Err(error.label(group.span, format!("this `{opener}` is still open")).into())
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn peek(&self, ahead: usize) -> Option<char> {
        self.rest().chars().nth(ahead)
    }

    fn since(&self, start: usize) -> Span {
        Span::new(self.base + start as u32, self.base + self.at as u32)
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !wanted(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    fn unclosed(&self, start: usize, what: &str, closer: &str) -> Diagnostic {
        let span = Span::new(self.base + start as u32, self.base + start as u32 + 1);
        error(span, format!("this {what} is never closed"))
            .note(format!("add `{closer}` where it should end"))
    }

    fn skip_blanks(&mut self) -> Result<Spacing> {
        let start = self.at;
        loop {
            self.take_while(char::is_whitespace);
            if self.rest().starts_with("//") {
                self.take_while(|c| c != '\n');
            } else if self.rest().starts_with("/*") {
                self.block_comment()?;
            } else {
                return Ok(match &self.text[start..self.at] {
                    "" => Spacing::Joint,
                    gap if gap.ends_with('\n') => Spacing::Margin,
                    gap if gap.contains('\n') => Spacing::Line,
                    _ => Spacing::Space,
                });
            }
        }
    }

    fn block_comment(&mut self) -> Result<()> {
        let (start, mut depth) = (self.at, 0);
        loop {
            match self.text.as_bytes()[self.at..] {
                [b'/', b'*', ..] => (self.at, depth) = (self.at + 2, depth + 1),
                [b'*', b'/', ..] => (self.at, depth) = (self.at + 2, depth - 1),
                [] => return Err(self.unclosed(start, "comment", "*/").into()),
                _ => self.at += 1,
            }
            if depth == 0 {
                return Ok(());
            }
        }
    }

    fn token(&mut self, first: char, after_dot: bool) -> Result<TokenKind> {
        let start = self.at;
        match first {
            '0'..='9' => self.number(after_dot),
            '"' => self.quoted(start, '"')?,
            '\'' if self.peek(1).is_some_and(is_word_part) && self.peek(2) != Some('\'') => {
                self.at += 1;
                self.take_while(is_word_part);
                if self.peek(0) != Some('\'') {
                    return Ok(TokenKind::Lifetime(Symbol::new(&self.text[start..self.at])));
                }
                self.at += 1;
            }
            '\'' => self.quoted(start, '\'')?,
            _ if is_word_start(first) => match (self.take_while(is_word_part), self.peek(0)) {
                ("r", Some('#')) if self.peek(1).is_some_and(is_word_start) => {
                    self.at += 1;
                    return Ok(TokenKind::Raw(Symbol::new(self.take_while(is_word_part))));
                }
                ("r" | "br" | "cr", Some('"' | '#')) => self.raw_string(start)?,
                ("b" | "c", Some('"')) => self.quoted(start, '"')?,
                ("b", Some('\'')) => self.quoted(start, '\'')?,
                (word, _) => return Ok(TokenKind::Word(Symbol::new(word))),
            },
            _ => {
                let found = PUNCTUATION.iter().find(|it| self.rest().starts_with(*it));
                self.at += found.map_or(first.len_utf8(), |it| it.len());
                return found.map(|it| TokenKind::Punctuation(Symbol::new(it))).ok_or_else(|| {
                    let code = u32::from(first);
                    let message = format!("the character U+{code:04X} cannot be used here");
                    error(self.since(start), message).into()
                });
            }
        }
        Ok(TokenKind::Literal(self.text[start..self.at].into()))
    }

    /// After a dot it is a tuple's field, so that `pair.0.1` has no fraction.
    fn number(&mut self, after_dot: bool) {
        let is_decimal = !matches!(self.rest().as_bytes(), [b'0', b'x' | b'o' | b'b', ..]);
        let is_digit = |c: char| c.is_ascii_digit() || c == '_';
        if is_decimal && !after_dot {
            self.take_while(is_digit);
            let goes_on = |c| c == '.' || is_word_start(c);
            if self.peek(0) == Some('.') && !self.peek(1).is_some_and(goes_on) {
                self.at += 1;
                if self.take_while(is_digit).is_empty() {
                    return;
                }
            }
            if let [b'e' | b'E', b'+' | b'-', ..] = self.rest().as_bytes() {
                self.at += 2;
            }
        }
        self.take_while(is_word_part);
    }

    fn quoted(&mut self, start: usize, quote: char) -> Result<()> {
        let mut characters = self.rest().char_indices().skip(1);
        while let Some((offset, character)) = characters.next() {
            match character {
                '\\' => _ = characters.next(),
                '\n' if quote == '\'' => break,
                _ if character == quote => {
                    self.at += offset + 1;
                    return Ok(());
                }
                _ => {}
            }
        }
        let what = if quote == '"' { "string" } else { "character" };
        Err(self.unclosed(start, what, &quote.to_string()).into())
    }

    fn raw_string(&mut self, start: usize) -> Result<()> {
        let closer = format!("\"{}", self.take_while(|c| c == '#'));
        let length = self.rest().strip_prefix('"').and_then(|body| body.find(&closer));
        self.at +=
            1 + length.ok_or_else(|| self.unclosed(start, "string", &closer))? + closer.len();
        Ok(())
    }
}

fn is_word_start(character: char) -> bool {
    character == '_' || character.is_alphabetic()
}

fn is_word_part(character: char) -> bool {
    let is_combining = matches!(character, '\u{300}'..='\u{36F}');
    character == '_' || character.is_alphanumeric() || is_combining
}
