//! Matching with fall-through.
//!
//! Surface's patterns know constructors. All else that Haskell can ask of a value (an overloaded
//! literal, a view, a guard) is a [`Step`] that runs after the pattern has matched, and that may
//! still fail. Rows without such a step share one Surface match, and so one decision tree.

use frontdoor_sdk::surface::{Arm, At, Expr, ExprKind, Ident, Pattern, PatternKind, Statement};

use super::{binder, eagerly, is_atom, variable};
use crate::lower::Lowerer;

/// Something to do between a pattern and its body.
pub(super) enum Step {
    /// Goes on if this is true.
    Test(Expr),
    /// Goes on if the value matches.
    Match { value: Expr, pattern: Pattern, is_refutable: bool },
    /// Evaluates a variable.
    Force(Ident),
    /// Binds variables.
    Bind(Vec<Statement>),
}

/// How many of the steps can fail.
pub(super) fn failures(steps: &[Step]) -> usize {
    let can_fail =
        |step: &&Step| matches!(step, Step::Test(_) | Step::Match { is_refutable: true, .. });
    steps.iter().filter(can_fail).count()
}

/// A right-hand side: the first of these results whose guards all succeed. There is at least one.
pub(super) struct Guarded(pub(super) Vec<(Vec<Step>, Expr)>);

impl From<Expr> for Guarded {
    fn from(result: Expr) -> Self {
        Self(vec![(Vec::new(), result)])
    }
}

impl Guarded {
    fn can_fail(&self) -> bool {
        self.0.last().is_some_and(|(guards, _)| failures(guards) > 0)
    }
}

/// An equation, or an alternative of a `case`.
pub(super) struct Row {
    /// One for each subject.
    pub(super) patterns: Vec<Pattern>,
    /// Whether those alone can fail.
    pub(super) is_refutable: bool,
    pub(super) steps: Vec<Step>,
    pub(super) body: Guarded,
}

impl Row {
    /// In how many places it can fail once its patterns have matched.
    fn late_failures(&self) -> usize {
        failures(&self.steps) + usize::from(self.body.can_fail())
    }

    pub(super) fn can_fail(&self) -> bool {
        self.is_refutable || self.late_failures() > 0
    }
}

/// The code for the places at which a match fails.
struct Fallback {
    code: Expr,
    is_single_use: bool,
}

impl Fallback {
    fn take(&mut self) -> Expr {
        if self.is_single_use {
            let spent = At(self.code.span).error();
            std::mem::replace(&mut self.code, spent)
        } else {
            self.code.clone()
        }
    }
}

/// A match that is not checked for coverage, as GHC does not check it by default.
pub(crate) fn quiet_match(at: At, value: Expr, arms: impl IntoIterator<Item = Arm>) -> Expr {
    at.expr(ExprKind::Match { scrutinee: value.into(), arms: Vec::from_iter(arms), quiet: true })
}

/// Raises a pattern-match failure.
pub(super) fn no_match(at: At) -> Expr {
    quiet_match(at, at.unit(), [])
}

fn is_no_match(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Match { scrutinee, arms, .. }
        if arms.is_empty() && is_atom(scrutinee))
}

