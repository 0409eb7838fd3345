//! Cutting a string where a pattern matches.

use super::MatchIndices;
use super::pattern::{Pattern, find, rfind};
use crate::iter::Rev;

impl str {
    pub fn split<P: Pattern>(&self, pattern: P) -> Split<'_, P> {
        Split {
            separators: self.match_indices(pattern),
            start: 0,
            end: self.len(),
            is_done: false,
            omits_empty_last: false,
            keeps_separators: false,
        }
    }

    pub fn split_terminator<P: Pattern>(&self, pattern: P) -> SplitTerminator<'_, P> {
        let mut parts = self.split(pattern);
        parts.omits_empty_last = true;
        parts
    }

    pub fn split_inclusive<P: Pattern>(&self, pattern: P) -> SplitInclusive<'_, P> {
        let mut parts = self.split_terminator(pattern);
        parts.keeps_separators = true;
        parts
    }

    pub fn rsplit<P: Pattern>(&self, pattern: P) -> RSplit<'_, P> {
        self.split(pattern).rev()
    }

    pub fn rsplit_terminator<P: Pattern>(&self, pattern: P) -> RSplit<'_, P> {
        self.split_terminator(pattern).rev()
    }

    pub fn splitn<P: Pattern>(&self, count: usize, pattern: P) -> SplitN<'_, P> {
        SplitN { parts: self.split(pattern), count, is_reversed: false }
    }

    pub fn rsplitn<P: Pattern>(&self, count: usize, pattern: P) -> RSplitN<'_, P> {
        SplitN { parts: self.split(pattern), count, is_reversed: true }
    }

    pub fn split_once<P: Pattern>(&self, mut pattern: P) -> Option<(&str, &str)> {
        let (start, end) = find(&mut pattern, self.as_bytes(), 0)?;
        Some((self.between(0, start), self.after(end)))
    }

    pub fn rsplit_once<P: Pattern>(&self, mut pattern: P) -> Option<(&str, &str)> {
        let (start, end) = rfind(&mut pattern, self.as_bytes(), self.len())?;
        Some((self.between(0, start), self.after(end)))
    }

    pub fn lines(&self) -> Lines<'_> {
        Lines(self.split_inclusive('\n'))
    }

    pub fn split_whitespace(&self) -> SplitWhitespace<'_> {
        SplitWhitespace { rest: self, is_ascii: false }
    }

    pub fn split_ascii_whitespace(&self) -> SplitAsciiWhitespace<'_> {
        SplitWhitespace { rest: self, is_ascii: true }
    }
}

#[derive(Clone, Debug)]
pub struct Split<'a, P> {
    separators: MatchIndices<'a, P>,
    start: usize,
    end: usize,
    is_done: bool,
    omits_empty_last: bool,
    keeps_separators: bool,
}

pub type SplitTerminator<'a, P> = Split<'a, P>;
pub type SplitInclusive<'a, P> = Split<'a, P>;
pub type RSplit<'a, P> = Rev<Split<'a, P>>;

impl<'a, P> Split<'a, P> {
    /// All that is left, as the final part.
    fn finish(&mut self) -> Option<&'a str> {
        let is_omitted = self.is_done || self.omits_empty_last && self.start == self.end;
        self.is_done = true;
        if is_omitted { None } else { Some(self.separators.text.between(self.start, self.end)) }
    }

    /// Where the part before a separator ends.
    fn end_before(&self, at: usize, separator: &str) -> usize {
        if self.keeps_separators { at + separator.len() } else { at }
    }
}

impl<'a, P: Pattern> Iterator for Split<'a, P> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        if self.is_done {
            return None;
        }
        let Some((at, separator)) = self.separators.next() else { return self.finish() };
        let part = self.separators.text.between(self.start, self.end_before(at, separator));
        self.start = at + separator.len();
        Some(part)
    }
}

impl<'a, P: Pattern> DoubleEndedIterator for Split<'a, P> {
    fn next_back(&mut self) -> Option<&'a str> {
        if self.is_done {
            return None;
        }
        let Some((at, separator)) = self.separators.next_back() else { return self.finish() };
        let part = self.separators.text.between(at + separator.len(), self.end);
        self.end = self.end_before(at, separator);
        let is_omitted = self.omits_empty_last && part.is_empty();
        self.omits_empty_last = false;
        if is_omitted { self.next_back() } else { Some(part) }
    }
}

#[derive(Clone, Debug)]
pub struct SplitN<'a, P> {
    parts: Split<'a, P>,
    count: usize,
    is_reversed: bool,
}

pub type RSplitN<'a, P> = SplitN<'a, P>;

impl<'a, P: Pattern> Iterator for SplitN<'a, P> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        self.count = self.count.checked_sub(1)?;
        if self.count == 0 {
            self.parts.finish()
        } else if self.is_reversed {
            self.parts.next_back()
        } else {
            self.parts.next()
        }
    }
}

#[derive(Clone, Debug)]
pub struct Lines<'a>(Split<'a, char>);

fn without_line_end(line: &str) -> &str {
    match line.strip_suffix('\n') {
        Some(line) => line.strip_suffix('\r').unwrap_or(line),
        None => line,
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        Some(without_line_end(self.0.next()?))
    }
}

impl<'a> DoubleEndedIterator for Lines<'a> {
    fn next_back(&mut self) -> Option<&'a str> {
        Some(without_line_end(self.0.next_back()?))
    }
}

#[derive(Clone, Debug)]
pub struct SplitWhitespace<'a> {
    rest: &'a str,
    is_ascii: bool,
}

pub type SplitAsciiWhitespace<'a> = SplitWhitespace<'a>;

fn is_space(c: char, is_ascii: bool) -> bool {
    if is_ascii { c.is_ascii_whitespace() } else { c.is_whitespace() }
}

impl<'a> Iterator for SplitWhitespace<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let is_ascii = self.is_ascii;
        let text = self.rest.trim_start_matches(|c: char| is_space(c, is_ascii));
        self.rest = text.trim_start_matches(|c: char| !is_space(c, is_ascii));
        if text.is_empty() { None } else { Some(text.between(0, text.len() - self.rest.len())) }
    }
}

impl<'a> DoubleEndedIterator for SplitWhitespace<'a> {
    fn next_back(&mut self) -> Option<&'a str> {
        let is_ascii = self.is_ascii;
        let text = self.rest.trim_end_matches(|c: char| is_space(c, is_ascii));
        self.rest = text.trim_end_matches(|c: char| !is_space(c, is_ascii));
        if text.is_empty() { None } else { Some(text.after(self.rest.len())) }
    }
}
