//! Finding names in the source.
//!
//! A generated node takes the span of whatever caused it, so a node counts as the user's own only if
//! its name is written there.

use std::ops::Range;

use frontdoor_surface::Span;

use super::Files;

/// Whether a byte can be part of an identifier.
pub(crate) fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'\'') || !byte.is_ascii()
}

/// The identifier that touches an offset, which may be empty.
pub(crate) fn word_around(text: &[u8], offset: usize) -> Range<usize> {
    let (before, after) = text.split_at(offset.min(text.len()));
    let back = before.iter().rev().take_while(|&&it| is_word(it)).count();
    before.len() - back..before.len() + after.iter().take_while(|&&it| is_word(it)).count()
}

/// A name without the qualifiers that a frontend has put before it, such as `M.` or `T::`.
pub(super) fn own(name: &str) -> &str {
    let bytes = name.as_bytes();
    let ends_qualifier = |end: &usize| {
        let rest = bytes[..*end].strip_suffix(b".").or(bytes[..*end].strip_suffix(b"::"));
        rest.and_then(<[u8]>::last).is_some_and(|&it| is_word(it) || it == b')')
    };
    &name[(1..bytes.len()).rfind(ends_qualifier).unwrap_or(0)..]
}

/// Where a name occurs in a text, other than inside a longer identifier.
pub(crate) fn occurrences(
    text: &[u8],
    name: &[u8],
) -> impl DoubleEndedIterator<Item = Range<usize>> {
    let joins = |a: Option<&u8>, b: Option<&u8>| {
        a.zip(b).is_some_and(|it| is_word(*it.0) && is_word(*it.1))
    };
    let starts = 0..if name.is_empty() { 0 } else { (text.len() + 1).saturating_sub(name.len()) };
    starts.map(|start| start..start + name.len()).filter(move |it| {
        text[it.clone()] == *name
            && !joins(text[..it.start].last(), name.first())
            && !joins(name.last(), text.get(it.end))
    })
}

fn placed(within: Span, range: Range<usize>) -> Span {
    Span::new(within.start + range.start as u32, within.start + range.end as u32)
}

/// The first place in a span where a name is written.
pub(super) fn first(files: &Files, span: Span, name: &str) -> Option<Span> {
    Some(placed(span, occurrences(files.text(span), own(name).as_bytes()).next()?))
}

/// The last such place.
pub(super) fn last(files: &Files, span: Span, name: &str) -> Option<Span> {
    Some(placed(span, occurrences(files.text(span), own(name).as_bytes()).next_back()?))
}

/// The name itself, if a span holds no more than it, its qualifiers and its brackets.
pub(super) fn whole(files: &Files, span: Span, name: &str) -> Option<Span> {
    let (text, name) = (files.text(span), own(name).as_bytes());
    let closing = text.iter().rev().take_while(|it| b")` ".contains(it)).count();
    let before = text[..text.len() - closing].strip_suffix(name).filter(|_| !name.is_empty())?;
    let opening = before.iter().rev().take_while(|it| b"(` ".contains(it)).count();
    let qualifiers = &before[..before.len() - opening];
    let is_qualified = matches!(qualifiers.last(), None | Some(b'.' | b':'))
        && qualifiers.iter().all(|&it| is_word(it) || b".:(`".contains(&it));
    is_qualified.then(|| placed(span, before.len()..before.len() + name.len()))
}

/// The smallest span that covers those of some others that are real and in the same file.
pub(super) fn hull(files: &Files, span: Span, others: impl IntoIterator<Item = Span>) -> Span {
    let file = files.at(span);
    let whole = file.span(0..file.bytes.len());
    others
        .into_iter()
        .filter(|&it| it.start < it.end && super::covers(whole, it))
        .fold(span, Span::to)
}

#[cfg(test)]
mod tests {
    use frontdoor_sdk::Source;

    use super::*;

    #[test]
    fn qualifiers_are_told_from_operators() {
        let names = ["M.N.f", "F(X).w", "M.+.", "+.", ".", "Point::new", "::"];
        assert_eq!(names.map(own), ["f", "w", "+.", "+.", ".", "new", "::"]);
    }

    #[test]
    fn a_span_that_only_ends_with_a_name_is_not_a_use_of_it() {
        let start = |text: &str, name| {
            let files = Files(vec![Source::new("a", text)]);
            whole(&files, Span::new(0, text.len() as u32), name).map(|it| it.start)
        };
        assert_eq!(start("List.map", "map"), Some(5));
        assert_eq!(start("Int.( + )", "+"), Some(6));
        assert_eq!(start("`div`", "div"), Some(1));
        assert_eq!([start("fmap", "map"), start("f map", "map")], [None, None]);
    }
}
