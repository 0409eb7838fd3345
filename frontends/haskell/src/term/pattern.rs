//! Patterns.
//!
//! Haskell matches left to right. So once some part needs a [`Step`], every later part that could
//! evaluate anything waits for a step of its own.

use frontdoor_sdk::fixity::Grouped;
use frontdoor_sdk::surface::{At, Expr, Ident, Pattern, PatternKind, Span, Statement};
use frontdoor_sdk::{Code, Diagnostic};
use rustc_hash::FxHashMap;

use super::chain::Chain;
use super::matching::{Guarded, Row, Step, no_match};
use super::{binder, variable};
use crate::extension::Extension;
use crate::library::{CORE, NUMBER, SEQUENCE};
use crate::lower::{Lowerer, View};
use crate::syntax::{Field, Kind, Node, Written};

/// What lowering some patterns has found, besides their Surface.
#[derive(Default)]
pub(super) struct Matcher {
    pub(super) steps: Vec<Step>,
    /// Whether the Surface patterns can fail, leaving the steps aside.
    pub(super) is_refutable: bool,
    /// Whether some step evaluates something.
    is_sequenced: bool,
    /// The variables, as they are spelt and as Surface knows them.
    pub(super) variables: Vec<(Ident, Ident)>,
    /// Whether the variables are in scope already, as those of a local pattern binding are.
    is_declared: bool,
}

impl Matcher {
    pub(super) fn new(is_declared: bool) -> Self {
        Self { is_declared, ..Self::default() }
    }

    pub(super) fn row(self, patterns: Vec<Pattern>, body: Guarded) -> Row {
        Row { patterns, is_refutable: self.is_refutable, steps: self.steps, body }
    }

    /// Whether the pattern can be that of a Surface `let`, which warns of one that can fail.
    pub(super) fn is_plain(&self) -> bool {
        self.steps.is_empty() && !self.is_refutable
    }

    /// Makes the whole match a step, as a pattern guard is.
    pub(super) fn into_steps(self, value: Expr, pattern: Pattern) -> impl Iterator<Item = Step> {
        let first = Step::Match { value, pattern, is_refutable: self.is_refutable };
        std::iter::once(first).chain(self.steps)
    }

    /// Adds steps, which all later evaluation must wait for.
    pub(super) fn sequence(&mut self, steps: impl IntoIterator<Item = Step>) {
        self.steps.extend(steps);
        self.is_sequenced = true;
    }

    /// Collects apart what `lower` finds, all but its variables.
    fn apart(&mut self, lower: impl FnOnce(&mut Self) -> Pattern) -> (Pattern, Self) {
        let mut inner = Self::new(self.is_declared);
        let pattern = lower(&mut inner);
        self.variables.extend(inner.variables.iter().cloned());
        (pattern, inner)
    }
}

/// A pattern without the parentheses around it.
pub(super) fn unbracketed(mut node: Node) -> Node {
    while let (Kind::Parens, Some(inner)) = (node.kind(), node.field(Field::Pattern)) {
        node = inner;
    }
    node
}

