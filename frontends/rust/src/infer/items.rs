//! The rules for declarations: types must meet their bounds, have a size, and use their parameters.

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::Span;

use super::{coherence, impls, report};
use crate::error::rustc;
use crate::hir::{self, Bound, DefId, DefKind, ParamKind, Predicate};
use crate::traits::{Env, Solver};
use crate::ty::{Clause, Context, Flags, Fold, Region, TraitRef, Ty, TyKind, Written};

/// Proves what one declaration needs, under its own bounds.
pub(super) struct Prover<'a> {
    pub cx: &'a Context<'a>,
    pub solver: Solver<'a>,
}

impl Prover<'_> {
    pub(super) fn require(&mut self, goal: Clause, span: Span) {
        let mut goals = Vec::new();
        let goal = self.solver.normalize(goal.erased(), &mut goals);
        goals.push(goal);
        if let Err(failure) = self.solver.solve(goals) {
            report::unsatisfied(self.cx, &self.solver.table, failure, goal, span);
        }
    }

    pub(super) fn well_formed(&mut self, ty: Ty, span: Span) {
        well_formed(self.cx, ty, span).into_iter().for_each(|goal| self.require(goal, span));
    }

    pub(super) fn sized(&mut self, ty: Ty, span: Span) {
        self.well_formed(ty, span);
        self.require(self.cx.sized(ty), span);
    }
}

/// The goals, not yet normalised, that make a type meaningful. Reports a `dyn` that cannot exist.
pub(super) fn well_formed(cx: &Context, ty: Ty, span: Span) -> Vec<Clause> {
    let mut goals = Vec::new();
    ty.erased().walk(&mut |part| match part.kind() {
        TyKind::Adt(def, args) => goals.extend(cx.conditions(def).iter().map(|it| it.subst(args))),
        TyKind::Projection(item, args) => goals.push(Clause::Trait(cx.trait_ref_of(item, args))),
        TyKind::Array(element, _) | TyKind::Slice(element) => goals.push(cx.sized(element)),
        TyKind::Dyn(object) if let Some(obstacle) = cx.dyn_obstacle(object.trait_) => {
            let message = format!("`{}` cannot be used with `dyn`", cx.name(object.trait_));
            cx.report(rustc("E0038", Code::REJECTED, span, message).note(obstacle));
        }
        _ => {}
    });
    goals
}

pub(super) fn check_item(cx: &Context, def: DefId) {
    let item = &cx.program[def];
    if let DefKind::Module | DefKind::Macro | DefKind::AnonymousConst = item.kind {
        return;
    }
    let mut prover = Prover { cx, solver: Solver::new(cx, Env::Of(def)) };
    check_bounds(&mut prover, def);
    match &item.kind {
        DefKind::Struct(fields) | DefKind::Variant(hir::Variant { fields, .. }) => {
            let may_be_unsized = usize::from(matches!(item.kind, DefKind::Struct(_)));
            for (index, (field, &ty)) in fields.list.iter().zip(cx.fields(def)).enumerate() {
                match index + may_be_unsized < fields.list.len() {
                    true => prover.sized(ty, field.ty.span),
                    false => prover.well_formed(ty, field.ty.span),
                }
            }
        }
        DefKind::Function(function) => check_function(&mut prover, def, function),
        DefKind::Static { ty, mutable: false } if def.krate != hir::CrateId::STD => {
            prover.sized(cx.type_of(def), ty.span);
            prover.require(
                Clause::Trait(TraitRef::new(cx.lang("sync"), &[cx.type_of(def)])),
                ty.span,
            );
        }
        DefKind::Const(ty) | DefKind::Static { ty, .. } => prover.sized(cx.type_of(def), ty.span),
        DefKind::Alias(_) => drop(cx.type_of(def)),
        DefKind::Trait(_) => drop(cx.implied_clauses(def)),
        DefKind::Opaque(_) | DefKind::AssociatedType { .. } => drop(cx.item_bounds(def)),
        DefKind::Impl(it) => {
            prover.well_formed(cx.type_of(def), it.self_ty.span);
            coherence::check_impl(cx, def);
            impls::check_impl(&mut prover, def, it);
        }
        _ => {}
    }
    if let DefKind::Struct(_) | DefKind::Enum(_) = item.kind {
        check_finite(cx, def);
        check_parameters_used(cx, def);
        check_discriminants(cx, def);
    }
}

/// The arguments of each bound must meet the bounds of that trait's own parameters.
fn check_bounds(prover: &mut Prover, def: DefId) {
    let cx = prover.cx;
    for predicate in &cx.program[def].generics.predicates {
        let Predicate::Type(subject, bounds) = predicate else { continue };
        let subject = Written::new(cx, def).ty(subject);
        for bound in bounds {
            let Bound::Trait { trait_ref: written, .. } = bound else { continue };
            let TraitRef { def: trait_, args } = Written::new(cx, def).trait_ref(written, subject);
            args.types.iter().for_each(|&ty| prover.well_formed(ty, written.span));
            cx.conditions(trait_)
                .iter()
                .for_each(|it| prover.require(it.subst(args), written.span));
        }
    }
}

