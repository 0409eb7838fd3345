//! What a constant, a static or a `const fn` may do.

use frontdoor_sdk::Code;

use crate::error::rustc;
use crate::hir::{CrateId, DefId, DefKind};
use crate::ty::Context;
use crate::typed::{Body, Expr, ExprKind};

pub(super) fn check(cx: &Context, def: DefId, body: &Body) {
    // The library does not mark its `const fn`s, and its statics are initialised on first use.
    if def.krate == CrateId::STD || !is_const(cx, def) {
        return;
    }
    check_calls(cx, &body.value);
    let is_item = matches!(cx.program[def].kind, DefKind::Const(_) | DefKind::Static { .. });
    if is_item && !cx.has_errors() && cx.generics(def).types.is_empty() {
        cx.check_constant(def);
    }
}

fn is_const(cx: &Context, def: DefId) -> bool {
    match &cx.program[def].kind {
        DefKind::Function(function) => function.is_const,
        _ => true,
    }
}

fn check_calls(cx: &Context, expr: &Expr) {
    let callee = match expr.kind {
        ExprKind::Closure(_) => return,
        ExprKind::Call { callee, .. } => {
            let is_allowed = match callee.krate {
                CrateId::STD => cx.trait_of(callee).is_none(),
                _ => is_const(cx, callee),
            };
            (!is_allowed).then(|| format!("`{}`", cx.name(callee)))
        }
        _ => None,
    };
    if let Some(callee) = callee {
        let message = format!("{callee} is not a `const fn`, so it cannot be called here");
        return cx.report(rustc("E0015", Code::REJECTED, expr.span, message));
    }
    expr.for_each_child(|child| check_calls(cx, child));
}
