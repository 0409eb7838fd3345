//! From bytes to S-expressions.

use std::borrow::Cow;
use std::str::Utf8Chunk;
use std::sync::Arc;

use super::{Kind, Sexp, Symbol, is_literal, is_name_character, number};
use crate::text::{Error, MAX_DEPTH, Result};
use crate::{IntType, Literal, Name, Span};

/// Reads every S-expression of a file that starts at `base` in the source map.
pub fn read(bytes: &[u8], base: u32) -> Result<Vec<Sexp>> {
    if u32::try_from(bytes.len()).ok().and_then(|length| base.checked_add(length)).is_none() {
        return Err(Error::new(Span::new(base, base), "this file is too large"));
    }
    let text = &mask_stray_bytes(bytes);
    Reader { bytes, text, base, offset: 0 }.file()
}

/// The same text with `?` for each byte that is not UTF-8, so that every offset is unchanged.
pub fn mask_stray_bytes(bytes: &[u8]) -> Cow<'_, str> {
    let masked = |chunk: Utf8Chunk| chunk.valid().to_owned() + &"?".repeat(chunk.invalid().len());
    str::from_utf8(bytes).map_or_else(|_| bytes.utf8_chunks().map(masked).collect(), Cow::from)
}

struct Reader<'a> {
    /// A comment may hold any of them.
    bytes: &'a [u8],
    text: &'a str,
    base: u32,
    offset: usize,
}

impl<'a> Reader<'a> {
    fn file(mut self) -> Result<Vec<Sexp>> {
        // For each list still open: where it starts, and the items before it in the list around it.
        let mut open: Vec<(usize, Vec<Sexp>)> = Vec::new();
        let mut items = Vec::new();
        while self.skip_blanks() {
            let mut start = self.offset;
            let kind = if self.eat("(") {
                if open.len() == MAX_DEPTH {
                    return Err(Error::too_deep(self.since(start)));
                }
                open.push((start, std::mem::take(&mut items)));
                continue;
            } else if self.eat(")") {
                let (opened, outer) =
                    open.pop().ok_or_else(|| self.error(start, "this `)` closes nothing"))?;
                start = opened;
                Kind::List(std::mem::replace(&mut items, outer))
            } else {
                let atom = self.atom();
                if let Err(stray) = str::from_utf8(&self.bytes[start..self.offset]) {
                    let at = self.base + (start + stray.valid_up_to()) as u32;
                    return Err(Error::new(Span::new(at, at + 1), "this byte is not UTF-8"));
                }
                atom?
            };
            let sexp = Sexp { position: self.since(start), spans: self.spans()?, kind };
            if sexp.items().is_none() {
                self.end_of_atom()?;
            }
            items.push(sexp);
        }
        match open.pop() {
            Some((start, _)) => {
                self.offset = start + 1;
                Err(self.error(start, "this `(` is never closed"))
            }
            None => Ok(items),
        }
    }

    /// Passes blanks and comments, and says whether anything is left.
    fn skip_blanks(&mut self) -> bool {
        self.take_while(char::is_whitespace);
        while self.eat(";") {
            self.take_while(|character| character != '\n');
            self.take_while(char::is_whitespace);
        }
        !self.rest().is_empty()
    }

    fn atom(&mut self) -> Result<Kind> {
        let start = self.offset;
        if let [b'\'', byte, b'\'', ..] = *self.rest().as_bytes()
            && byte != b'|'
        {
            self.offset += 3;
            return Ok(Kind::Literal(Literal::Int(IntType::Int, byte.into())));
        }
        if self.eat("'") {
            return Ok(Kind::TypeVariable(Name::numbered(self.spelling()?, self.serial()?)));
        }
        if self.eat("\"") {
            return Ok(Kind::Literal(Literal::String(self.delimited('"')?)));
        }
        if self.eat(":") {
            self.take_while(is_name_character);
            return Ok(Kind::Keyword(self.text[start..self.offset].into()));
        }
        match self.take_while(is_name_character) {
            "true" => Ok(Kind::Literal(Literal::Bool(true))),
            "false" => Ok(Kind::Literal(Literal::Bool(false))),
            token if is_literal(token) => number::read(token)
                .map(Kind::Literal)
                .ok_or_else(|| self.error(start, "this number is malformed or too large")),
            _ => {
                self.offset = start;
                self.symbol().map(Kind::Symbol)
            }
        }
    }