impl Lowerer<'_> {
    /// Matches variables against the rows, in order.
    pub(super) fn match_variables(&mut self, at: At, subjects: &[Ident], rows: Vec<Row>) -> Expr {
        self.match_all(at, subjects, rows, no_match(at))
    }

    /// Matches one value against the rows, in order, and gives `otherwise` if none is taken.
    pub(super) fn match_value(
        &mut self,
        at: At,
        value: Expr,
        rows: Vec<Row>,
        otherwise: Expr,
    ) -> Expr {
        if rows.iter().rev().skip(1).all(|row| row.late_failures() == 0) {
            return self.one_match(at, vec![(0, value)], rows, otherwise);
        }
        let subject = self.fresh(At(value.span), "subject");
        let pattern = binder(&subject);
        let body = self.match_all(at, &[subject], rows, otherwise);
        quiet_match(at, value, [Arm::new(pattern, body)])
    }

    /// Takes the steps to a right-hand side, or else gives `otherwise`.
    pub(super) fn attempt(
        &mut self,
        at: At,
        steps: Vec<Step>,
        body: Guarded,
        otherwise: Expr,
    ) -> Expr {
        let row = Row { patterns: Vec::new(), is_refutable: false, steps, body };
        self.one_match(at, Vec::new(), vec![row], otherwise)
    }

    /// A row that can fail late ends a Surface match, and the rows after it are its fallback.
    fn match_all(
        &mut self,
        at: At,
        subjects: &[Ident],
        mut rows: Vec<Row>,
        mut rest: Expr,
    ) -> Expr {
        while let Some((_, earlier)) = rows.split_last() {
            let end_of_previous = earlier.iter().rposition(|row| row.late_failures() > 0);
            let run = rows.split_off(end_of_previous.map_or(0, |index| index + 1));
            let is_inspected = |column: &usize| {
                run.iter().any(|row| row.patterns[*column].kind != PatternKind::Wildcard)
            };
            let columns = (0..subjects.len()).filter(is_inspected);
            let columns = columns.map(|column| (column, variable(&subjects[column]))).collect();
            rest = self.one_match(at, columns, run, rest);
        }
        rest
    }

    /// One Surface match, of some columns of rows of which only the last can fail late.
    fn one_match(
        &mut self,
        at: At,
        columns: Vec<(usize, Expr)>,
        mut rows: Vec<Row>,
        otherwise: Expr,
    ) -> Expr {
        let can_miss = rows.iter().all(|row| row.is_refutable) && !is_no_match(&otherwise);
        let uses = usize::from(can_miss) + rows.last().map_or(0, Row::late_failures);
        self.or_else(at, uses, otherwise, |this, fallback| {
            if let (true, [_]) = (columns.is_empty(), &rows[..]) {
                let Row { steps, body, .. } = rows.remove(0);
                let body = this.guarded(at, body, fallback);
                return perform(at, steps, body, fallback);
            }
            let (columns, values): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
            let mut arms = Vec::with_capacity(rows.len() + 1);
            for Row { patterns, steps, body, .. } in rows {
                let numbered = patterns.into_iter().enumerate();
                let patterns = numbered.filter(|(column, _)| columns.contains(column));
                let pattern = match <[_; 1]>::try_from(Vec::from_iter(patterns.map(|it| it.1))) {
                    Ok([pattern]) => pattern,
                    Err(patterns) => at.tuple_pattern(patterns),
                };
                let body = this.guarded(at, body, fallback);
                arms.push(Arm::new(pattern, perform(at, steps, body, fallback)));
            }
            arms.extend(can_miss.then(|| Arm::new(at.wildcard(), fallback.take())));
            let value = <[_; 1]>::try_from(values).map_or_else(|all| at.tuple(all), |[one]| one);
            quiet_match(at, value, arms)
        })
    }

    /// It takes the fallback once if the right-hand side can fail, and otherwise not at all.
    fn guarded(&mut self, at: At, body: Guarded, fallback: &mut Fallback) -> Expr {
        let mut rest = body.can_fail().then(|| fallback.take());
        for (guards, result) in body.0.into_iter().rev() {
            rest = Some(match rest {
                None => perform(at, guards, result, fallback),
                Some(rest) => self.or_else(at, failures(&guards), rest, |_, fallback| {
                    perform(at, guards, result, fallback)
                }),
            });
        }
        rest.unwrap_or_else(|| at.error())
    }

    /// Builds code that goes on to `otherwise` from so many places, without copying that. Where
    /// there are none it is still type-checked.
    fn or_else(
        &mut self,
        at: At,
        uses: usize,
        otherwise: Expr,
        first: impl FnOnce(&mut Self, &mut Fallback) -> Expr,
    ) -> Expr {
        let is_jump = is_no_match(&otherwise) || matches!(otherwise.kind, ExprKind::Exit(..));
        if uses == 1 || is_jump {
            return first(self, &mut Fallback { code: otherwise, is_single_use: uses == 1 });
        }
        let (done, next) = (self.names.fresh("done"), self.names.fresh("next"));
        let code = at.exit(next.clone(), at.unit());
        let first = first(self, &mut Fallback { code, is_single_use: false });
        let first = at.labelled(next, at.exit(done.clone(), first));
        at.labelled(done, at.block([Statement::Do(first)], otherwise))
    }
}

fn perform(at: At, steps: Vec<Step>, body: Expr, fallback: &mut Fallback) -> Expr {
    steps.into_iter().rfold(body, |body, step| match step {
        Step::Test(condition) => at.if_(condition, body, fallback.take()),
        Step::Match { value, pattern, is_refutable } => {
            let miss = is_refutable.then(|| Arm::new(at.wildcard(), fallback.take()));
            quiet_match(at, value, [Arm::new(pattern, body)].into_iter().chain(miss))
        }
        Step::Force(name) => at.block([eagerly(at.wildcard(), variable(&name))], body),
        Step::Bind(statements) => at.block(statements, body),
    })
}
