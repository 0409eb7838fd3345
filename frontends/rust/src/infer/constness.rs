//! What a constant, a static or a `const fn` may do.

use frontdoor_sdk::Code;

use crate::error::rustc;
use crate::hir::{CrateId, DefId, DefKind};
use crate::ty::{Context, Ty, TyKind};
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

/// Whether a function of the library, which gives `output`, is known not to be a `const fn` in rustc's.
fn needs_run_time(cx: &Context, callee: DefId, output: Ty) -> bool {
    const TYPES: &str = "Arc Box HashMap HashSet Rc";
    const FUNCTIONS: &str = "cbrt cos exp format from_array from_elem ln log10 log2 now parse powf \
        powi print print_line push_str sin sqrt tan to_vec with_capacity";
    let is_among = |names: &str, def: DefId| names.split(' ').any(|it| cx.name(def).as_str() == it);
    match output.kind() {
        _ if cx.trait_of(callee).is_some() => true,
        TyKind::Adt(def, _) if is_among("new", callee) => is_among(TYPES, def),
        _ => is_among(FUNCTIONS, callee),
    }
}

fn check_calls(cx: &Context, expr: &Expr) {
    let callee = match expr.kind {
        ExprKind::Closure(_) => return,
        ExprKind::Call { callee, .. } => {
            let is_allowed = match callee.krate {
                CrateId::STD => !needs_run_time(cx, callee, expr.ty),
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
