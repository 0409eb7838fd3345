//! `format_args!`: its string, and which argument each hole takes.

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::{Code, Diagnostic};

use crate::error::unsupported;
use crate::hir::Symbol;
use crate::syntax::ast::{Expr, ExprKind, Name};
use crate::syntax::token::{Token, TokenKind};
use crate::syntax::{Result, error, literal};

/// The letters that choose a trait, and the constructor of `fmt::Piece` that uses it.
const TRAITS: [(&str, &str); 10] = [
    ("", "display"),
    ("?", "debug"),
    ("x?", "debug"),
    ("X?", "debug"),
    ("x", "lower_hex"),
    ("X", "upper_hex"),
    ("o", "octal"),
    ("b", "binary"),
    ("e", "lower_exp"),
    ("E", "upper_exp"),
];

#[derive(Clone, Debug)]
pub(crate) struct Format {
    pub pieces: Vec<Piece>,
    /// Those that are given, and then the variables that the string names.
    pub arguments: Vec<Expr>,
}

#[derive(Clone, Debug)]
pub(crate) enum Piece {
    Text(String),
    Hole(Hole),
}

#[derive(Clone, Debug)]
pub(crate) struct Hole {
    pub argument: usize,
    /// One of the constructors in [`TRAITS`].
    pub constructor: &'static str,
    pub style: Style,
    pub width: Option<Count>,
    pub precision: Option<Count>,
}

/// What `fmt::Piece::style` takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    pub fill: char,
    /// None, `<`, `^` or `>`, from zero.
    pub align: u8,
    /// A bit for each of `+`, `-`, `#`, `0`, `x?` and `X?`, from the lowest.
    pub flags: u8,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Count {
    Fixed(u16),
    Argument(usize),
}

impl Piece {
    /// The arguments that it takes: its value, its width and its precision.
    pub(crate) fn arguments(&self) -> Vec<usize> {
        let Self::Hole(hole) = self else { return Vec::new() };
        let counts = [hole.width, hole.precision].into_iter().filter_map(|count| match count {
            Some(Count::Argument(index)) => Some(index),
            _ => None,
        });
        std::iter::once(hole.argument).chain(counts).collect()
    }
}

impl Style {
    pub(crate) const PLAIN: Self = Self { fill: ' ', align: 0, flags: 0 };
}

/// A format string.
pub(crate) struct Template<'a> {
    pub text: &'a str,
    pub span: Span,
    /// Its token, unless another macro made it.
    pub written: Option<&'a Token>,
}

struct Argument {
    name: Option<Symbol>,
    value: Expr,
    is_used: bool,
}

struct Scanner<'a> {
    template: Template<'a>,
    at: usize,
    arguments: Vec<Argument>,
    given: usize,
    /// The argument that `{}` takes next.
    next: usize,
}

impl Format {
    pub(crate) fn new(template: Template, arguments: Vec<Expr>) -> Result<Self> {
        let mut scanner =
            Scanner { template, at: 0, given: arguments.len(), arguments: Vec::new(), next: 0 };
        arguments.into_iter().try_for_each(|it| scanner.give(it))?;
        let pieces = scanner.pieces()?;
        if let Some(unused) = scanner.arguments.iter().find(|it| !it.is_used) {
            let error = error(unused.value.span, "this argument is never used");
            return Err(error.label(scanner.template.span, "there is no `{}` for it here").into());
        }
        Ok(Self { pieces, arguments: scanner.arguments.into_iter().map(|it| it.value).collect() })
    }
}

impl<'a> Scanner<'a> {
    fn give(&mut self, argument: Expr) -> Result<()> {
        let (name, value) = match argument.kind {
            ExprKind::Assign(left, value)
                if let ExprKind::Path(path) = &left.kind
                    && let Some(name) = path.as_name() =>
            {
                if self.arguments.iter().any(|it| it.name == Some(name.text)) {
                    let message = format!("the argument `{}` is given twice", name.text);
                    return Err(Diagnostic::error(Code::DUPLICATE, name.span, message).into());
                }
                (Some(name.text), *value)
            }
            _ if self.arguments.last().is_some_and(|it| it.name.is_some()) => {
                return Err(error(
                    argument.span,
                    "an argument with no name cannot follow one with a name",
                )
                .into());
            }
            _ => (None, argument),
        };
        self.arguments.push(Argument { name, value, is_used: false });
        Ok(())
    }

