//! An impl must provide what its trait declares, in the form that the trait declares it.

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::Span;

use super::items::Prover;
use super::report::count;
use crate::error::rustc;
use crate::hir::{self, DefId, DefKind};
use crate::traits::{Answer, Env, Solver};
use crate::ty::{Args, Clause, Context, Flags, Fold, TraitRef, Ty, TyKind};

pub(super) fn check_impl(prover: &mut Prover, def: DefId, written: &hir::Impl) {
    let cx = prover.cx;
    let Some(trait_ref) = cx.impl_trait(def).map(Fold::erased).filter(|it| !it.has(Flags::ERROR))
    else {
        return;
    };
    match cx.lang_name(trait_ref.def) {
        "copy" => check_copy(prover, trait_ref.self_ty(), written.self_ty.span),
        "drop" if !matches!(trait_ref.self_ty().kind(), TyKind::Adt(adt, _) if adt.krate == def.krate) =>
        {
            let message = "`Drop` can be implemented only for this crate's structs and enums";
            cx.report(rustc("E0120", Code::REJECTED, written.self_ty.span, message));
        }
        _ => {}
    }
    for condition in cx.conditions(trait_ref.def).iter().skip(1) {
        prover.require(condition.subst(trait_ref.args), written.self_ty.span);
    }

    let mut missing = Vec::new();
    for &declared in cx.program[trait_ref.def].kind.members() {
        let is_type = |it: DefId| matches!(cx.program[it].kind, DefKind::AssociatedType { .. });
        let is_it =
            |it: &&DefId| cx.name(**it) == cx.name(declared) && is_type(**it) == is_type(declared);
        match written.items.iter().find(is_it) {
            Some(&item) => check_member(cx, trait_ref, declared, item),
            None if cx.program.body(declared).is_some() => {}
            None => missing.push(format!("`{}`", cx.name(declared))),
        }
    }
    if !missing.is_empty() {
        let message =
            format!("this impl of `{}` lacks {}", cx.name(trait_ref.def), missing.join(", "));
        cx.report(rustc("E0046", Code::NO_INSTANCE, cx.program[def].ident.span, message));
    }
}

fn check_copy(prover: &mut Prover, ty: Ty, span: Span) {
    let (cx, TyKind::Adt(adt, args)) = (prover.cx, ty.kind()) else { return };
    let (name, header) = (cx.name(adt), cx.program[adt].ident.span);
    // A derived impl has the attribute's span, but rustc shows the type.
    let span = if span.start < header.start { header } else { span };
    for &field in cx.variants(adt).into_iter().flat_map(|it| cx.fields(it)) {
        let field = field.erased().subst(args);
        let field = prover.solver.normalize_fully(field).unwrap_or(field);
        if prover.solver.evaluate(Clause::Trait(TraitRef::new(cx.lang("copy"), &[field])))
            == Answer::No
        {
            let message = format!("`{name}` cannot be `Copy`, since it has a `{}`", cx.show(field));
            return cx.report(rustc("E0204", Code::NO_INSTANCE, span, message));
        }
    }
    if cx.drop_impl(ty).is_some() {
        cx.report(rustc(
            "E0184",
            Code::REJECTED,
            span,
            format!("`{name}` cannot be both `Copy` and `Drop`"),
        ));
    }
}

