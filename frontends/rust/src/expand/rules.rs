//! The definition of a `macro_rules!`.

use std::ops::Range;

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::{Code, Diagnostic};

use crate::hir::{Symbol, data};
use crate::syntax::token::{Delimiter, Fragment, Token, TokenKind};
use crate::syntax::{Result, error};

const FRAGMENTS: [(&str, Fragment); 15] = [
    ("block", Fragment::Block),
    ("expr", Fragment::Expr),
    ("expr_2021", Fragment::Expr),
    ("ident", Fragment::Ident),
    ("item", Fragment::Item),
    ("lifetime", Fragment::Lifetime),
    ("literal", Fragment::Literal),
    ("meta", Fragment::Meta),
    ("pat", Fragment::Pat),
    ("pat_param", Fragment::PatParam),
    ("path", Fragment::Path),
    ("stmt", Fragment::Stmt),
    ("tt", Fragment::Tt),
    ("ty", Fragment::Ty),
    ("vis", Fragment::Vis),
];

data! {
    #[derive(Default)]
    pub(crate) struct MacroRules {
        pub(super) rules: Vec<Rule>,
    }

    pub(super) struct Rule {
        pub pattern: Vec<Pattern>,
        pub template: Vec<Template>,
        pub variables: usize,
    }

    /// Variables are numbered in the order in which they appear.
    pub(super) enum Pattern {
        Token(Token),
        Group(Delimiter, Vec<Pattern>),
        Variable(usize, Fragment),
        Repeat { body: Vec<Pattern>, repetition: Repetition, variables: Range<usize> },
    }

    /// The token in a group, a variable or a repetition gives only its place.
    pub(super) enum Template {
        Token(Token),
        Group(Token, Delimiter, Vec<Template>),
        Variable(Token, usize),
        Repeat { dollar: Token, body: Vec<Template>, separator: Option<Token>, variables: Vec<usize> },
    }

    pub(super) struct Repetition {
        pub separator: Option<Token>,
        pub least: usize,
        pub most: usize,
    }
}

impl MacroRules {
    /// Reads what is between the brackets of a definition.
    pub(crate) fn new(tokens: &[Token], span: Span) -> Result<Self> {
        let rules = tokens.split(|it| it.is(";")).filter(|rule| !rule.is_empty()).map(|rule| {
            let malformed = |token: &Token| {
                error(token.span, "expected a rule of the form `(pattern) => { result };`").into()
            };
            let [pattern, arrow, template] = rule else {
                return Err(malformed(rule.get(3).unwrap_or(&rule[0])));
            };
            let (Some(pattern), true, Some(template)) =
                (pattern.contents(), arrow.is("=>"), template.contents())
            else {
                return Err(malformed(arrow));
            };
            let mut variables = Vec::new();
            let pattern = patterns(pattern, &mut variables)?;
            let template = templates(template, &variables, &mut Vec::new())?;
            Ok(Rule { pattern, template, variables: variables.len() })
        });
        match rules.collect::<Result<Vec<_>>>()? {
            rules if rules.is_empty() => Err(error(span, "a macro needs at least one rule").into()),
            rules => Ok(Self { rules }),
        }
    }
}

fn word(token: &Token) -> Option<Symbol> {
    match token.kind {
        TokenKind::Word(word) | TokenKind::Raw(word) => Some(word),
        _ => None,
    }
}

/// Takes the separator and operator from after the group of a repetition.
fn repetition(group: &Token, rest: &mut &[Token]) -> Result<Repetition> {
    let counts = |token: &Token| match token.text() {
        "*" => Some((0, usize::MAX)),
        "+" => Some((1, usize::MAX)),
        "?" => Some((0, 1)),
        _ => None,
    };
    let (separator, (least, most), after) = match *rest {
        [operator, after @ ..] if let Some(counts) = counts(operator) => (None, counts, after),
        [separator, operator, after @ ..] if let Some(counts) = counts(operator) => {
            (Some(separator.clone()), counts, after)
        }
        _ => return Err(error(group.span, "expected `*`, `+` or `?` after this repetition").into()),
    };
    *rest = after;
    Ok(Repetition { separator, least, most })
}

fn patterns(mut tokens: &[Token], variables: &mut Vec<Symbol>) -> Result<Vec<Pattern>> {
    let mut all = Vec::new();
    while let Some(token) = tokens.split_off_first() {
        all.push(match (&token.kind, tokens) {
            (TokenKind::Group(delimiter, inside), _) if token.fragment().is_none() => {
                Pattern::Group(*delimiter, patterns(inside, variables)?)
            }
            (_, [group, rest @ ..])
                if token.is("$")
                    && let Some(inside) = group.inside(Delimiter::Parenthesis) =>
            {
                tokens = rest;
                let first = variables.len();
                let (body, repetition) =
                    (patterns(inside, variables)?, repetition(group, &mut tokens)?);
                Pattern::Repeat { body, repetition, variables: first..variables.len() }
            }
            (_, [name, rest @ ..])
                if token.is("$")
                    && let Some(text) = word(name) =>
            {
                let kind = rest.get(1).filter(|_| rest[0].is(":")).map_or("", Token::text);
                let Some(&(_, fragment)) = FRAGMENTS.iter().find(|it| it.0 == kind) else {
                    let error = error(name.span, format!("`${text}` must say what it matches"));
                    return Err(error
                        .note(format!("write `${text}:expr`, or use `ident`, `ty`, `pat` or `tt`"))
                        .into());
                };
                if variables.contains(&text) {
                    let message = format!("`${text}` is bound twice in this rule");
                    return Err(Diagnostic::error(Code::DUPLICATE, name.span, message).into());
                }
                tokens = &rest[2..];
                variables.push(text);
                Pattern::Variable(variables.len() - 1, fragment)
            }
            _ => Pattern::Token(token.clone()),
        });
    }
    Ok(all)
}

/// Adds the variables that occur to `used`.
fn templates(
    mut tokens: &[Token],
    variables: &[Symbol],
    used: &mut Vec<usize>,
) -> Result<Vec<Template>> {
    let mut all = Vec::new();
    while let Some(token) = tokens.split_off_first() {
        let renamed = |text| Token { kind: TokenKind::Word(Symbol::new(text)), ..*token };
        all.push(match (&token.kind, tokens) {
            (TokenKind::Group(delimiter, inside), _) => {
                Template::Group(renamed(""), *delimiter, templates(inside, variables, used)?)
            }
            _ if !token.is("$") => Template::Token(token.clone()),
            (_, [name, rest @ ..]) if name.is("crate") => {
                tokens = rest;
                Template::Token(renamed("$crate"))
            }
            (_, [name, rest @ ..])
                if let Some(index) = variables.iter().position(|&it| Some(it) == word(name)) =>
            {
                tokens = rest;
                used.push(index);
                Template::Variable(Token { span: token.span.to(name.span), ..token.clone() }, index)
            }
            (_, [group, rest @ ..]) if let Some(inside) = group.inside(Delimiter::Parenthesis) => {
                tokens = rest;
                let first = used.len();
                let body = templates(inside, variables, used)?;
                let separator = repetition(group, &mut tokens)?.separator;
                Template::Repeat {
                    dollar: token.clone(),
                    body,
                    separator,
                    variables: used[first..].to_vec(),
                }
            }
            // It may belong to a macro that this one defines.
            _ => Template::Token(token.clone()),
        });
    }
    Ok(all)
}