    fn rest(&self) -> &'a str {
        &self.template.text[self.at..]
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let is_there = self.rest().starts_with(prefix);
        self.at += if is_there { prefix.len() } else { 0 };
        is_there
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        self.at += rest.find(|c| !wanted(c)).unwrap_or(rest.len());
        &rest[..rest.len() - self.rest().len()]
    }

    fn word(&mut self) -> &'a str {
        match self.take_while(|c| c.is_ascii_digit()) {
            "" => self.take_while(|c| c == '_' || c.is_alphanumeric()),
            digits => digits,
        }
    }

    /// Where the string's text from `start` to the current place is written.
    fn since(&self, start: usize) -> Span {
        let Some(Token { kind: TokenKind::Literal(written), span, .. }) = self.template.written
        else {
            return self.template.span;
        };
        let characters = literal::characters(written).unwrap_or_default();
        let offset = |at: usize| {
            let index = self.template.text[..at].chars().count();
            characters.get(index).map_or(written.trim_end_matches('#').len() - 1, |it| it.0)
        };
        literal::part(written, *span, offset(start), offset(self.at).max(offset(start) + 1))
    }

    fn pieces(&mut self) -> Result<Vec<Piece>> {
        let (mut pieces, mut text) = (Vec::new(), String::new());
        loop {
            text += self.take_while(|c| c != '{' && c != '}');
            let start = self.at;
            if self.eat("{{") || self.eat("}}") {
                text += &self.template.text[start..=start];
                continue;
            }
            if !text.is_empty() {
                pieces.push(Piece::Text(std::mem::take(&mut text)));
            }
            if self.eat("}") {
                let error = error(self.since(start), "there is nothing for this `}` to close");
                return Err(error.note("write `}}` to print a `}`").into());
            }
            if !self.eat("{") {
                return Ok(pieces);
            }
            pieces.push(Piece::Hole(self.hole(start)?));
        }
    }

    fn hole(&mut self, start: usize) -> Result<Hole> {
        let word = self.word();
        let named = (!word.is_empty()).then(|| self.argument(word, start + 1)).transpose()?;
        self.take_while(char::is_whitespace);
        let mut hole = Hole {
            argument: 0,
            constructor: TRAITS[0].1,
            style: Style::PLAIN,
            width: None,
            precision: None,
        };
        if self.eat(":") {
            self.specification(&mut hole)?;
        }
        self.take_while(char::is_whitespace);
        if !self.eat("}") {
            let (found, note) = match self.rest().chars().next() {
                Some(found @ ('.' | '(' | '[')) => (
                    format!("`{found}`"),
                    "only a plain name can go in a hole; pass this as an argument",
                ),
                Some(found) => (format!("`{}`", found.escape_debug()), "write `{{` to print a `{`"),
                None => ("the end of the string".into(), "write `{{` to print a `{`"),
            };
            return Err(error(self.since(self.at), format!("expected `}}`, found {found}"))
                .note(note)
                .into());
        }
        Ok(Hole { argument: named.map_or_else(|| self.next_argument(start), Ok)?, ..hole })
    }

    fn specification(&mut self, hole: &mut Hole) -> Result<()> {
        let alignment = |c: Option<char>| "<^>".find(c?).map(|index| index as u8 + 1);
        let mut ahead = self.rest().chars();
        let (first, second) = (ahead.next(), ahead.next());
        if let (Some(fill), Some(align)) = (first, alignment(second)) {
            (hole.style.fill, hole.style.align, self.at) =
                (fill, align, self.at + fill.len_utf8() + 1);
        } else if let Some(align) = alignment(first) {
            (hole.style.align, self.at) = (align, self.at + 1);
        }
        for (bit, flag) in ["+", "-", "#", "0"].into_iter().enumerate() {
            hole.style.flags |= u8::from(!self.rest().starts_with("0$") && self.eat(flag)) << bit;
        }
        hole.width = self.count()?;
        let start = self.at;
        if self.eat(".*") {
            hole.precision = Some(Count::Argument(self.next_argument(start)?));
        } else if self.eat(".") {
            hole.precision = self.count()?;
        }
        let start = self.at;
        let letters = self.take_while(|c| c == '?' || c.is_alphanumeric());
        if letters == "p" {
            return Err(unsupported(self.since(start), "printing an address").into());
        }
        let Some(&(_, constructor)) = TRAITS.iter().find(|it| it.0 == letters) else {
            let error = error(self.since(start), format!("there is no format `{letters}`"));
            return Err(error
                .note("the formats are `?`, `x`, `X`, `o`, `b`, `e`, `E` and `p`")
                .into());
        };
        hole.style.flags |= (u8::from(letters == "x?") << 4) | (u8::from(letters == "X?") << 5);
        hole.constructor = constructor;
        Ok(())
    }

    fn count(&mut self) -> Result<Option<Count>> {
        let start = self.at;
        let word = self.word();
        if !word.is_empty() && self.rest().starts_with('$') {
            let argument = self.argument(word, start)?;
            self.at += 1;
            return Ok(Some(Count::Argument(argument)));
        }
        if !word.starts_with(|c: char| c.is_ascii_digit()) {
            self.at = start;
            return Ok(None);
        }
        let too_large =
            |_| error(self.since(start), "a width or precision is at most 65535").into();
        word.parse().map(|count| Some(Count::Fixed(count))).map_err(too_large)
    }

    fn next_argument(&mut self, start: usize) -> Result<usize> {
        self.next += 1;
        self.positional(self.next - 1, start)
    }

    fn positional(&mut self, index: usize, start: usize) -> Result<usize> {
        if index >= self.given {
            let note = match self.given {
                0 => "no argument follows the string".to_owned(),
                1 => "only one argument follows the string".to_owned(),
                given => format!("only {given} arguments follow the string"),
            };
            return Err(error(self.since(start), "there is no argument for this")
                .note(note)
                .into());
        }
        self.arguments[index].is_used = true;
        Ok(index)
    }

    /// The argument that a number or a name, which has just been read, refers to.
    fn argument(&mut self, word: &str, start: usize) -> Result<usize> {
        if word.starts_with(|c: char| c.is_ascii_digit()) {
            return self.positional(word.parse().unwrap_or(usize::MAX), start);
        }
        let text = Symbol::new(word);
        if let Some(index) = self.arguments.iter().position(|it| it.name == Some(text)) {
            self.arguments[index].is_used = true;
            return Ok(index);
        }
        let span = self.since(start);
        let Some(&Token { context, .. }) = self.template.written else {
            let error = error(span, format!("there is no argument named `{word}`"));
            return Err(error.note("a string that a macro has made cannot name variables").into());
        };
        let value =
            Expr { span, site: span, kind: ExprKind::Path(Name { text, span, context }.into()) };
        self.arguments.push(Argument { name: Some(text), value, is_used: true });
        Ok(self.arguments.len() - 1)
    }
}
