//! Which macro a call means, and the built-in ones.

use std::collections::BTreeMap;

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::{Code, Diagnostic, Source};

use super::collect::Position;
use super::path::{Missing, Origin};
use super::scope::{Binding, Meaning, Namespace};
use super::unknown::Wanted;
use super::{Resolver, Stage};
use crate::expand::format::{Format, Template};
use crate::expand::{Expansion, Hygiene, MacroRules, comma_separated};
use crate::hir::{DefId, DefKind, IntType, Literal, Symbol, UnaryOp, Visibility};
use crate::syntax::ast::{Expr, ExprKind, Item, ItemKind, MacroCall, Pat, Stmt, Type};
use crate::syntax::attribute::{self, Attributes};
use crate::syntax::token::{Spelt, Token, TokenKind};
use crate::syntax::{Parser, Result, error};

const BUILT_IN: [&str; 9] = [
    "cfg",
    "column",
    "compile_error",
    "concat",
    "file",
    "format_args",
    "line",
    "module_path",
    "stringify",
];

/// How deeply expansions may nest, unless `#![recursion_limit]` says otherwise, and the most it may say.
const DEPTH: u32 = 128;
const MAX_DEPTH: u32 = 10_000;

/// How many tokens a crate's macros may write, and how many more for each byte of its source.
const BUDGET: usize = 2_000_000;
const BUDGET_PER_BYTE: usize = 20;

pub(super) fn is_built_in(name: &str) -> bool {
    BUILT_IN.contains(&name)
}

/// A `macro_rules!`, which is in scope in the text that follows it.
#[derive(Clone, Copy)]
pub(super) struct TextualId(usize);

pub(super) struct Macros {
    pub rules: BTreeMap<DefId, MacroRules>,
    pub hygiene: Hygiene,
    /// Each with the one before it.
    textual: Vec<(Symbol, DefId, Option<TextualId>)>,
    depth: u32,
    budget: usize,
}

impl Macros {
    pub(super) fn new(sources: &[Source], attributes: &Attributes) -> Self {
        let depth = attributes.get("recursion_limit").and_then(|it| it.value()?.parse().ok());
        let budget =
            BUDGET + BUDGET_PER_BYTE * sources.iter().map(|it| it.bytes.len()).sum::<usize>();
        let (rules, hygiene, textual) = Default::default();
        Self { rules, hygiene, textual, depth: depth.unwrap_or(DEPTH).min(MAX_DEPTH), budget }
    }

    /// The macros in scope after one, latest first.
    pub(super) fn textual(&self, last: Option<TextualId>) -> impl Iterator<Item = (Symbol, DefId)> {
        let entry = |id: Option<TextualId>| id.map(|id| self.textual[id.0]);
        std::iter::successors(entry(last), move |it| entry(it.2)).map(|it| (it.0, it.1))
    }
}

enum Callee {
    Rules(DefId),
    BuiltIn,
}

/// What a call gives. A built-in macro always gives an expression.
enum Output {
    Tokens(Vec<Token>),
    Expr(Expr),
}

