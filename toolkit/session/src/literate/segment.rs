//! Divides a file into code, prose and directives.

use std::ops::Range;

use frontdoor_sdk::Comment;

/// A stretch of a document.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Segment {
    Code(String),
    Prose(String),
    /// Where its text is, after the `>`.
    Directive(Range<usize>),
}

/// Only a comment that has its lines to itself, from the first column on, is taken out of the code.
pub(super) fn segments(file: &[u8], comments: &[Comment]) -> Vec<Segment> {
    let (mut segments, mut done) = (Vec::new(), 0);
    for Comment { whole, text } in comments {
        let after = file[whole.end..].split(|&byte| byte == b'\n').next().unwrap_or_default();
        if whole.start > 0 && file[whole.start - 1] != b'\n' || !after.trim_ascii().is_empty() {
            continue;
        }
        let between = &file[done..whole.start];
        segments.extend(code(between));
        done = (whole.end + after.len() + 1).min(file.len());
        if let Some(rest) = file[text.clone()].trim_ascii_start().strip_prefix(b">") {
            segments.push(Segment::Directive(text.end - rest.len()..text.end));
            continue;
        }
        let prose = prose(&file[text.clone()], text.start - whole.start);
        match segments.last_mut() {
            Some(Segment::Prose(before)) if between.is_empty() => *before += &format!("\n{prose}"),
            _ => segments.push(Segment::Prose(prose)),
        }
    }
    segments.extend(code(&file[done..]));
    segments
}

/// The lines of some code, without the blank ones around them.
fn code(bytes: &[u8]) -> Option<Segment> {
    let text = String::from_utf8_lossy(bytes);
    let lines = text.trim_end().lines().skip_while(|line| line.trim().is_empty());
    let code = Vec::from_iter(lines).join("\n");
    (!code.is_empty()).then_some(Segment::Code(code))
}

/// A comment's text, which starts in this column, without the margin that its markers give it.
fn prose(bytes: &[u8], column: usize) -> String {
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.trim_end().lines();
    let first = lines.next().unwrap_or_default();
    let mut rest = Vec::from_iter(lines);
    // A column of stars is decoration, unless it is where the text starts, as a list would be.
    if column > 1 && rest.iter().all(|line| line.starts_with(" * ") || line.trim_end() == " *") {
        rest.iter_mut().for_each(|line| *line = &line[2..]);
    }
    let indent = |line: &&str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let written = rest.iter().filter(|line| !line.trim().is_empty()).map(indent);
    let most = if first.trim().is_empty() { usize::MAX } else { column + 1 };
    let margin = written.min().unwrap_or(0).min(most);
    let rest = rest.into_iter().map(|line| &line[indent(&line).min(margin)..]);
    let first = first.strip_prefix([' ', '\t']).unwrap_or(first);
    Vec::from_iter([first].into_iter().chain(rest)).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn later_lines_lose_only_the_margin_of_the_first() {
        assert_eq!(
            prose(b" A list:\r\n\r\n   - one\r\n     - two ", 2),
            "A list:\n\n- one\n  - two"
        );
        assert_eq!(prose(b" Code:\n\n       x ", 2), "Code:\n\n    x");
        assert_eq!(prose(b"\n * One\n *\n * Two\n ", 2), "\nOne\n\nTwo");
    }
}
