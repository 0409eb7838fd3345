//! Which temporaries outlive their statement.

use super::{BorrowOrigin, CallOrigin, Expr, ExprKind, Pat, PatKind};
use crate::hir::MatchSource;
use crate::ty::Context;

/// The expressions in a `let` whose temporaries last as long as its variables.
pub(crate) fn extended_temporaries<'a>(cx: &Context, pat: &Pat, init: &'a Expr) -> Vec<&'a Expr> {
    let mut found = Vec::new();
    if binds_by_reference(pat) {
        extend(cx, init, &mut found);
    } else {
        search(cx, init, &mut found);
    }
    found
}

fn binds_by_reference(pat: &Pat) -> bool {
    let mut found = matches!(pat.kind, PatKind::Bind { by_ref: Some(_), .. });
    if !matches!(pat.kind, PatKind::Deref(_)) {
        pat.for_each_part(|part| found |= binds_by_reference(part));
    }
    found
}

/// Looks for the borrows whose results end up in an expression's value.
fn search<'a>(cx: &Context, expr: &'a Expr, found: &mut Vec<&'a Expr>) {
    match &expr.kind {
        ExprKind::Borrow { origin: BorrowOrigin::Written, place, .. } => extend(cx, place, found),
        // These are the steps of a coercion, which makes no difference.
        ExprKind::Borrow { place: inner, .. } | ExprKind::Deref(inner) => search(cx, inner, found),
        ExprKind::Call { origin: CallOrigin::Deref, args, .. } => search(cx, &args[0], found),
        ExprKind::Tuple(_) | ExprKind::Array(_) | ExprKind::Coerce(..) | ExprKind::Ascribe(..) => {
            expr.for_each_child(|part| search(cx, part, found));
        }
        // `format_args!` extends its pieces, and the arguments that they refer to.
        ExprKind::Call { callee, args, .. } if cx.is_lang(*callee, "format_arguments") => {
            let first = found.len();
            search(cx, &args[0], found);
            if let Some(&pieces) = found.get(first) {
                search_pieces(cx, pieces, found);
            }
        }
        ExprKind::Construct { fields, .. } => fields.iter().for_each(|it| search(cx, &it.1, found)),
        ExprKind::Block(block) => block.tail.iter().for_each(|tail| search(cx, tail, found)),
        ExprKind::If(_, then, otherwise) => {
            [then].into_iter().chain(otherwise).for_each(|branch| search(cx, branch, found));
        }
        ExprKind::Match(_, arms, MatchSource::Match) => {
            arms.iter().for_each(|arm| search(cx, &arm.body, found));
        }
        _ => {}
    }
}

/// The arguments of `format_args!` are borrowed in the calls that make its pieces, or else in the
/// scrutinee of a match around those.
fn search_pieces<'a>(cx: &Context, expr: &'a Expr, found: &mut Vec<&'a Expr>) {
    match &expr.kind {
        ExprKind::Array(_) | ExprKind::Call { .. } => {
            expr.for_each_child(|part| search_pieces(cx, part, found))
        }
        ExprKind::Match(arguments, ..) => search(cx, arguments, found),
        _ => search(cx, expr, found),
    }
}

/// Extends the temporary that a borrowed place is in.
fn extend<'a>(cx: &Context, place: &'a Expr, found: &mut Vec<&'a Expr>) {
    match &place.kind {
        ExprKind::Local(_) | ExprKind::Static(_) => {}
        ExprKind::Field(base, _) | ExprKind::Deref(base) | ExprKind::Index(base, _) => {
            extend(cx, base, found);
        }
        ExprKind::Call { origin: CallOrigin::Deref | CallOrigin::Index, args, .. } => {
            match &args[0].kind {
                ExprKind::Borrow { place, .. } => extend(cx, place, found),
                _ => extend(cx, &args[0], found),
            }
        }
        _ => {
            found.push(place);
            search(cx, place, found);
        }
    }
}
