//! Finding the rule that a call's arguments match.

use super::fragment;
use super::rules::{MacroRules, Pattern, Repetition, Rule};
use crate::syntax::ast::MacroCall;
use crate::syntax::token::{Fragment, Spelt, Token};
use crate::syntax::{Result, error};

/// What a variable has matched.
#[derive(Clone)]
pub(super) enum Binding<'t> {
    One(Fragment, &'t [Token]),
    /// One for each round of a repetition.
    Many(Vec<Binding<'t>>),
}

impl Default for Binding<'_> {
    fn default() -> Self {
        Self::Many(Vec::new())
    }
}

struct Matcher<'t> {
    bindings: Vec<Binding<'t>>,
    /// How many tokens have been passed.
    progress: usize,
    /// The furthest that any attempt has come, and the token that stopped it.
    furthest: (usize, Option<&'t Token>),
}

impl MacroRules {
    /// The first rule that matches, and the binding of each of its variables.
    pub(super) fn select<'t>(&self, call: &'t MacroCall) -> Result<(&Rule, Vec<Binding<'t>>)> {
        let mut matcher = Matcher { bindings: Vec::new(), progress: 0, furthest: (0, None) };
        for rule in &self.rules {
            matcher.bindings.resize(rule.variables, Binding::default());
            matcher.progress = 0;
            if matcher.all(&rule.pattern, &call.tokens).is_some() {
                return Ok((rule, matcher.bindings));
            }
        }
        let name = call.path.last().text;
        Err(match matcher.furthest.1 {
            Some(token) => {
                let found = String::from_iter(
                    Spelt(std::slice::from_ref(token)).to_string().chars().take(24),
                );
                error(token.span, format!("no rule of `{name}!` expects `{found}` here"))
            }
            None => error(call.span, format!("every rule of `{name}!` expects more than this")),
        }
        .into())
    }
}

impl<'t> Matcher<'t> {
    fn fail<T>(&mut self, rest: &'t [Token]) -> Option<T> {
        if self.progress >= self.furthest.0 {
            self.furthest = (self.progress, rest.first());
        }
        None
    }

    fn all(&mut self, patterns: &[Pattern], tokens: &'t [Token]) -> Option<()> {
        match self.prefix(patterns, tokens)? {
            [] => Some(()),
            rest => self.fail(rest),
        }
    }

    /// Gives the tokens that are left.
    fn prefix(&mut self, patterns: &[Pattern], mut tokens: &'t [Token]) -> Option<&'t [Token]> {
        for pattern in patterns {
            let length = match (pattern, tokens.first()) {
                (Pattern::Token(wanted), Some(token)) if wanted.is_like(token) => 1,
                (Pattern::Group(delimiter, patterns), Some(token))
                    if let Some(inside) = token.inside(*delimiter) =>
                {
                    self.progress += 1;
                    self.all(patterns, inside).map(|()| 1)?
                }
                (&Pattern::Variable(index, kind), _)
                    if let Some(length) = fragment::length(kind, tokens) =>
                {
                    self.bindings[index] = Binding::One(kind, &tokens[..length]);
                    length
                }
                (Pattern::Repeat { body, repetition, variables }, _) => {
                    tokens = self.repeat(body, repetition, variables.clone(), tokens)?;
                    continue;
                }
                _ => return self.fail(tokens),
            };
            self.progress += length;
            tokens = &tokens[length..];
        }
        Some(tokens)
    }

    /// Takes as many rounds as match. rustc calls a macro ambiguous if it would have to give one back.
    fn repeat(
        &mut self,
        body: &[Pattern],
        Repetition { separator, least, most }: &Repetition,
        variables: std::ops::Range<usize>,
        mut tokens: &'t [Token],
    ) -> Option<&'t [Token]> {
        let (mut count, mut rounds) = (0, vec![Vec::new(); variables.len()]);
        while count < *most {
            let progress = self.progress;
            let start = match (separator, tokens) {
                (Some(separator), [first, rest @ ..]) if count > 0 && separator.is_like(first) => {
                    rest
                }
                (Some(_), _) if count > 0 => break,
                _ => tokens,
            };
            self.progress += tokens.len() - start.len();
            let Some(rest) = self.prefix(body, start).filter(|rest| rest.len() < tokens.len())
            else {
                self.progress = progress;
                break;
            };
            for (all, binding) in rounds.iter_mut().zip(&mut self.bindings[variables.clone()]) {
                all.push(std::mem::take(binding));
            }
            (count, tokens) = (count + 1, rest);
        }
        for (all, binding) in rounds.into_iter().zip(&mut self.bindings[variables]) {
            *binding = Binding::Many(all);
        }
        (count >= *least).then_some(tokens)
    }
}
