//! Writing out the result of a rule.

use frontdoor_sdk::{Code, Diagnostic};

use super::matching::Binding;
use super::rules::Template;
use super::{Hygiene, MacroRules};
use crate::hir::DefId;
use crate::syntax::ast::MacroCall;
use crate::syntax::token::{self, Context, Delimiter, Fragment, Token, TokenKind};
use crate::syntax::{Result, error};

/// One call of a `macro_rules!`.
pub(crate) struct Expansion<'a> {
    pub call: &'a MacroCall,
    pub definition: DefId,
    /// Whether another crate defines it, so that what it writes is shown at the call.
    pub is_foreign: bool,
    pub hygiene: &'a mut Hygiene,
    /// How many more tokens the crate's macros may write.
    pub budget: &'a mut usize,
}

struct Writer<'a> {
    expansion: Expansion<'a>,
    bindings: &'a [Binding<'a>],
    /// The round that each enclosing repetition is in.
    rounds: Vec<usize>,
    /// Each context in the definition, and what it becomes.
    marked: Vec<(Context, Context)>,
}

impl Expansion<'_> {
    pub(crate) fn run(self, rules: &MacroRules) -> Result<Vec<Token>> {
        let (rule, bindings) = rules.select(self.call)?;
        let expansion =
            Expansion { hygiene: &mut *self.hygiene, budget: &mut *self.budget, ..self };
        let mut writer =
            Writer { expansion, bindings: &bindings, rounds: Vec::new(), marked: Vec::new() };
        let mut tokens = Vec::new();
        writer.write(&rule.template, &mut tokens)?;
        Ok(tokens)
    }
}

/// How many tokens there are, at any depth.
fn size(tokens: &[Token]) -> usize {
    let inside = |token: &Token| match &token.kind {
        TokenKind::Group(_, inside) => size(inside),
        _ => 0,
    };
    tokens.len() + tokens.iter().map(inside).sum::<usize>()
}

impl<'a> Writer<'a> {
    fn write(&mut self, templates: &[Template], out: &mut Vec<Token>) -> Result<()> {
        self.spend(templates.len())?;
        for template in templates {
            match template {
                Template::Token(token) => out.push(self.mark(token)),
                Template::Group(place, delimiter, templates) => {
                    let mut inside = Vec::new();
                    self.write(templates, &mut inside)?;
                    out.push(Token {
                        kind: TokenKind::Group(*delimiter, inside.into()),
                        ..self.mark(place)
                    });
                }
                Template::Variable(place, index) => {
                    let &Binding::One(kind, tokens) = self.binding(*index) else {
                        let message =
                            "this variable must be inside a repetition, as in the pattern";
                        return Err(error(self.mark(place).span, message).into());
                    };
                    self.spend(size(tokens))?;
                    out.push(Token {
                        spacing: place.spacing,
                        ..self.fragment(kind, tokens, place)
                    });
                }
                Template::Repeat { dollar, body, separator, variables } => {
                    let first = out.len();
                    for round in 0..self.count(dollar, variables)? {
                        out.extend(
                            separator.as_ref().filter(|_| round > 0).map(|it| self.mark(it)),
                        );
                        let start = out.len();
                        self.rounds.push(round);
                        self.write(body, out)?;
                        self.rounds.pop();
                        self.space(out, first, start, dollar, body);
                    }
                }
            }
        }
        Ok(())
    }

    /// Spaces the start of a round, for `stringify!`. Tokens that are passed on one by one keep
    /// the spacing that they were written with.
    fn space(
        &self,
        out: &mut [Token],
        first: usize,
        start: usize,
        dollar: &Token,
        body: &[Template],
    ) {
        let Some(token) = out.get_mut(start) else { return };
        token.spacing = match body {
            _ if start == first => dollar.spacing,
            [Template::Variable(_, index)]
                if let Binding::Many(all) = self.binding(*index)
                    && let Some(Binding::One(Fragment::Tt, [written])) = all.get(start - first) =>
            {
                written.spacing
            }
            _ => token::Spacing::Space,
        };
    }

    fn spend(&mut self, tokens: usize) -> Result<()> {
        let Expansion { budget, call, .. } = &mut self.expansion;
        **budget = budget.saturating_sub(tokens);
        if **budget == 0 {
            return Err(Diagnostic::error(
                Code::LIMIT,
                call.site,
                "this macro expands to too much code",
            )
            .into());
        }
        Ok(())
    }

    /// What a variable means in the current rounds.
    fn binding(&self, index: usize) -> &'a Binding<'a> {
        self.rounds.iter().fold(&self.bindings[index], |binding, &round| match binding {
            Binding::Many(all) => &all[round],
            Binding::One(..) => binding,
        })
    }

    /// How many rounds a repetition of these variables has.
    fn count(&mut self, dollar: &Token, variables: &[usize]) -> Result<usize> {
        let mut counts = variables.iter().filter_map(|&index| match self.binding(index) {
            Binding::Many(all) => Some(all.len()),
            Binding::One(..) => None,
        });
        let message = match counts.next() {
            Some(count) if counts.all(|other| other == count) => return Ok(count),
            Some(_) => "the variables in this repetition have matched different numbers of times",
            None => "no variable in this repetition repeats here",
        };
        Err(error(self.mark(dollar).span, message).into())
    }

    /// What a variable has matched, as one token.
    fn fragment(&mut self, kind: Fragment, tokens: &[Token], place: &Token) -> Token {
        let (span, context) = match (kind, tokens) {
            (Fragment::Ident | Fragment::Lifetime | Fragment::Tt, [only]) => return only.clone(),
            (_, [only]) if only.fragment().is_some_and(|it| it.0 == kind) => return only.clone(),
            (_, [first, .., last] | [first @ last]) => {
                token::join((first.span, first.context), (last.span, last.context))
            }
            (_, []) => (self.mark(place).span, Context::ROOT),
        };
        Token {
            context,
            ..Token::new(TokenKind::Group(Delimiter::Fragment(kind), tokens.into()), span)
        }
    }

    /// A token of the definition, as this expansion writes it.
    fn mark(&mut self, token: &Token) -> Token {
        let Expansion { call, definition, is_foreign, hygiene, .. } = &mut self.expansion;
        let (span, inner) =
            if *is_foreign { (call.span, Context::ROOT) } else { (token.span, token.context) };
        let known = self.marked.iter().find(|it| it.0 == inner).map(|it| it.1);
        let context = known.unwrap_or_else(|| {
            self.marked.push((inner, hygiene.mark(inner, *definition)));
            self.marked[self.marked.len() - 1].1
        });
        Token { span, context, ..token.clone() }
    }
}