fn check_member(cx: &Context, trait_ref: TraitRef, declared: DefId, item: DefId) {
    let (ident, own) = (cx.program[item].ident, cx.generics(item));
    let own = &cx.identity(item).types[own.parent_types..];
    let wanted = cx.generics(declared).types.len() - trait_ref.args.types.len();
    if own.len() != wanted {
        let message =
            format!("the trait's `{}` has {}", ident.name, count(wanted, "type parameter"));
        return cx.report(rustc("E0049", Code::ARITY, ident.span, message));
    }
    // The item may assume the impl's bounds and those that the trait gives it, but not its own.
    let args = Args::of(&[trait_ref.args.types, own].concat());
    let parent = cx.program[item].parent.map_or_else(Vec::new, |it| cx.conditions(it));
    let given = cx.conditions(declared).into_iter().skip(cx.conditions(trait_ref.def).len());
    let assumed: Vec<_> = parent.iter().copied().chain(given.map(|it| it.subst(args))).collect();
    let env = Env::Of(item);
    let mut prover = Prover { cx, solver: Solver::assuming(cx, env, cx.assume(env, &assumed)) };
    for &condition in &cx.conditions(item)[parent.len()..] {
        let condition = prover.solver.normalize_fully(condition).unwrap_or(condition);
        if prover.solver.evaluate(condition) == Answer::No {
            let message = format!("this `{}` has a bound that the trait's does not", ident.name);
            cx.report(rustc("E0276", Code::REJECTED, ident.span, message));
        }
    }

    match (&cx.program[item].kind, &cx.program[declared].kind) {
        (DefKind::Function(own), DefKind::Function(wanted)) => {
            check_method(&mut prover, (item, own), (declared, wanted), args);
        }
        (DefKind::Const(ty), _) => {
            let expected = cx.type_of(declared).erased().subst(args);
            check_same(&mut prover, expected, cx.type_of(item), ("E0326", item, ty.span));
        }
        (DefKind::AssociatedType { value: Some(ty), .. }, _) => {
            prover.well_formed(cx.type_of(item), ty.span);
            for bound in cx.item_bounds(declared).iter() {
                prover.require(bound.erased().subst(args), ty.span);
            }
        }
        _ => {}
    }
}

fn check_method(
    prover: &mut Prover,
    (item, own): (DefId, &hir::Function),
    (declared, wanted): (DefId, &hir::Function),
    args: Args,
) {
    let (cx, name) = (prover.cx, prover.cx.name(item));
    if own.has_self != wanted.has_self {
        let (number, verb) = if own.has_self { ("E0185", "has no") } else { ("E0186", "has a") };
        let message = format!("the trait's `{name}` {verb} `self` parameter");
        return cx.report(rustc(number, Code::MISMATCH, own.header, message));
    }
    if own.inputs.len() != wanted.inputs.len() {
        let expected = count(wanted.inputs.len(), "parameter");
        let message = format!("the trait's `{name}` has {expected}, not {}", own.inputs.len());
        return cx.report(rustc(
            "E0050",
            Code::ARITY,
            own.inputs.first().map_or(own.header, |it| it.span),
            message,
        ));
    }
    let (found, mut goals) = (cx.signature(item), Vec::new());
    let (output, _) = prover.solver.open_opaques(declared, args, &mut goals);
    let expected = cx.signature(declared).inputs.erased().subst(args).iter().chain([&output]);
    let written = own.inputs.iter().chain([&own.output]);
    let mut parts = expected.zip(found.inputs.iter().chain([&found.output])).zip(written);
    if parts.all(|((&expected, &found), written)| {
        check_same(prover, expected, found, ("E0053", item, written.span))
    }) {
        goals.into_iter().for_each(|goal| prover.require(goal, own.output.span));
    }
}

fn check_same(
    prover: &mut Prover,
    expected: Ty,
    found: Ty,
    (number, item, span): (&str, DefId, Span),
) -> bool {
    let (cx, mut goals) = (prover.cx, Vec::new());
    let [expected, found] =
        [expected, found.erased()].map(|ty| prover.solver.normalize(ty, &mut goals));
    let is_same =
        prover.solver.answer(goals) == Answer::No || prover.solver.table.unify(expected, found);
    if !is_same {
        let [expected, found] =
            [expected, found].map(|ty| cx.show(prover.solver.table.resolve(ty)));
        let message = format!(
            "`{}` does not match the trait: expected `{expected}`, found `{found}`",
            cx.name(item)
        );
        cx.report(rustc(number, Code::MISMATCH, span, message));
    }
    is_same
}
