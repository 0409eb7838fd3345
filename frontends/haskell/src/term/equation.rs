//! Functions, `case` and right-hand sides: everything that is a list of rows.

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::{
    At, Evaluation, Expr, ExprKind, Ident, Literal, Parameter, PatternKind,
};

use super::matching::{Guarded, Row, Step, no_match};
use super::pattern::{Matcher, unbracketed};
use super::{binder, eagerly, variable};
use crate::extension::Extension;
use crate::lower::{Aim, Lowerer};
use crate::syntax::{Field, Kind, Node};

/// One equation of a function, or a lambda.
pub(super) struct Equation<'t> {
    pub(super) node: Node<'t>,
    pub(super) patterns: Vec<Node<'t>>,
}

impl<'t> Equation<'t> {
    /// Reads `f x y = ...`, `x + y = ...`, `(x + y) z = ...` or `f = ...`, and gives its name too.
    pub(super) fn read(node: Node<'t>) -> Option<(Node<'t>, Self)> {
        let (name, patterns) = head(node)?;
        Some((name, Self { node, patterns }))
    }
}

fn head(node: Node) -> Option<(Node, Vec<Node>)> {
    let (name, mut patterns) = match (node.field(Field::Name), node.field(Field::Parens)) {
        (Some(name), _) => (name, Vec::new()),
        (None, Some(inner)) => head(inner)?,
        (None, None) => {
            let infix = node.child(Kind::Infix).filter(|_| node.kind() != Kind::Bind)?;
            let operands = [Field::LeftOperand, Field::RightOperand].map(|it| infix.required(it));
            (infix.required(Field::Operator), operands.to_vec())
        }
    };
    patterns.extend(node.field(Field::Patterns).into_iter().flat_map(Node::children));
    Some((name, patterns))
}

/// Whether a function cannot return without evaluating a parameter, because of bang patterns.
fn is_banged(equations: &[Equation], column: usize) -> bool {
    let kind = |equation: &Equation, column: usize| unbracketed(equation.patterns[column]).kind();
    let always_matches = |&pattern: &Node| {
        let pattern = unbracketed(pattern);
        let inner = pattern.field(Field::Pattern).filter(|_| pattern.kind() == Kind::Strict);
        matches!(inner.unwrap_or(pattern).kind(), Kind::Variable | Kind::Wildcard)
    };
    equations.iter().all(|equation| kind(equation, column) == Kind::Strict)
        || kind(&equations[0], column) == Kind::Strict
            && equations[0].patterns[..column].iter().all(always_matches)
}

