//! Expressions, patterns and bindings.
//!
//! Every local variable has a Surface name of its own, so code can be moved under any binder.

mod binding;
mod call;
mod chain;
mod equation;
mod expr;
mod group;
mod instantiate;
mod literal;
mod matching;
mod pattern;
mod record;
mod statement;

use frontdoor_sdk::surface::{At, Evaluation, Expr, ExprKind, Ident, Pattern, Statement};

pub(crate) use group::Dependencies;
pub(crate) use literal::int;
pub(crate) use matching::quiet_match;

/// A use of a local variable, placed where it is bound.
pub(crate) fn variable(name: &Ident) -> Expr {
    At(name.span).variable(name.clone())
}

/// The pattern that binds a local variable.
pub(crate) fn binder(name: &Ident) -> Pattern {
    At(name.span).bind(name.clone())
}

/// Evaluates a value and matches it, before going on.
fn eagerly(pattern: Pattern, value: Expr) -> Statement {
    Statement::Let { evaluation: Some(Evaluation::Eager), pattern, value }
}

/// Whether an expression does no work, so that copying it loses nothing.
fn is_atom(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Variable(_) | ExprKind::Literal(_) | ExprKind::Error => true,
        ExprKind::Construct(_, fields) | ExprKind::Tuple(fields) => fields.is_empty(),
        _ => false,
    }
}
