//! What a session needs of the lexer: comments, and the forms that only an entry has.

use frontdoor_sdk::{Comment, Source};

use super::token::{self, Class};
use crate::interactive::Shape;

/// In a literate file, every line that is not code is a comment.
pub(crate) fn comments(source: &Source) -> Vec<Comment> {
    let file = &*source.bytes;
    let read = |range: std::ops::Range<usize>| {
        let markers = [("-- |", ""), ("--", ""), ("{- |", "-}"), ("{-|", "-}"), ("{-", "-}")];
        markers.iter().find_map(|(open, close)| Comment::between(file, range.clone(), open, close))
    };
    if !source.path.ends_with(".lhs") {
        return token::comments(source).into_iter().filter_map(read).collect();
    }
    let (code, mut start) = (super::literate::unlit(file), 0);
    let lines = file.split(|&byte| byte == b'\n').map(|line| {
        start += line.len() + 1;
        start - line.len() - 1..start - 1
    });
    let prose = lines.filter(|line| {
        let text = &file[line.clone()];
        !text.trim_ascii().is_empty()
            && text[0] != b'>'
            && code[line.clone()].trim_ascii().is_empty()
    });
    let comment = |line: std::ops::Range<usize>| {
        let is_marker =
            [&b"\\begin{code}"[..], b"\\end{code}"].contains(&file[line.clone()].trim_ascii());
        let text = line.start..if is_marker { line.start } else { line.end };
        read(line.clone()).unwrap_or(Comment { whole: line, text })
    };
    prose.map(comment).collect()
}

/// An entry as the declarations that it may stand for: without a leading `let`, or with `=` for `<-`.
pub(crate) fn as_declarations(source: &Source) -> (Source, Shape) {
    let (tokens, mut bytes) = (token::tokens(source).unwrap_or_default(), source.bytes.to_vec());
    let mut shape = Shape::Declarations;
    match &tokens[..] {
        [name, arrow, ..] if name.class == Class::Word && arrow.is("<-") => {
            bytes[arrow.range.clone()].copy_from_slice(b"= ");
            shape = Shape::Binding;
        }
        [first, _, ..] if first.is("let") => bytes[first.range.clone()].fill(b' '),
        _ => {}
    }
    (Source { bytes: bytes.into(), ..source.clone() }, shape)
}