    fn end_of_atom(&mut self) -> Result<()> {
        match self.rest().chars().next() {
            None | Some('(' | ')' | ';') => Ok(()),
            Some(next) if next.is_whitespace() => Ok(()),
            Some(_) => Err(self.unexpected("a blank or a parenthesis")),
        }
    }

    fn symbol(&mut self) -> Result<Symbol> {
        let mut quoted = self.rest().starts_with('|');
        let mut text = self.spelling()?;
        let mut module = None;
        if self.eat(":") {
            quoted = self.rest().starts_with('|');
            module = Some(std::mem::replace(&mut text, self.spelling()?));
        }
        Ok(Symbol { module, name: Name::numbered(text, self.serial()?), quoted })
    }

    fn spelling(&mut self) -> Result<Arc<str>> {
        let start = self.offset;
        if self.eat("|") {
            let text = String::from_utf8(self.delimited('|')?);
            return text.map(Arc::from).map_err(|_| self.error(start, "a name must be UTF-8"));
        }
        match self.take_while(is_name_character) {
            "" => Err(self.unexpected("a name")),
            text => Ok(text.into()),
        }
    }

    fn serial(&mut self) -> Result<u32> {
        if self.eat("#") { self.unsigned() } else { Ok(0) }
    }

    fn spans(&mut self) -> Result<Vec<Span>> {
        let mut spans = Vec::new();
        while self.eat("@") {
            let at = self.offset - 1;
            let start = self.unsigned()?;
            if !self.eat("..") {
                return Err(self.unexpected("`..`"));
            }
            let end = self.unsigned()?;
            match self.base.checked_add(end) {
                _ if spans.len() == 2 => return Err(self.error(at, "this is one span too many")),
                Some(last) if start <= end => spans.push(Span::new(self.base + start, last)),
                _ => return Err(self.error(at, "this span is backwards or too far on")),
            }
        }
        Ok(spans)
    }

    fn unsigned(&mut self) -> Result<u32> {
        let start = self.offset;
        match self.take_while(|character| character.is_ascii_digit()) {
            "" => Err(self.unexpected("a digit")),
            digits => digits.parse().map_err(|_| self.error(start, "this number is too large")),
        }
    }

    /// The bytes up to `delimiter`, whose opening twin has just been read.
    fn delimited(&mut self, delimiter: char) -> Result<Vec<u8>> {
        let opened = self.since(self.offset - 1);
        let mut bytes = Vec::new();
        loop {
            let plain = self.take_while(|next| next != delimiter && next != '\\');
            bytes.extend(plain.replace("\r\n", "\n").bytes());
            match self.advance() {
                Some('\\') => bytes.push(self.escape()?),
                Some(_) => return Ok(bytes),
                None => {
                    return Err(Error::new(opened, format!("this `{delimiter}` is never closed")));
                }
            }
        }
    }

    fn escape(&mut self) -> Result<u8> {
        let start = self.offset - 1;
        let byte = match self.advance() {
            Some('n') => Some(b'\n'),
            Some('r') => Some(b'\r'),
            Some('t') => Some(b'\t'),
            Some(itself @ ('\\' | '"' | '|')) => Some(itself as u8),
            Some('x') => {
                let mut digit = || self.advance()?.to_digit(16);
                digit().zip(digit()).map(|(high, low)| (high * 16 + low) as u8)
            }
            _ => None,
        };
        byte.ok_or_else(|| self.error(start, r#"an escape is one of \n \r \t \\ \" \| \xHH"#))
    }

    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    fn advance(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|next| self.offset += next.len_utf8())
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        if found {
            self.offset += prefix.len();
        }
        found
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|character| !wanted(character)).unwrap_or(rest.len());
        self.offset += length;
        &rest[..length]
    }

    fn since(&self, start: usize) -> Span {
        Span::new(self.base + start as u32, self.base + self.offset as u32)
    }

    fn error(&self, start: usize, message: impl Into<String>) -> Error {
        Error::new(self.since(start), message)
    }

    fn unexpected(&mut self, expected: &str) -> Error {
        let start = self.offset;
        let found = self.advance().map_or("the end of the file".into(), |next| format!("{next:?}"));
        self.error(start, format!("expected {expected}, found {found}"))
    }
}
