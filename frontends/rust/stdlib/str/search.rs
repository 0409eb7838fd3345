//! Finding, trimming and replacing patterns.

use super::pattern::{Pattern, find, rfind};
use super::utf8;
use crate::iter::Rev;

impl str {
    pub fn contains<P: Pattern>(&self, pattern: P) -> bool {
        self.find(pattern).is_some()
    }

    pub fn find<P: Pattern>(&self, mut pattern: P) -> Option<usize> {
        Some(find(&mut pattern, self.as_bytes(), 0)?.0)
    }

    pub fn rfind<P: Pattern>(&self, mut pattern: P) -> Option<usize> {
        Some(rfind(&mut pattern, self.as_bytes(), self.len())?.0)
    }

    pub fn starts_with<P: Pattern>(&self, mut pattern: P) -> bool {
        P::end_of_match(&mut pattern, self.as_bytes(), 0).is_some()
    }

    pub fn ends_with<P: Pattern>(&self, mut pattern: P) -> bool {
        P::start_of_match(&mut pattern, self.as_bytes(), self.len()).is_some()
    }

    pub fn strip_prefix<P: Pattern>(&self, mut pattern: P) -> Option<&str> {
        Some(self.after(P::end_of_match(&mut pattern, self.as_bytes(), 0)?))
    }

    pub fn strip_suffix<P: Pattern>(&self, mut pattern: P) -> Option<&str> {
        Some(self.between(0, P::start_of_match(&mut pattern, self.as_bytes(), self.len())?))
    }

    pub fn trim(&self) -> &str {
        self.trim_start().trim_end()
    }

    pub fn trim_start(&self) -> &str {
        self.trim_start_matches(char::is_whitespace)
    }

    pub fn trim_end(&self) -> &str {
        self.trim_end_matches(char::is_whitespace)
    }

    pub fn trim_left(&self) -> &str {
        self.trim_start()
    }

    pub fn trim_right(&self) -> &str {
        self.trim_end()
    }

    pub fn trim_matches<P: Pattern>(&self, mut pattern: P) -> &str {
        without_trailing(without_leading(self, &mut pattern), &mut pattern)
    }

    pub fn trim_start_matches<P: Pattern>(&self, mut pattern: P) -> &str {
        without_leading(self, &mut pattern)
    }

    pub fn trim_end_matches<P: Pattern>(&self, mut pattern: P) -> &str {
        without_trailing(self, &mut pattern)
    }

    pub fn trim_left_matches<P: Pattern>(&self, pattern: P) -> &str {
        self.trim_start_matches(pattern)
    }

    pub fn trim_right_matches<P: Pattern>(&self, pattern: P) -> &str {
        self.trim_end_matches(pattern)
    }

    pub fn match_indices<P: Pattern>(&self, pattern: P) -> MatchIndices<'_, P> {
        MatchIndices { text: self, pattern, front: 0, back: self.len(), is_done: false }
    }

    pub fn rmatch_indices<P: Pattern>(&self, pattern: P) -> Rev<MatchIndices<'_, P>> {
        self.match_indices(pattern).rev()
    }

    pub fn matches<P: Pattern>(&self, pattern: P) -> Matches<'_, P> {
        Matches(self.match_indices(pattern))
    }

    pub fn rmatches<P: Pattern>(&self, pattern: P) -> Rev<Matches<'_, P>> {
        self.matches(pattern).rev()
    }

    pub fn replace<P: Pattern>(&self, pattern: P, replacement: &str) -> String {
        self.replacen(pattern, replacement, usize::MAX)
    }

    pub fn replacen<P: Pattern>(&self, pattern: P, replacement: &str, count: usize) -> String {
        let mut text = String::new();
        let mut copied: usize = 0;
        for (start, found) in self.match_indices(pattern).take(count) {
            text.push_str(self.between(copied, start));
            text.push_str(replacement);
            copied = start + found.len();
        }
        text.push_str(self.after(copied));
        text
    }
}

fn without_leading<'a, P: Pattern>(text: &'a str, pattern: &mut P) -> &'a str {
    let mut start: usize = 0;
    loop {
        match P::end_of_match(pattern, text.as_bytes(), start) {
            Some(end) if end > start => start = end,
            _ => return text.after(start),
        }
    }
}

fn without_trailing<'a, P: Pattern>(text: &'a str, pattern: &mut P) -> &'a str {
    let mut end = text.len();
    loop {
        match P::start_of_match(pattern, text.as_bytes(), end) {
            Some(start) if start < end => end = start,
            _ => return text.between(0, end),
        }
    }
}

/// Matches that do not overlap. After an empty one, the search moves on by a character.
#[derive(Clone, Debug)]
pub struct MatchIndices<'a, P> {
    pub(super) text: &'a str,
    pattern: P,
    front: usize,
    back: usize,
    is_done: bool,
}

impl<'a, P: Pattern> Iterator for MatchIndices<'a, P> {
    type Item = (usize, &'a str);

    fn next(&mut self) -> Option<(usize, &'a str)> {
        if self.is_done {
            return None;
        }
        let bytes = self.text.between(0, self.back).as_bytes();
        let (start, end) = find(&mut self.pattern, bytes, self.front)?;
        if start < end {
            self.front = end;
        } else if end < self.back {
            self.front = end + utf8::width(bytes[end]);
        } else {
            self.is_done = true;
        }
        Some((start, self.text.between(start, end)))
    }
}

impl<'a, P: Pattern> DoubleEndedIterator for MatchIndices<'a, P> {
    fn next_back(&mut self) -> Option<(usize, &'a str)> {
        if self.is_done {
            return None;
        }
        let rest = self.text.between(self.front, self.back);
        let (start, end) = rfind(&mut self.pattern, rest.as_bytes(), rest.len())?;
        if start < end {
            self.back = self.front + start;
        } else if start > 0 {
            self.back = self.front + utf8::start_of(rest.as_bytes(), start - 1);
        } else {
            self.is_done = true;
        }
        Some((self.front + start, rest.between(start, end)))
    }
}

#[derive(Clone, Debug)]
pub struct Matches<'a, P>(MatchIndices<'a, P>);

impl<'a, P: Pattern> Iterator for Matches<'a, P> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        Some(self.0.next()?.1)
    }
}

impl<'a, P: Pattern> DoubleEndedIterator for Matches<'a, P> {
    fn next_back(&mut self) -> Option<&'a str> {
        Some(self.0.next_back()?.1)
    }
}