fn check_function(prover: &mut Prover, def: DefId, function: &hir::Function) {
    let (cx, signature) = (prover.cx, prover.cx.signature(def));
    let has_body = cx.program.body(def).is_some();
    for (written, &ty) in function.inputs.iter().zip(signature.inputs) {
        if has_body { prover.sized(ty, written.span) } else { prover.well_formed(ty, written.span) }
    }
    match signature.output.kind() {
        TyKind::Dyn(_) if has_body => {
            let error = rustc(
                "E0746",
                Code::REJECTED,
                function.output.span,
                "a `dyn` cannot be returned by value",
            );
            cx.report(error.note("return an `impl Trait`, or a `Box<dyn Trait>`"));
        }
        _ if has_body => prover.sized(signature.output, function.output.span),
        _ => prover.well_formed(signature.output, function.output.span),
    }
    if cx.program.krate(def.krate).main == Some(def) {
        if !signature.inputs.is_empty() || !cx.generics(def).types.is_empty() {
            cx.report(rustc(
                "E0580",
                Code::MISMATCH,
                function.header,
                "`main` takes no parameters",
            ));
        }
        if !signature.output.is_unit() {
            let goal = TraitRef::new(cx.lang("termination"), &[signature.output]);
            prover.require(Clause::Trait(goal), function.output.span);
        }
    }
}

fn check_finite(cx: &Context, adt: DefId) {
    let fields = cx.variants(adt).into_iter().flat_map(|it| cx.fields(it));
    let mut seen = Vec::new();
    if fields.into_iter().any(|&ty| holds_inline(cx, ty.erased(), adt, &mut seen)) {
        let ident = cx.program[adt].ident;
        let message = format!("`{}` contains itself, so it would have infinite size", ident.name);
        let error = rustc("E0072", Code::INFINITE_TYPE, ident.span, message);
        cx.report(error.note("put the inner value in a `Box`, an `Rc` or a `Vec`"));
    }
}

/// Whether a value of type `ty` has an `adt` in it that is not behind a pointer.
fn holds_inline(cx: &Context, ty: Ty, adt: DefId, seen: &mut Vec<Ty>) -> bool {
    /// A type that contains ever larger instances of itself is reported on its own account.
    const MOST_TYPES: usize = 1000;
    let any =
        |types: &[Ty], seen: &mut Vec<Ty>| types.iter().any(|&it| holds_inline(cx, it, adt, seen));
    match ty.kind() {
        TyKind::Adt(def, _) if def == adt => true,
        TyKind::Adt(def, args) if cx.is_lang(def, "unsafe_cell") => any(args.types, seen),
        TyKind::Adt(def, args) if !seen.contains(&ty) && seen.len() < MOST_TYPES => {
            seen.push(ty);
            cx.variants(def).into_iter().any(|it| any(cx.fields(it).erased().subst(args), seen))
        }
        TyKind::Tuple(parts) => any(parts, seen),
        TyKind::Array(element, _) => any(&[element], seen),
        _ => false,
    }
}

/// Collects the parameters that occur in types.
#[derive(Default)]
pub(super) struct Mentions {
    pub params: Vec<hir::ParamId>,
    /// Whether to leave out those that occur only as arguments of associated types.
    pub skips_projections: bool,
}

impl crate::ty::Folder for Mentions {
    fn ty(&mut self, ty: Ty) -> Ty {
        match ty.kind() {
            TyKind::Param(id, _) => self.params.push(id),
            TyKind::Projection(..) if self.skips_projections => {}
            _ => drop(ty.fold_children(self)),
        }
        ty
    }

    fn region(&mut self, region: Region) -> Region {
        if let Region::Param(id, _) = region {
            self.params.push(id);
        }
        region
    }
}

fn check_parameters_used(cx: &Context, adt: DefId) {
    let mut mentions = Mentions::default();
    for variant in cx.variants(adt) {
        if cx.fields(variant).fold(&mut mentions).has(Flags::ERROR) {
            return;
        }
    }
    for clause in cx.predicates(adt).iter() {
        if let Clause::Projection(_, _, value) = clause {
            value.fold(&mut mentions);
        }
    }
    let generics = cx.generics(adt);
    for id in
        generics.regions.iter().chain(&generics.types).filter(|it| !mentions.params.contains(it))
    {
        let param = &cx.program[*id];
        if !matches!(param.kind, ParamKind::Const { .. })
            && !cx.program[adt].attributes.intrinsic
            && !cx.is_lang(adt, "phantom_data")
        {
            let message = format!("the parameter `{}` is never used", param.ident.name);
            let error = rustc("E0392", Code::REJECTED, param.ident.span, message);
            cx.report(error.note("remove it, or add a field of type `PhantomData`"));
        }
    }
}

fn check_discriminants(cx: &Context, adt: DefId) {
    let mut seen = rustc_hash::FxHashSet::default();
    let variants = cx.program[adt].kind.members().iter();
    if let Some(value) = variants.map(|&it| cx.discriminant(it)).find(|&it| !seen.insert(it)) {
        let message = format!("the discriminant `{value}` is given to two variants");
        cx.report(rustc("E0081", Code::DUPLICATE, cx.program[adt].ident.span, message));
    }
}
