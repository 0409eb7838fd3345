//! What can be sought in a string: text, a character, one of several, or a predicate.

use super::utf8;

/// A pattern tells whether it matches at one place. Searching is built on that.
pub trait Pattern: Sized {
    /// Where a match that starts at `start`, a boundary, ends.
    fn end_of_match(pattern: &mut Self, text: &[u8], start: usize) -> Option<usize>;
    /// Where a match that ends at `end`, a boundary, starts.
    fn start_of_match(pattern: &mut Self, text: &[u8], end: usize) -> Option<usize>;
}

fn has_at(text: &[u8], start: usize, needle: &[u8]) -> bool {
    if needle.len() > text.len() - start {
        return false;
    }
    for index in 0..needle.len() {
        if text[start + index] != needle[index] {
            return false;
        }
    }
    true
}

macro_rules! text_patterns {
    ($($type:ty),*) => {$(
        impl Pattern for $type {
            fn end_of_match(pattern: &mut Self, text: &[u8], start: usize) -> Option<usize> {
                let needle = pattern.as_bytes();
                if has_at(text, start, needle) { Some(start + needle.len()) } else { None }
            }

            fn start_of_match(pattern: &mut Self, text: &[u8], end: usize) -> Option<usize> {
                let needle = pattern.as_bytes();
                let start = end.checked_sub(needle.len())?;
                if has_at(text, start, needle) { Some(start) } else { None }
            }
        }
    )*};
}

text_patterns!(&str, &&str, &String);

macro_rules! char_patterns {
    ($([$($generics:tt)*] $type:ty: |$pattern:ident, $c:ident| $accepts:expr;)*) => {$(
        impl<$($generics)*> Pattern for $type {
            fn end_of_match($pattern: &mut Self, text: &[u8], start: usize) -> Option<usize> {
                if start == text.len() {
                    return None;
                }
                let $c = utf8::decode(text, start);
                if $accepts { Some(start + $c.len_utf8()) } else { None }
            }

            fn start_of_match($pattern: &mut Self, text: &[u8], end: usize) -> Option<usize> {
                let start = utf8::start_of(text, end.checked_sub(1)?);
                let $c = utf8::decode(text, start);
                if $accepts { Some(start) } else { None }
            }
        }
    )*};
}

char_patterns! {
    [] char: |pattern, c| *pattern == c;
    [] &[char]: |pattern, c| <[char]>::contains(*pattern, &c);
    [const N: usize] [char; N]: |pattern, c| pattern.as_slice().contains(&c);
    [const N: usize] &[char; N]: |pattern, c| pattern.as_slice().contains(&c);
    [F: FnMut(char) -> bool] F: |pattern, c| pattern(c);
}

/// The start and end of the first match from `start` on.
pub(super) fn find<P: Pattern>(
    pattern: &mut P,
    text: &[u8],
    mut start: usize,
) -> Option<(usize, usize)> {
    loop {
        if let Some(end) = P::end_of_match(pattern, text, start) {
            return Some((start, end));
        }
        if start == text.len() {
            return None;
        }
        start += utf8::width(text[start]);
    }
}

/// The start and end of the last match up to `end`.
pub(super) fn rfind<P: Pattern>(
    pattern: &mut P,
    text: &[u8],
    mut end: usize,
) -> Option<(usize, usize)> {
    loop {
        if let Some(start) = P::start_of_match(pattern, text, end) {
            return Some((start, end));
        }
        end = utf8::start_of(text, end.checked_sub(1)?);
    }
}
