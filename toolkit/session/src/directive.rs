//! The words that come before an expression, and say what to make of it.

use std::ops::Range;

use frontdoor_sdk::suggest;

use crate::picture::Drawing;
use crate::{Medium, Unreadable};

/// What is to be done with an entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Evaluate it, and print its value or what it defines.
    Show,
    /// Print its type.
    Type,
    /// Make a file of its value.
    Draw(Drawing),
}

/// A line of the REPL, or the text of a directive after its `>`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Directive {
    /// What is to be done.
    pub action: Action,
    /// Where the entry is in the text.
    pub entry: Range<usize>,
    /// The part of the text that a document shows, if any.
    pub shown: Option<Range<usize>>,
}

impl Directive {
    /// Every word that can start one.
    pub const NAMES: [&str; 7] =
        [":img", ":plot2d", ":video", ":audio", ":type", ":brief", ":covert"];

    /// Reads the words at the start of `text`.
    pub fn parse(text: &str) -> Result<Self, Unreadable> {
        let mut words = Words { text: text.trim_end(), offset: 0 };
        let (mut is_brief, mut is_covert) = (false, false);
        while let Some(word @ (":brief" | ":covert")) = words.peek() {
            *(if word == ":brief" { &mut is_brief } else { &mut is_covert }) = true;
            words.skip();
        }
        let whole = words.rest();
        let action = words.action()?;
        let entry = words.rest();
        if entry.is_empty() {
            let message = "expected an expression after this".into();
            return Err(Unreadable { range: 0..entry.end, message });
        }
        let shown = (!is_covert).then(|| if is_brief { entry.clone() } else { whole });
        Ok(Self { action, entry, shown })
    }
}

struct Words<'t> {
    text: &'t str,
    offset: usize,
}

impl<'t> Words<'t> {
    fn rest(&self) -> Range<usize> {
        self.text.len() - self.text[self.offset..].trim_start().len()..self.text.len()
    }

    fn peek(&self) -> Option<&'t str> {
        self.text[self.offset..].split_whitespace().next()
    }

    /// Moves past a word, and gives its place.
    fn skip(&mut self) -> Range<usize> {
        let start = self.rest().start;
        self.offset = start + self.peek().map_or(0, str::len);
        start..self.offset
    }

    fn action(&mut self) -> Result<Action, Unreadable> {
        let is_name = |word: &&str| {
            word.strip_prefix(':').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
        };
        let Some(name) = self.peek().filter(is_name) else { return Ok(Action::Show) };
        let range = self.skip();
        let medium = match name {
            ":type" | ":t" => return Ok(Action::Type),
            ":img" => Medium::Image,
            ":plot2d" => Medium::Plot,
            ":video" => Medium::Video,
            ":audio" => Medium::Audio,
            _ => {
                let mut message = format!("there is no directive `{name}`");
                message.extend(
                    suggest(name, Directive::NAMES).map(|it| format!("; did you mean `{it}`?")),
                );
                return Err(Unreadable { range, message });
            }
        };
        let mut drawing = Drawing::new(medium);
        if let Some((option, most)) = medium.option()
            && let Some(value) =
                self.peek().and_then(|it| it.strip_prefix(option)?.strip_prefix('='))
        {
            let range = self.skip();
            let message = format!("`{option}` must be a whole number from 1 to {most}");
            let rate = value.parse().ok().filter(|rate| (1..=most).contains(rate));
            drawing.rate = rate.ok_or(Unreadable { range, message })?;
        }
        Ok(Action::Draw(drawing))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(text: &str) -> (&str, Option<&str>) {
        let Directive { entry, shown, .. } = Directive::parse(text).unwrap();
        (&text[entry], shown.map(|shown| &text[shown]))
    }

    #[test]
    fn brief_shows_only_the_expression_and_covert_shows_nothing() {
        assert_eq!(parts(" :video fps=5  f x "), ("f x", Some(":video fps=5  f x")));
        assert_eq!(parts(":brief :video fps=5 f x"), ("f x", Some("f x")));
        assert_eq!(parts(":covert f x"), ("f x", None));
    }

    #[test]
    fn a_colon_that_starts_no_word_belongs_to_the_expression() {
        assert_eq!(parts("::std::f()").0, "::std::f()");
    }

    #[test]
    fn a_wrong_name_or_option_is_pointed_at() {
        let error = Directive::parse(" :imag x").unwrap_err();
        assert_eq!(error.range, 1..6);
        assert_eq!(Directive::parse(":audio rate=0 x").unwrap_err().range, 7..13);
        assert_eq!(Directive::parse(":img ").unwrap_err().range, 0..4);
    }
}