impl Resolver<'_> {
    pub(super) fn define_macro(&mut self, item: &Item) -> DefId {
        let ItemKind::MacroRules(tokens) = &item.kind else { unreachable!("it is a macro") };
        let is_exported = item.attributes.get("macro_export").is_some();
        let visibility =
            if is_exported { Visibility::Public } else { Visibility::Within(self.krate.root()) };
        let def = self.add_item(item, visibility);
        if let Some(rules) = self.expanded(MacroRules::new(tokens, item.name.span)) {
            self.macros.rules.insert(def, rules);
        }
        self.macros.textual.push((item.name.text, def, self.position.macros));
        self.position.macros = Some(TextualId(self.macros.textual.len() - 1));
        if is_exported {
            let binding = Binding { meaning: Meaning::Def(def), visibility, span: item.name.span };
            self.define(
                self.scopes.modules[&self.krate.root()],
                item.name.text,
                Namespace::Macro,
                binding,
                "E0428",
            );
        }
        def
    }

    pub(super) fn is_macro(&mut self, position: Position, call: &MacroCall) -> bool {
        self.callee(position, call).is_ok()
    }

    fn callee(
        &mut self,
        position: Position,
        call: &MacroCall,
    ) -> std::result::Result<Callee, Missing> {
        let found = self.follow(Origin::Item(position), &call.path, Namespace::Macro);
        match found.and_then(|it| it.whole(&call.path)).map(|it| it.binding.meaning) {
            Ok(Meaning::Def(def)) => Ok(Callee::Rules(def)),
            _ if is_built_in(&call.path.last().text) => Ok(Callee::BuiltIn),
            other => Err(other.err().unwrap_or(Missing { index: 0, owner: None })),
        }
    }

    fn expand(&mut self, call: &MacroCall) -> Option<Output> {
        if self.macros.budget == 0 {
            return None;
        }
        if call.depth >= self.macros.depth {
            // Going on would take for ever if each level makes two calls.
            self.macros.budget = 0;
            let message = format!(
                "`{}!` is nested more than {} expansions deep",
                call.path.last().text,
                call.depth
            );
            let error = Diagnostic::error(Code::REJECTED, call.span, message)
                .label(call.site, "in this call");
            self.report(
                Stage::Expansion,
                error.note("if it does end, raise the limit with `#![recursion_limit = \"1024\"]`"),
            );
            return None;
        }
        let output = match self.callee(self.position, call) {
            Ok(Callee::Rules(definition)) => {
                let Macros { rules, hygiene, budget, .. } = &mut self.macros;
                let foreign = self.earlier.get(definition.krate.0 as usize);
                let rules = foreign.map_or(rules.get(&definition), |it| {
                    it.macros.get(&definition).map(|it| &**it)
                })?;
                Expansion { call, definition, is_foreign: foreign.is_some(), hygiene, budget }
                    .run(rules)
                    .map(Output::Tokens)
            }
            Ok(Callee::BuiltIn) => self
                .built_in(call)
                .map(|kind| Output::Expr(Expr { span: call.span, site: call.site, kind })),
            Err(missing) => {
                self.unknown(&call.path, missing, Wanted::Macro, self.position.scope);
                return None;
            }
        };
        self.expanded(output)
    }

    /// Expands a call where no built-in macro but `compile_error!` can stand.
    fn expand_as<T>(
        &mut self,
        call: &MacroCall,
        parse: fn(Parser, &[Token]) -> Result<T>,
    ) -> Option<T> {
        let parsed = match self.expand(call)? {
            Output::Tokens(tokens) => parse(Parser::within(call), &tokens),
            Output::Expr(_) => {
                Err(error(call.span, "this macro gives an expression, which cannot stand here")
                    .into())
            }
        };
        self.expanded(parsed)
    }

    pub(super) fn expand_items(&mut self, call: &MacroCall) -> Vec<Item> {
        self.expand_as(call, Parser::items).unwrap_or_default()
    }

    pub(super) fn expand_type(&mut self, call: &MacroCall) -> Option<Type> {
        self.expand_as(call, Parser::ty)
    }

    pub(super) fn expand_pat(&mut self, call: &MacroCall) -> Option<Pat> {
        self.expand_as(call, Parser::pat)
    }

    pub(super) fn expand_stmts(&mut self, call: &MacroCall) -> Vec<Stmt> {
        match self.expand(call) {
            Some(Output::Tokens(tokens)) => {
                self.expanded(Parser::within(call).stmts(&tokens)).unwrap_or_default()
            }
            Some(Output::Expr(expr)) => vec![Stmt::Expr { expr, semicolon: false }],
            None => Vec::new(),
        }
    }

    /// Expands an expression until it is not itself a macro's call.
    pub(super) fn expand_expr(&mut self, expr: Expr) -> Expr {
        let ExprKind::Macro(call) = &expr.kind else { return expr };
        let output = match self.expand(call) {
            Some(Output::Tokens(tokens)) => match &tokens[..] {
                [tokens @ .., last] if last.is(";") => {
                    self.expanded(Parser::within(call).expr(tokens))
                }
                tokens => self.expanded(Parser::within(call).expr(tokens)),
            },
            Some(Output::Expr(expr)) => Some(expr),
            None => None,
        };
        output.map_or(Expr { kind: ExprKind::Error, ..expr }, |it| self.expand_expr(it))
    }

    fn built_in(&mut self, call: &MacroCall) -> Result<ExprKind> {
        let number = |number: usize| Literal::Int(number as u128, Some(IntType::U32));
        Ok(ExprKind::Literal(match &*call.path.last().text {
            "cfg" => Literal::Bool(attribute::holds(&call.tokens, call.span)?),
            "column" => number(
                self.before(call.site).1.rsplit('\n').next().unwrap_or_default().chars().count()
                    + 1,
            ),
            "compile_error" => {
                return Err(
                    Diagnostic::error(Code::REJECTED, call.span, self.concatenated(call)?).into()
                );
            }
            "concat" => Literal::Str(self.concatenated(call)?),
            "file" => Literal::Str(self.before(call.site).0.into()),
            "format_args" => return self.format_arguments(call),
            "line" => number(self.before(call.site).1.matches('\n').count() + 1),
            "module_path" => {
                let modules = self.ancestors(self.module()).map(|it| self.def(it));
                let mut names = Vec::from_iter(
                    modules
                        .filter(|it| matches!(it.kind, DefKind::Module))
                        .map(|it| it.ident.name.as_str()),
                );
                names.reverse();
                Literal::Str(names.join("::").replace('-', "_"))
            }
            _ => Literal::Str(Spelt(&call.tokens).to_string()),
        }))
    }

    /// The path of the file that a span is in, and its text before the span.
    fn before(&self, span: Span) -> (&str, &str) {
        let text = self.sources.iter().find_map(|source| {
            let text = source.bytes.get(..span.start.checked_sub(source.base)? as usize)?;
            Some((&*source.path, str::from_utf8(text).ok()?))
        });
        text.unwrap_or_default()
    }

    fn concatenated(&mut self, call: &MacroCall) -> Result<String> {
        let parts = comma_separated(&call.tokens).into_iter().map(|tokens| {
            let part = self.expand_expr(Parser::within(call).expr(tokens)?);
            spelling(&part).ok_or_else(|| error(part.span, "expected a literal").into())
        });
        parts.collect()
    }

    fn format_arguments(&mut self, call: &MacroCall) -> Result<ExprKind> {
        let (parser, parts) = (Parser::within(call), comma_separated(&call.tokens));
        let Some((first, rest)) = parts.split_first() else {
            return Err(error(call.span, "this needs a format string").into());
        };
        let written =
            Some(first[0].unwrapped()).filter(|it| matches!(it.kind, TokenKind::Literal(_)));
        if let (Some(_), [_, second, ..]) = (written, first) {
            return Err(error(second.span, "expected `,` after the format string").into());
        }
        let Expr { span, kind, .. } = self.expand_expr(parser.expr(first)?);
        let text = match kind {
            ExprKind::Literal(Literal::Str(text)) => text,
            ExprKind::Error => return Ok(ExprKind::Error),
            _ => {
                let error = error(span, "a format string must be a string literal");
                return Err(error.note("to show a value, put `\"{}\", ` before it").into());
            }
        };
        let arguments = rest.iter().map(|it| parser.expr(it)).collect::<Result<_>>()?;
        Format::new(Template { text: &text, span, written }, arguments).map(ExprKind::Format)
    }
}

/// What `concat!` makes of a literal.
fn spelling(expr: &Expr) -> Option<String> {
    Some(match &expr.kind {
        ExprKind::Literal(Literal::Bool(value)) => value.to_string(),
        ExprKind::Literal(Literal::Char(value)) => value.to_string(),
        ExprKind::Literal(Literal::Int(value, _)) => value.to_string(),
        ExprKind::Literal(Literal::Float(digits, _)) => digits.to_string(),
        ExprKind::Literal(Literal::Str(text)) => text.clone(),
        ExprKind::Unary(UnaryOp::Neg, number) => format!("-{}", spelling(number)?),
        ExprKind::Error => String::new(),
        _ => return None,
    })
}
