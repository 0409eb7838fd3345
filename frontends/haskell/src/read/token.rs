//! Haskell's lexical syntax, which the grammar follows too loosely to be left to it.

use std::ops::Range;

use frontdoor_sdk::{Code, Diagnostic, Source};

const TAB_STOP: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    /// A name or a keyword.
    Word,
    /// An operator, reserved or not.
    Symbol,
    Number,
    Char,
    String,
    /// A bracket, a comma, a semicolon or a backquote.
    Special,
    Pragma,
}

#[derive(Clone, Debug)]
pub(super) struct Token<'s> {
    pub(super) class: Class,
    pub(super) text: &'s [u8],
    pub(super) range: Range<usize>,
    /// From zero, as the layout rule counts it.
    pub(super) column: usize,
    pub(super) starts_line: bool,
}

impl Token<'_> {
    pub(super) fn is(&self, text: &str) -> bool {
        self.text == text.as_bytes()
    }

    pub(super) fn is_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }
}

type Lexed<T> = Result<T, Box<Diagnostic>>;

pub(super) fn tokens(source: &Source) -> Lexed<Vec<Token<'_>>> {
    let mut lexer = Lexer { source, offset: 0, column: 0 };
    let (mut tokens, mut starts_line) = (Vec::new(), true);
    while let Some(first) = lexer.peek() {
        let (start, column) = (lexer.offset, lexer.column);
        match lexer.token(first)? {
            Some(class) => {
                let range = start..lexer.offset;
                let text = &source.bytes[range.clone()];
                tokens.push(Token { class, text, range, column, starts_line });
                starts_line &= class == Class::Pragma;
            }
            None => starts_line |= first == '\n',
        }
    }
    Ok(tokens)
}

/// Where the comments are, as far as the file can be read.
pub(super) fn comments(source: &Source) -> Vec<Range<usize>> {
    let (mut lexer, mut comments) = (Lexer { source, offset: 0, column: 0 }, Vec::new());
    while let (start, Some(first)) = (lexer.offset, lexer.peek())
        && let Ok(class) = lexer.token(first)
    {
        comments.extend((class.is_none() && !first.is_whitespace()).then_some(start..lexer.offset));
    }
    comments
}

struct Lexer<'s> {
    source: &'s Source,
    offset: usize,
    column: usize,
}

