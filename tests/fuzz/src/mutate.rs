//! The slips that people make in programs, in any language.

use std::ops::Range;

use fastrand::Rng;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Word,
    Capitalised,
    Literal,
    Operator,
    Punctuation,
}

const LITERALS: [&str; 8] = ["0", "1.5", "\"s\"", "'c'", "()", "[]", "(1, 2)", "4294967296"];

/// The text with one slip.
pub(crate) fn mutate(text: &[u8], random: &mut Rng) -> Vec<u8> {
    let tokens = tokens(text);
    let Some((class, token)) = random.choice(&tokens).cloned() else { return text.into() };
    let other = random.choice(&tokens).map_or(0..0, |it| it.1.clone());
    let alike = Vec::from_iter(tokens.iter().filter(|it| it.0 == class));
    let alike = random.choice(alike).map_or(0..0, |it| it.1.clone());
    let (line, other_line) = (line_around(text, token.start), line_around(text, other.start));
    let (old, new): (Range<usize>, &[u8]) = match random.u8(..12) {
        0..4 => (token, &text[alike]),
        4 | 5 => (token, &[]),
        6 => (token, LITERALS[random.usize(..LITERALS.len())].as_bytes()),
        7 => (line, &[]),
        8 => (line.start..line.start, &text[line]),
        9 => (line.start..line.start, &text[other_line]),
        10 => (group_from(text, token), &text[group_from(text, other)]),
        _ => (token.start..token.start, &[&text[other], b" "].concat()),
    };
    [&text[..old.start], new, &text[old.end..]].concat()
}

fn tokens(text: &[u8]) -> Vec<(Class, Range<usize>)> {
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii();
    let is_operator = |byte: u8| b"!#$%&*+-./:<=>?@\\^|~".contains(&byte);
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(&first) = text.get(at) {
        let run = |goes_on: &dyn Fn(u8) -> bool| {
            1 + text[at + 1..].iter().take_while(|&&byte| goes_on(byte)).count()
        };
        let (class, length) = match first {
            b'"' => (Class::Literal, 1 + run(&|byte| byte != b'"')),
            b'0'..=b'9' => (Class::Literal, run(&is_word)),
            b'A'..=b'Z' => (Class::Capitalised, run(&is_word)),
            _ if is_word(first) => (Class::Word, run(&is_word)),
            _ if is_operator(first) => (Class::Operator, run(&is_operator)),
            _ => (Class::Punctuation, 1),
        };
        let end = text.len().min(at + length);
        if !first.is_ascii_whitespace() {
            tokens.push((class, at..end));
        }
        at = end;
    }
    tokens
}

/// With its ending.
fn line_around(text: &[u8], at: usize) -> Range<usize> {
    let start = text[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |it| it + 1);
    start..text[at..].iter().position(|&byte| byte == b'\n').map_or(text.len(), |it| at + it + 1)
}

/// A token, or if it opens a bracket, all as far as the one that closes it.
fn group_from(text: &[u8], token: Range<usize>) -> Range<usize> {
    let mut depth = 0;
    let last = text[token.start..].iter().position(|byte| {
        depth += i32::from(b"([{".contains(byte)) - i32::from(b")]}".contains(byte));
        depth <= 0
    });
    token.start..token.end.max(token.start + last.map_or(0, |it| it + 1))
}