impl Lowerer<'_> {
    pub(super) fn lambda(&mut self, node: Node) -> Expr {
        let patterns = node.required(Field::Patterns).children().collect();
        self.function(node.at(), &[Equation { node, patterns }])
    }

    /// One lambda for equations that have equally many patterns. There is at least one equation.
    pub(super) fn function(&mut self, at: At, equations: &[Equation]) -> Expr {
        let (mut subjects, mut eager) = (Vec::new(), Vec::new());
        for (column, &pattern) in equations[0].patterns.iter().enumerate() {
            let hint = if pattern.kind() == Kind::Variable { pattern.text() } else { "argument" };
            subjects.push(self.fresh(pattern.at(), hint));
            eager.push(is_banged(equations, column));
        }
        let rows =
            equations.iter().map(|it| self.scoped(|this| this.equation(it, &subjects, &eager)));
        let rows = rows.collect();
        let body = self.match_variables(at, &subjects, rows);
        let parameters = subjects.iter().zip(eager).map(|(subject, is_eager)| Parameter {
            evaluation: is_eager.then_some(Evaluation::Eager),
            ..binder(subject).into()
        });
        match Vec::from_iter(parameters) {
            none if none.is_empty() => body,
            parameters => at.expr(ExprKind::Lambda(parameters, body.into())),
        }
    }

    /// A function that matches its one argument against a row, or else gives `otherwise`.
    pub(super) fn function_of(&mut self, at: At, mut row: Row, otherwise: Expr) -> Expr {
        if matches!(row.patterns[0].kind, PatternKind::Bind(_) | PatternKind::Wildcard) {
            let parameter = row.patterns.remove(0);
            return at.lambda([parameter], self.attempt(at, row.steps, row.body, otherwise));
        }
        let subject = self.fresh(at, "subject");
        at.lambda(
            [binder(&subject)],
            self.match_value(at, variable(&subject), vec![row], otherwise),
        )
    }

    fn equation(&mut self, equation: &Equation, subjects: &[Ident], eager: &[bool]) -> Row {
        let (mut matcher, mut patterns) = (Matcher::default(), Vec::new());
        for ((&node, subject), &is_eager) in equation.patterns.iter().zip(subjects).zip(eager) {
            let mut node = unbracketed(node);
            if is_eager && node.kind() == Kind::Strict {
                self.require(Extension::BangPatterns, node.span(), "a bang pattern");
                node = node.required(Field::Pattern);
            }
            let subject = Some(subject).filter(|_| self.aim == Aim::Run);
            patterns.push(self.pattern(node, subject, &mut matcher));
        }
        self.check_distinct(matcher.variables.iter().map(|(written, _)| written));
        let body = match equation.node.kind() {
            Kind::Lambda => self.child(equation.node, Field::Expression).into(),
            _ => self.right_hand_side(equation.node, &mut matcher.steps),
        };
        matcher.row(patterns, body)
    }

    /// Matches a value against the alternatives of `case` or `\case`.
    pub(super) fn case(&mut self, node: Node, value: Expr) -> Expr {
        let (at, mut rows) = (node.at(), Vec::new());
        for alternative in node.field(Field::Alternatives).into_iter().flat_map(Node::children) {
            rows.push(self.scoped(|this| {
                let (pattern, mut matcher) =
                    this.whole_pattern(alternative.required(Field::Pattern));
                let body = this.right_hand_side(alternative, &mut matcher.steps);
                matcher.row(vec![pattern], body)
            }));
        }
        if rows.is_empty() {
            self.require(Extension::EmptyCase, at.0, "a `case` with no alternatives");
            return at.block([eagerly(at.wildcard(), value)], no_match(at));
        }
        self.match_value(at, value, rows, no_match(at))
    }

    /// The results of an equation or an alternative. Its `where` is a step, and is left in scope.
    fn right_hand_side(&mut self, node: Node, steps: &mut Vec<Step>) -> Guarded {
        steps.push(Step::Bind(self.local_bindings(node)));
        self.guarded_results(node)
    }

    pub(super) fn guarded_results(&mut self, node: Node) -> Guarded {
        let mut results = Vec::new();
        for result in node.children_of(Kind::Match) {
            results.push(self.scoped(|this| {
                let mut steps = Vec::new();
                for guard in result.field(Field::Guards).into_iter().flat_map(Node::children) {
                    this.guard(guard, &mut steps);
                }
                (steps, this.child(result, Field::Expression))
            }));
        }
        if results.is_empty() {
            self.error(Code::SYNTAX, node.span(), "this needs at least one guard");
            return node.at().error().into();
        }
        Guarded(results)
    }

    fn guard(&mut self, node: Node, steps: &mut Vec<Step>) {
        match node.kind() {
            Kind::Let => steps.push(Step::Bind(self.local_bindings(node))),
            Kind::PatternGuard => {
                let value = self.child(node, Field::Expression);
                let (pattern, matcher) = self.whole_pattern(node.required(Field::Pattern));
                steps.extend(matcher.into_steps(value, pattern));
            }
            _ => match self.only_child(node) {
                Expr { kind: ExprKind::Literal(Literal::Bool(true)), .. } => {}
                condition => steps.push(Step::Test(condition)),
            },
        }
    }
}