impl<'s> Lexer<'s> {
    fn rest(&self) -> &'s [u8] {
        &self.source.bytes[self.offset..]
    }

    /// The next character. A byte that is not UTF-8 reads as NUL, which only a comment may hold.
    fn peek(&self) -> Option<char> {
        let rest = self.rest();
        match *rest.first()? {
            byte @ ..0x80 => Some(byte.into()),
            _ => {
                let chunk = rest[..rest.len().min(4)].utf8_chunks().next()?;
                Some(chunk.valid().chars().next().unwrap_or('\0'))
            }
        }
    }

    fn bump(&mut self) -> Option<char> {
        let next = self.peek()?;
        self.offset += next.len_utf8();
        self.column = match next {
            '\n' => 0,
            '\t' => (self.column / TAB_STOP + 1) * TAB_STOP,
            _ => self.column + 1,
        };
        Some(next)
    }

    fn skip_while(&mut self, wanted: impl Fn(char) -> bool) {
        while self.peek().is_some_and(&wanted) {
            self.bump();
        }
    }

    /// Moves past some ASCII if it comes next.
    fn eat(&mut self, text: &[u8]) -> bool {
        let is_next = self.rest().starts_with(text);
        if is_next {
            self.offset += text.len();
            self.column += text.len();
        }
        is_next
    }

    fn error<T>(&self, range: Range<usize>, message: impl Into<String>) -> Lexed<T> {
        Err(Diagnostic::error(Code::SYNTAX, self.source.span(range), message).into())
    }

    /// Reads a token, or else a space or a comment.
    fn token(&mut self, first: char) -> Lexed<Option<Class>> {
        let (start, rest) = (self.offset, self.rest());
        let class = match first {
            '{' if rest.starts_with(b"{-") => {
                self.comment()?;
                return Ok(rest.starts_with(b"{-#").then_some(Class::Pragma));
            }
            '#' if self.column == 0 && rest.starts_with(b"#!") => return Ok(self.skip_line()),
            '(' | ')' | '[' | ']' | '{' | '}' | ',' | ';' | '`' => {
                self.bump();
                Class::Special
            }
            '"' => self.quoted('"', "string").map(|()| Class::String)?,
            '\'' if rest.starts_with(b"''") => {
                return self.error(start..start + 2, "a character literal cannot be empty");
            }
            '\'' => self.quoted('\'', "character").map(|()| Class::Char)?,
            '0'..='9' => self.number(),
            _ if first.is_whitespace() => {
                self.bump();
                return Ok(None);
            }
            _ if starts_word(first) => self.word(),
            _ if is_symbol(first) => {
                self.skip_while(is_symbol);
                let text = &rest[..self.offset - start];
                if text.len() > 1 && text.iter().all(|&byte| byte == b'-') {
                    return Ok(self.skip_line());
                }
                Class::Symbol
            }
            _ => return self.stray(first),
        };
        Ok(Some(class))
    }

    fn stray<T>(&self, character: char) -> Lexed<T> {
        let message = match self.rest()[0].is_ascii() || character != '\0' {
            true => format!("did not expect the character U+{:04X} here", character as u32),
            false => "this is not valid UTF-8".to_owned(),
        };
        self.error(self.offset..self.offset + character.len_utf8(), message)
    }

    fn skip_line(&mut self) -> Option<Class> {
        self.skip_while(|next| next != '\n');
        None
    }

    fn comment(&mut self) -> Lexed<()> {
        let (start, mut depth) = (self.offset, 0_usize);
        loop {
            if self.eat(b"{-") {
                depth += 1;
            } else if self.eat(b"-}") {
                depth -= 1;
                if depth == 0 {
                    return Ok(());
                }
            } else if self.bump().is_none() {
                return self.error(start..start + 2, "this comment is never closed");
            }
        }
    }

    /// A name, with any qualifier.
    fn word(&mut self) -> Class {
        loop {
            let is_capital = self.peek().is_some_and(char::is_uppercase);
            self.skip_while(|next| next.is_alphanumeric() || matches!(next, '_' | '\''));
            let before_dot = (self.offset, self.column);
            match (is_capital && self.eat(b".")).then(|| self.peek()).flatten() {
                Some(next) if starts_word(next) => {}
                Some(next) if is_symbol(next) => {
                    self.skip_while(is_symbol);
                    return Class::Symbol;
                }
                _ => {
                    (self.offset, self.column) = before_dot;
                    return Class::Word;
                }
            }
        }
    }

    fn number(&mut self) -> Class {
        let radixes = [(b"0x", 16), (b"0X", 16), (b"0o", 8), (b"0O", 8), (b"0b", 2), (b"0B", 2)];
        if !radixes.iter().any(|&(prefix, radix)| self.digits(prefix, radix)) {
            self.digits(b"", 10);
            self.digits(b".", 10);
            let exponents: [&[u8]; 6] = [b"e", b"E", b"e-", b"E-", b"e+", b"E+"];
            _ = exponents.iter().any(|prefix| self.digits(prefix, 10));
        }
        Class::Number
    }

    /// Moves past a prefix and the digits after it, if there are both.
    fn digits(&mut self, prefix: &[u8], radix: u32) -> bool {
        let is_digit = |byte: &u8| char::from(*byte).is_digit(radix);
        let Some(rest) = self.rest().strip_prefix(prefix) else { return false };
        let run = &rest[..rest.iter().take_while(|byte| is_digit(byte) || **byte == b'_').count()];
        match run.iter().rposition(is_digit) {
            Some(last) if is_digit(&run[0]) => self.eat(prefix) && self.eat(&run[..=last]),
            _ => false,
        }
    }

    /// Finds the end of a literal. Its escapes are judged when it is lowered.
    fn quoted(&mut self, quote: char, noun: &str) -> Lexed<()> {
        let start = self.offset;
        self.bump();
        loop {
            match self.peek() {
                None | Some('\n' | '\r') => {
                    return self.error(start..start + 1, format!("this {noun} is never closed"));
                }
                Some(next) if next.is_control() => return self.stray(next),
                Some('\\') => {
                    self.bump();
                    if self.peek().is_some_and(char::is_whitespace) {
                        self.skip_while(char::is_whitespace);
                        self.eat(b"\\");
                    } else if !self.eat(b"^\\") {
                        self.bump();
                    }
                }
                Some(next) => {
                    self.bump();
                    if next == quote {
                        return Ok(());
                    }
                }
            }
        }
    }
}

fn starts_word(character: char) -> bool {
    character.is_alphabetic() || character == '_'
}

fn is_symbol(character: char) -> bool {
    match character {
        '!' | '#' | '$' | '%' | '&' | '*' | '+' | '.' | '/' | '<' | '=' | '>' | '?' | '@' => true,
        '\\' | '^' | '|' | '-' | '~' | ':' => true,
        // Quotation marks are punctuation, but never operators.
        '«' | '»' | '\u{2018}'..='\u{201F}' => false,
        _ if character.is_ascii() => false,
        _ => !(character.is_alphanumeric() || character.is_whitespace() || character.is_control()),
    }
}