impl Lowerer<'_> {
    /// Lowers a pattern that stands alone, and brings its variables into scope.
    pub(super) fn whole_pattern(&mut self, node: Node) -> (Pattern, Matcher) {
        let mut matcher = Matcher::default();
        let pattern = self.pattern(node, None, &mut matcher);
        self.check_distinct(matcher.variables.iter().map(|(written, _)| written));
        (pattern, matcher)
    }

    /// Reports any name that is bound twice at once.
    pub(super) fn check_distinct<'n>(&mut self, names: impl IntoIterator<Item = &'n Ident>) {
        let mut seen = FxHashMap::default();
        for Ident { span, name } in names {
            if let Some(first) = seen.insert(&name.text, *span) {
                let message = format!("conflicting definitions for `{}`", name.text);
                let error = Diagnostic::error(Code::DUPLICATE, first, message);
                self.report(error.label(*span, "it is bound again here"));
            }
        }
    }

    /// `subject` is a name that the matched value already has. Using it keeps a parameter out of
    /// the Surface match when only variables and steps are applied to it.
    pub(super) fn pattern(
        &mut self,
        node: Node,
        subject: Option<&Ident>,
        m: &mut Matcher,
    ) -> Pattern {
        let node = unbracketed(node);
        let at = node.at();
        match node.kind() {
            Kind::Wildcard => at.wildcard(),
            Kind::Variable => self.variable_pattern(node.ident(), subject, m),
            Kind::As => {
                let name = self.variable_pattern(node.required(Field::Bind).ident(), subject, m);
                let inner = self.pattern(node.required(Field::Pattern), subject, m);
                match name.kind {
                    PatternKind::Bind(name) => at.pattern(PatternKind::As(inner.into(), name)),
                    _ => inner,
                }
            }
            Kind::Strict => {
                self.require(Extension::BangPatterns, at.0, "a bang pattern");
                let (pattern, name) = self.name_subject(at, subject);
                m.sequence([Step::Force(name.clone())]);
                self.pattern_step(variable(&name), node.required(Field::Pattern), Some(&name), m);
                pattern
            }
            Kind::Irrefutable => {
                let (pattern, name) = self.name_subject(at, subject);
                let lazy = node.required(Field::Pattern);
                let (inner, matcher) = m.apart(|m| self.pattern(lazy, None, m));
                let binding = self.lazy_binding(at, inner, matcher, variable(&name));
                m.steps.push(Step::Bind(vec![binding]));
                pattern
            }
            Kind::ViewPattern => {
                self.require(Extension::ViewPatterns, at.0, "a view pattern");
                let (pattern, name) = self.name_subject(at, subject);
                let view = at.apply(self.child(node, Field::Expression), [variable(&name)]);
                self.pattern_step(view, node.required(Field::Pattern), None, m);
                pattern
            }
            Kind::Signature => self.annotated_pattern(node, subject, m),
            Kind::Literal | Kind::Negation => match self.plain_literal_pattern(node) {
                Some(plain) => self.in_turn(at, true, m, |_, _| plain),
                None => self.overloaded_literal(node, subject, m),
            },
            Kind::Unit | Kind::Tuple => self.in_turn(at, false, m, |this, m| {
                at.tuple_pattern(node.children().map(|item| this.pattern(item, None, m)))
            }),
            Kind::List => self.in_turn(at, true, m, |this, m| {
                let items: Vec<_> = node.children().map(|it| this.pattern(it, None, m)).collect();
                let (end, cons) = (at.constructor_pattern(this.nil(at), []), this.cons(at));
                let link = |rest, item| at.constructor_pattern(cons.clone(), [item, rest]);
                items.into_iter().rfold(end, link)
            }),
            Kind::Infix => match self.chain(node) {
                Some(chain) => self.chain_pattern(chain, m),
                None => self.broken_pattern(node, m),
            },
            Kind::Record => self.record_pattern(node, m),
            _ => {
                let (mut head, mut fields) = (node, Vec::new());
                while let (Kind::Apply, Some(function)) = (head.kind(), head.field(Field::Function))
                {
                    fields.push(Grouped::Operand(head.required(Field::Argument)));
                    head = function;
                }
                fields.reverse();
                self.constructor_pattern(at, head, fields, m)
            }
        }
    }

    pub(super) fn variable_pattern(
        &mut self,
        written: Ident,
        subject: Option<&Ident>,
        m: &mut Matcher,
    ) -> Pattern {
        let (at, text) = (At(written.span), &written.name.text);
        let declared = self.local(text).filter(|_| m.is_declared).cloned();
        let (name, pattern) = match (declared, subject) {
            (None, Some(subject)) => {
                self.alias(text, subject.name.clone());
                (subject.clone(), at.wildcard())
            }
            (declared, _) => {
                let name = declared.map_or_else(|| self.bind(at.0, text), |name| at.ident(name));
                (name.clone(), at.bind(name))
            }
        };
        m.variables.push((written, name));
        pattern
    }

    /// A pattern that evaluates its value: in place if it can be, or else as the next step.
    pub(super) fn in_turn(
        &mut self,
        at: At,
        is_refutable: bool,
        m: &mut Matcher,
        lower: impl FnOnce(&mut Self, &mut Matcher) -> Pattern,
    ) -> Pattern {
        if !m.is_sequenced {
            m.is_refutable |= is_refutable;
            return lower(self, m);
        }
        let name = self.fresh(at, "part");
        let (pattern, mut inner) = m.apart(|m| lower(self, m));
        inner.is_refutable |= is_refutable;
        m.sequence(inner.into_steps(variable(&name), pattern));
        binder(&name)
    }

    /// Binds a pattern's variables to parts of a value, which is matched when one is first used.
    pub(super) fn lazy_binding(
        &mut self,
        at: At,
        pattern: Pattern,
        m: Matcher,
        value: Expr,
    ) -> Statement {
        if m.is_plain() {
            return Statement::let_(pattern, value);
        }
        let names = m.variables.iter().map(|(_, name)| binder(name));
        let names = at.tuple_pattern(names.chain([at.wildcard()]));
        Statement::let_(names, self.gather(at, pattern, m, value))
    }

    /// Matches a value, and gives a tuple of the pattern's variables and then a unit, so that it is
    /// a tuple however few they are.
    pub(super) fn gather(&mut self, at: At, pattern: Pattern, m: Matcher, value: Expr) -> Expr {
        let parts = at.tuple(m.variables.iter().map(|(_, name)| variable(name)).chain([at.unit()]));
        self.match_value(at, value, vec![m.row(vec![pattern], parts.into())], no_match(at))
    }

    /// Stands for a pattern in error. Its variables are bound, so that no more errors follow.
    pub(super) fn broken_pattern(&mut self, node: Node, m: &mut Matcher) -> Pattern {
        let at = node.at();
        for name in self.pattern_names(node) {
            self.variable_pattern(name, None, m);
        }
        at.pattern(PatternKind::Error)
    }

    /// A pattern that only names its value, and that name.
    fn name_subject(&mut self, at: At, subject: Option<&Ident>) -> (Pattern, Ident) {
        match subject {
            Some(subject) => (at.wildcard(), at.ident(subject.name.clone())),
            None => {
                let name = self.fresh(at, "part");
                (binder(&name), name)
            }
        }
    }

    fn pattern_step(&mut self, value: Expr, node: Node, subject: Option<&Ident>, m: &mut Matcher) {
        let (pattern, inner) = m.apart(|m| self.pattern(node, subject, m));
        let is_needless = subject.is_some() && pattern.kind == PatternKind::Wildcard;
        m.sequence(inner.into_steps(value, pattern).skip(usize::from(is_needless)));
    }

    fn annotated_pattern(
        &mut self,
        node: Node,
        subject: Option<&Ident>,
        m: &mut Matcher,
    ) -> Pattern {
        let at = node.at();
        self.require(Extension::ScopedTypeVariables, at.0, "a type signature in a pattern");
        let (inner, ty) = (node.required(Field::Pattern), self.ty(node.required(Field::Type)));
        match self.constant(inner, &ty) {
            Some(constant) => {
                self.in_turn(at, true, m, |_, _| at.pattern(PatternKind::Literal(constant)))
            }
            None => at.pattern(PatternKind::Annotate(self.pattern(inner, subject, m).into(), ty)),
        }
    }

    fn overloaded_literal(
        &mut self,
        node: Node,
        subject: Option<&Ident>,
        m: &mut Matcher,
    ) -> Pattern {
        let at = node.at();
        let literal = match node.field(Field::Number) {
            Some(number) => {
                let number = self.literal(number);
                self.call(at, NUMBER, "negate", [number])
            }
            None => self.literal(node),
        };
        let (pattern, name) = self.name_subject(at, subject);
        m.sequence([Step::Test(self.call(at, CORE, "==", [variable(&name), literal]))]);
        pattern
    }

    fn chain_pattern(&mut self, chain: Chain, m: &mut Matcher) -> Pattern {
        let at = At(extent(&chain));
        match chain {
            Grouped::Operand(node) => self.pattern(node, None, m),
            Grouped::Infix(left, head, right) => {
                self.constructor_pattern(at, head, vec![*left, *right], m)
            }
            Grouped::Prefix(negation, _) => {
                self.misplaced(negation, "a pattern");
                at.pattern(PatternKind::Error)
            }
        }
    }

    fn constructor_pattern(
        &mut self,
        at: At,
        head: Node,
        fields: Vec<Chain>,
        m: &mut Matcher,
    ) -> Pattern {
        let (name, given) = (Written::of(head), fields.len());
        let lower_fields = |this: &mut Self, m: &mut Matcher| -> Vec<Pattern> {
            fields.into_iter().map(|field| this.chain_pattern(field, m)).collect()
        };
        if head.kind() == Kind::PrefixTuple && head.tokens().count() == given + 1 {
            return self.in_turn(at, false, m, |this, m| at.tuple_pattern(lower_fields(this, m)));
        }
        if !name.is_constructor() {
            self.misplaced(head, "a constructor, so it cannot start a pattern");
        } else if let Some(it) = self.constructor(head) {
            if it.arity == given {
                if let Some(view) = View::of(&it) {
                    return self.synonym_pattern(at, view, m, lower_fields);
                }
                return self.in_turn(at, !it.is_alone, m, |this, m| {
                    let fields = lower_fields(this, m);
                    this.deconstruct(at, &it, fields)
                });
            }
            let (arity, plural) = (it.arity, if it.arity == 1 { "" } else { "s" });
            let message = format!(
                "the constructor `{name}` should have {arity} argument{plural}, but has been given {given}"
            );
            self.error(Code::ARITY, at.0, message);
        }
        // The variables are still bound, so that no more errors follow.
        lower_fields(self, m);
        at.pattern(PatternKind::Error)
    }

    fn synonym_pattern(
        &mut self,
        at: At,
        view: &View,
        m: &mut Matcher,
        lower_fields: impl FnOnce(&mut Self, &mut Matcher) -> Vec<Pattern>,
    ) -> Pattern {
        let name = self.fresh(at, "part");
        let value = self.call(at, SEQUENCE, view.viewer, [variable(&name)]);
        let seen = self.library(at, SEQUENCE, view.seen);
        let (pattern, mut inner) = m.apart(|m| at.constructor_pattern(seen, lower_fields(self, m)));
        inner.is_refutable = true;
        m.sequence(inner.into_steps(value, pattern));
        binder(&name)
    }

    /// The variables that a pattern binds. It reports nothing.
    pub(super) fn pattern_names(&self, node: Node) -> Vec<Ident> {
        let (mut names, mut pending) = (Vec::new(), vec![node]);
        while let Some(node) = pending.pop() {
            let first = pending.len();
            match node.kind() {
                Kind::Variable => names.push(node.ident()),
                Kind::Qualified | Kind::InfixId => {}
                Kind::ViewPattern | Kind::Signature => pending.extend(node.field(Field::Pattern)),
                Kind::Record => {
                    names.extend(self.punned_names(node));
                    pending.extend(node.children().filter_map(|field| field.field(Field::Pattern)));
                }
                _ => pending.extend(node.children()),
            }
            pending[first..].reverse();
        }
        names
    }
}

/// Where a chain's root is written. Its ends would cost a walk down each side, at every level.
fn extent(chain: &Chain) -> Span {
    match chain {
        Grouped::Operand(node) | Grouped::Prefix(node, _) => node.span(),
        Grouped::Infix(left, operator, right) => {
            let side = |side: &Chain| match side {
                Grouped::Operand(node) => node.span(),
                _ => operator.span(),
            };
            side(left).to(side(right))
        }
    }
}
