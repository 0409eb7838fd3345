//! Cyclic values, such as `let rec ones = 1 :: ones`.
//!
//! Each is built with a hole wherever it stores a value that does not exist yet. When its whole
//! group has been built, the library follows a route to each hole and fills it.

use std::mem;

use frontdoor_sdk::surface::{At, Expr, ExprKind, Span};

use super::Lowerer;
use super::recursion::is_ref;
use crate::env::Global;
use crate::library::STDLIB;

/// A step through any field. Which record is meant, and so where a field is, is not known yet.
const ANY_FIELD: i64 = -1;

/// The positions of the fields that lead from a value to a hole.
type Route = Vec<i64>;

impl Lowerer<'_> {
    /// Puts holes in `value` for the `early` uses that it stores, and gives the routes to them, or
    /// `None` if one has no route.
    pub(super) fn untie(&mut self, value: &mut Expr, early: &[Span]) -> Option<Vec<Route>> {
        let mut routes = Vec::new();
        self.make_holes(value, early, &mut Vec::new(), &mut routes)?;
        // The optimiser must not see what the fields held at first.
        let at = At(value.span);
        let built = mem::replace(value, at.error());
        *value = self.library_call(at, "opaque__", vec![built]);
        Some(routes)
    }

    /// Fills the holes at the end of a route from `whole`.
    pub(super) fn tie(&mut self, at: At, whole: Expr, route: &[i64]) -> Expr {
        let steps = at.expr(ExprKind::Array(route.iter().map(|&step| at.int(step)).collect()));
        self.library_call(at, "tie__", vec![steps, whole])
    }

    fn make_holes(
        &mut self,
        value: &mut Expr,
        early: &[Span],
        route: &mut Route,
        routes: &mut Vec<Route>,
    ) -> Option<()> {
        let at = At(value.span);
        let within = |outer: Span| early.iter().filter(|&&span| outer.to(span) == outer).count();
        if within(at.0) == 0 {
            return Some(());
        }
        if matches!(value.kind, ExprKind::Variable(_) | ExprKind::Like { .. }) {
            let later = at.lambda([at.tuple_pattern([])], mem::replace(value, at.error()));
            *value = self.library_call(at, "hole__", vec![later]);
            routes.push(route.clone());
            return (!route.is_empty()).then_some(());
        }
        let fields: Vec<(i64, &mut Expr)> = match &mut value.kind {
            ExprKind::Lambda(..) | ExprKind::Delay(_) | ExprKind::Error => return Some(()),
            ExprKind::Annotate { value: inner, .. }
            | ExprKind::Abstract(_, inner)
            | ExprKind::Rigid(_, inner)
            | ExprKind::LocalException { body: inner, .. } => {
                return self.make_holes(inner, early, route, routes);
            }
            ExprKind::Block(_, result) => {
                if within(result.span) < within(at.0) {
                    return None;
                }
                return self.make_holes(result, early, route, routes);
            }
            ExprKind::Tuple(parts) | ExprKind::Array(parts) | ExprKind::Construct(_, parts) => {
                (0..).zip(parts.iter_mut()).collect()
            }
            ExprKind::Tag(_, Some(argument)) => vec![(1, &mut **argument)],
            ExprKind::Record { fields, .. } => {
                fields.iter_mut().map(|it| (ANY_FIELD, &mut it.1)).collect()
            }
            ExprKind::Apply(function, arguments) => {
                if !is_ref(function) {
                    return None;
                }
                arguments.iter_mut().map(|it| (0, &mut it.value)).collect()
            }
            _ => return None,
        };
        for (step, field) in fields {
            route.push(step);
            self.make_holes(field, early, route, routes)?;
            route.pop();
        }
        Some(())
    }

    fn library_call(&mut self, at: At, name: &str, arguments: Vec<Expr>) -> Expr {
        let function = self.path(at, &Global { module: STDLIB.into(), name: name.into() });
        at.apply(at.variable(function), arguments)
    }
}
