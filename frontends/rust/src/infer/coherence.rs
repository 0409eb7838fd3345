//! At most one impl may apply to any type, and a crate may add impls only for what is its own.

use frontdoor_sdk::Code;

use super::items::Mentions;
use crate::error::rustc;
use crate::hir::{CrateId, DefId};
use crate::traits::{Answer, Env, Head, Solver};
use crate::ty::{Clause, Context, Flags, Fold, Ty, TyKind};

pub(super) fn check_impl(cx: &Context, def: DefId) {
    let (header, span) = (cx.header(def), cx.program[def].ident.span);
    let (self_ty, is_library) = (header.types[0], def.krate == CrateId::STD);
    if header.types.has(Flags::ERROR) {
        return;
    }
    check_constrained(cx, def);
    let Some(trait_) = cx.impl_trait(def).map(|it| it.def) else {
        let (number, message) = match Head::of(self_ty) {
            _ if is_library => return,
            Some(Head::Adt(it) | Head::Dyn(it)) if it.krate == def.krate => {
                return check_inherent(cx, def);
            }
            Some(Head::Adt(_) | Head::Dyn(_)) => ("E0116", "this type belongs to another crate"),
            _ => ("E0390", "only a struct, an enum or a `dyn` type can have an inherent impl"),
        };
        let error = rustc(number, Code::REJECTED, span, message);
        return cx.report(error.note("define a trait, and implement that for it"));
    };

    let mut others: Vec<_> = match Head::of(self_ty) {
        Some(_) => cx.impls_for(trait_, self_ty),
        None => cx.program.impls_of(trait_).collect(),
    };
    // rustc blames the later of two impls, and derived ones come last.
    let order = |it: DefId| (it.krate, cx.program[it].attributes.derived, it.index);
    others.retain(|&it| order(it) < order(def));
    if others.into_iter().any(|other| overlap(cx, def, other)) {
        let message =
            format!("`{}` is already implemented for `{}`", cx.name(trait_), cx.show(self_ty));
        return cx.report(rustc("E0119", Code::DUPLICATE, span, message));
    }
    if trait_.krate != def.krate {
        let first = header
            .types
            .iter()
            .map(|&ty| core(cx, ty))
            .find(|&it| matches!(it.kind(), TyKind::Param(..)) || is_local(it, def.krate));
        let number = match first.map(Ty::kind) {
            None => "E0117",
            Some(TyKind::Param(..)) => "E0210",
            Some(_) => return,
        };
        let message = format!(
            "neither `{}` nor `{}` belongs to this crate",
            cx.name(trait_),
            cx.show(self_ty)
        );
        cx.report(
            rustc(number, Code::REJECTED, span, message)
                .note("wrap the type in a struct of your own"),
        );
    }
}

/// A type without the references and boxes around it, which do not change whose it is.
fn core(cx: &Context, ty: Ty) -> Ty {
    cx.pointee(ty).map_or(ty, |inner| core(cx, inner))
}

fn is_local(ty: Ty, krate: CrateId) -> bool {
    matches!(Head::of(ty), Some(Head::Adt(def) | Head::Dyn(def)) if def.krate == krate)
}

fn overlap(cx: &Context, first: DefId, second: DefId) -> bool {
    let mut solver = Solver::new(cx, Env::Revealed(None));
    let mut goals = Vec::new();
    let [a, b] = [first, second].map(|def| {
        let (header, args) = (cx.header(def), solver.fresh_args(def));
        for condition in &header.conditions {
            let condition = solver.normalize(condition.subst(args), &mut goals);
            goals.push(condition);
        }
        solver.normalize(header.types.subst(args), &mut goals)
    });
    if a.has(Flags::ERROR) || b.has(Flags::ERROR) || !solver.table.unify_all(a, b) {
        return false;
    }
    // The library may one day add any impl that names nothing of this crate's.
    goals.retain(|&goal| match solver.table.resolve(goal) {
        Clause::Trait(it) if it.def.krate != first.krate => {
            cx.is_lang(it.def, "sized")
                || cx.closure_kind(it.def).is_some()
                || it.args.types.iter().any(|&ty| is_local(core(cx, ty), first.krate))
        }
        _ => true,
    });
    solver.answer(goals) != Answer::No
}

fn check_inherent(cx: &Context, def: DefId) {
    let head = Head::of(cx.type_of(def));
    for &item in cx.program[def].kind.members() {
        let clashes = |other: &DefId| {
            let Some(owner) = cx.program[*other].parent.filter(|_| cx.trait_of(*other).is_none())
            else {
                return false;
            };
            owner.krate == def.krate
                && owner > def
                && Head::of(cx.type_of(owner)) == head
                && overlap(cx, def, owner)
        };
        let ident = cx.program[item].ident;
        if let Some(other) = cx.program.associated(ident.name).find(clashes) {
            let error = rustc(
                "E0592",
                Code::DUPLICATE,
                ident.span,
                format!("`{}` is defined twice", ident.name),
            );
            cx.report(error.label(cx.program[other].ident.span, "here is the other"));
        }
    }
}

/// Each type parameter must be decided by the impl's header.
fn check_constrained(cx: &Context, def: DefId) {
    let header = cx.header(def);
    let mut mentions = Mentions { skips_projections: true, ..Mentions::default() };
    header.types.fold(&mut mentions);
    for condition in &header.conditions {
        if let Clause::Projection(_, _, value) = condition {
            value.fold(&mut mentions);
        }
    }
    for id in cx.generics(def).types.iter().filter(|it| !mentions.params.contains(it)) {
        let ident = cx.program[*id].ident;
        let message = format!("nothing in this impl's header decides `{}`", ident.name);
        cx.report(rustc("E0207", Code::AMBIGUOUS, ident.span, message));
    }
}
