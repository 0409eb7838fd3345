//! The type of an `as` variable.
//!
//! OCaml types the `e` of `Error _ as e` as if the value were built again, so `e` can be returned
//! as a `result` of another type. Each use of such a variable is a cast, beside a branch that is
//! never taken and that does build it again.

use frontdoor_sdk::surface::{Arm, At, Expr, ExprKind, Pattern, PatternKind};

use super::Lowerer;
use super::external::cast;

impl Lowerer<'_> {
    /// `variable`, at the type that its having matched `pattern` allows.
    pub(super) fn retyped(&mut self, at: At, variable: Expr, pattern: &Pattern) -> Expr {
        let mut arms = Vec::new();
        self.rebuilding_arms(at, pattern, &mut arms);
        let rebuilt = ExprKind::Match { scrutinee: variable.clone().into(), arms, quiet: true };
        at.if_(at.bool(false), at.expr(rebuilt), cast(at, variable))
    }

    fn rebuilding_arms(&mut self, at: At, pattern: &Pattern, arms: &mut Vec<Arm>) {
        if let PatternKind::Or(left, right) = &pattern.kind {
            self.rebuilding_arms(at, left, arms);
            self.rebuilding_arms(at, right, arms);
        } else {
            let (pattern, value) = self.rebuild(at, pattern);
            arms.push(Arm::new(pattern, value));
        }
    }

    /// A pattern that takes a value apart as far as `pattern` does, and what puts it together.
    fn rebuild(&mut self, at: At, pattern: &Pattern) -> (Pattern, Expr) {
        let mut parts = |parts: &[Pattern]| -> (Vec<_>, Vec<_>) {
            parts.iter().map(|part| self.rebuild(at, part)).unzip()
        };
        match &pattern.kind {
            // Of several choices, the pattern and the expression might not take the same.
            PatternKind::Construct(choices, fields) if choices.len() == 1 => {
                let (patterns, values) = parts(fields);
                let path = &choices[0];
                (at.constructor_pattern(path.clone(), patterns), at.construct(path.clone(), values))
            }
            PatternKind::Tuple(items) => {
                let (patterns, values) = parts(items);
                (at.tuple_pattern(patterns), at.tuple(values))
            }
            PatternKind::As(inner, _) => self.rebuild(at, inner),
            _ => {
                let whole = self.fresh(at);
                (at.bind(whole.clone()), at.variable(whole))
            }
        }
    }
}
