//! From written bounds to clauses, associated types and `dyn` types.
//!
//! A bound may name an associated type that another bound provides, so the searches here look at
//! what is written, and lower only the bounds that can have what they look for.

use std::rc::Rc;

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::Span;

use super::{Args, Clause, Context, Fold, Object, Omitted, TraitRef, Ty, TyKind, Written, list};
use crate::error::{rustc, unsupported};
use crate::hir::{
    self, Bound, ConstraintKind, DefId, DefKind, GenericArgs, Ident, Lifetime, ParamId, Predicate,
    Symbol, TypeKind,
};

impl<'p> Context<'p> {
    /// The traits that `def`'s own bounds and `where` clause ask of a parameter.
    fn written_bounds(
        &self,
        def: DefId,
        param: ParamId,
    ) -> impl Iterator<Item = &'p hir::TraitRef> {
        let bounds = self.program[def].generics.predicates.iter().flat_map(move |it| match it {
            Predicate::Type(hir::Type { kind: TypeKind::Param(id), .. }, bounds)
                if *id == param =>
            {
                &bounds[..]
            }
            _ => &[],
        });
        bounds.filter_map(|bound| match bound {
            Bound::Trait { trait_ref, .. } => Some(trait_ref),
            Bound::Outlives(_) => None,
        })
    }

    fn written_supertraits(&self, trait_: DefId) -> impl Iterator<Item = &'p hir::TraitRef> {
        self.written_bounds(trait_, ParamId { owner: trait_, index: 0 })
    }

    /// The trait and then, at any distance, its supertraits.
    pub(crate) fn supertrait_defs(&self, trait_: DefId) -> Vec<DefId> {
        let (mut all, mut next) = (vec![trait_], 0);
        while let Some(&def) = all.get(next) {
            for supertrait in self.written_supertraits(def) {
                if !all.contains(&supertrait.def) {
                    all.push(supertrait.def);
                }
            }
            next += 1;
        }
        all
    }

    pub(super) fn is_own_supertrait(&self, trait_: DefId) -> bool {
        self.written_supertraits(trait_).any(|it| self.supertrait_defs(it.def).contains(&trait_))
    }

    /// The associated types of a trait or an impl.
    pub(crate) fn associated_types(&self, owner: DefId) -> impl Iterator<Item = DefId> {
        let members = self.program[owner].kind.members().iter().copied();
        members.filter(|&it| matches!(self.program[it].kind, DefKind::AssociatedType { .. }))
    }

    /// The associated types of a trait and its supertraits, all of which a `dyn` type fixes.
    pub(crate) fn object_associated_types(&self, trait_: DefId) -> Rc<[DefId]> {
        self.supertrait_defs(trait_).into_iter().flat_map(|it| self.associated_types(it)).collect()
    }

    fn provides_type(&self, trait_: DefId, name: Symbol) -> bool {
        self.object_associated_types(trait_).iter().any(|&it| self.name(it) == name)
    }

    /// Whether every type implements it unless it opts out, so that `dyn` may list it as an extra.
    pub(crate) fn is_auto_trait(&self, trait_: DefId) -> bool {
        matches!(self.lang_name(trait_), "send" | "sync" | "unpin")
    }
}

impl Written<'_> {
    pub(crate) fn predicate(&mut self, predicate: &Predicate, clauses: &mut Vec<Clause>) {
        match predicate {
            Predicate::Type(subject, bounds) => {
                let subject = self.ty(subject);
                self.bounds(subject, bounds, clauses);
            }
            Predicate::Outlives(long, short) => {
                clauses.push(Clause::RegionOutlives(self.region(*long), self.region(*short)));
            }
        }
    }

    pub(crate) fn bounds(&mut self, subject: Ty, bounds: &[Bound], clauses: &mut Vec<Clause>) {
        for bound in bounds {
            match bound {
                Bound::Trait { trait_ref, .. } => self.trait_bound(subject, trait_ref, clauses),
                Bound::Outlives(it) => {
                    clauses.push(Clause::TypeOutlives(subject, self.region(*it)))
                }
            }
        }
    }

    fn trait_bound(&mut self, subject: Ty, written: &hir::TraitRef, clauses: &mut Vec<Clause>) {
        let trait_ref = self.trait_ref(written, subject);
        clauses.push(Clause::Trait(trait_ref));
        for constraint in &written.args.constraints {
            let Ident { name, span } = constraint.ident;
            let Some((item, args)) = self.find_type(trait_ref, name) else {
                let trait_ = self.cx.name(trait_ref.def);
                let message = format!("`{trait_}` has no associated type `{name}`");
                self.cx.report(rustc("E0220", Code::UNBOUND, span, message));
                continue;
            };
            let args = self.args(item, args, &GenericArgs::default(), span, Omitted::Defaults);
            match &constraint.kind {
                ConstraintKind::Equals(ty) => {
                    clauses.push(Clause::Projection(item, args, self.ty(ty)));
                }
                ConstraintKind::Bounds(bounds) => {
                    self.bounds(Ty::new(TyKind::Projection(item, args)), bounds, clauses);
                }
            }
        }
    }

    /// An associated type of a trait or a supertrait, with the arguments of whichever has it.
    fn find_type(&self, trait_ref: TraitRef, name: Symbol) -> Option<(DefId, Args)> {
        let cx = self.cx;
        if let Some(item) = cx.associated_types(trait_ref.def).find(|&it| cx.name(it) == name) {
            return Some((item, trait_ref.args));
        }
        let next =
            cx.written_supertraits(trait_ref.def).find(|it| cx.provides_type(it.def, name))?;
        let mut inner = self.nested(trait_ref.def)?;
        let supertrait = inner.trait_ref(next, cx.identity(trait_ref.def).types[0]);
        inner.find_type(supertrait.subst(trait_ref.args), name)
    }

    /// A reader for a bound that this search needs, unless the search is going in circles.
    fn nested(&self, owner: DefId) -> Option<Written<'_>> {
        let mut inner = Written::new(self.cx, owner);
        inner.depth = self.depth + 1;
        (self.depth < 16).then_some(inner)
    }

    /// `T::Item` or `Self::Item`.
    pub(crate) fn relative(&mut self, base: &hir::Type, ident: Ident, args: &GenericArgs) -> Ty {
        let (cx, name, span) = (self.cx, ident.name, base.span.to(ident.span));
        let base_ty = self.ty(base);
        let mut traits = Vec::new();
        if let TypeKind::SelfType(def) = base.kind {
            traits.extend(cx.impl_trait(def));
        }
        if let TyKind::Param(id, _) = base_ty.kind() {
            if id.index == 0 && matches!(cx.program[id.owner].kind, DefKind::Trait(_)) {
                traits.push(TraitRef { def: id.owner, args: cx.identity(id.owner) });
            }
            for def in std::iter::successors(Some(self.owner), |&it| cx.program.generic_parent(it))
            {
                let is_covered =
                    traits.iter().any(|it| it.def == def && cx.provides_type(def, name));
                let bounds = cx.written_bounds(def, id).filter(|it| cx.provides_type(it.def, name));
                for bound in bounds.filter(|_| !is_covered) {
                    traits.extend(self.nested(def).map(|mut it| it.trait_ref(bound, base_ty)));
                }
            }
        } else if base_ty == Ty::error() {
            return base_ty;
        } else if traits.is_empty() {
            let note = format!("name the trait: `<{} as Trait>::{name}`", cx.show(base_ty));
            let error = rustc("E0223", Code::AMBIGUOUS, span, "ambiguous associated type");
            return self.fail(error.note(note));
        }
        let mut found: Vec<_> = traits.iter().filter_map(|&it| self.find_type(it, name)).collect();
        found.dedup_by_key(|(item, args)| (*item, args.erased()));
        let base = || cx.show(base_ty);
        match found[..] {
            [(item, parent)] => {
                let args = self.args(item, parent, args, span, Omitted::Defaults);
                Ty::new(TyKind::Projection(item, args))
            }
            [] => {
                let message = format!("associated type `{name}` not found for `{}`", base());
                self.fail(rustc("E0220", Code::UNBOUND, ident.span, message))
            }
            _ => {
                let message = format!("several bounds of `{}` have a type `{name}`", base());
                self.fail(rustc("E0221", Code::AMBIGUOUS, span, message))
            }
        }
    }

    /// `dyn Trait`.
    pub(super) fn object(&mut self, bounds: &[Bound], lifetime: Lifetime, span: Span) -> Ty {
        let cx = self.cx;
        let traits = bounds.iter().filter_map(|bound| match bound {
            Bound::Trait { trait_ref, .. } => Some(trait_ref),
            Bound::Outlives(_) => None,
        });
        let (auto, others): (Vec<_>, Vec<_>) = traits.partition(|it| cx.is_auto_trait(it.def));
        if let Some(extra) = others.get(1) {
            let message = "only auto traits can be added to a trait object's trait";
            return self.fail(rustc("E0225", Code::REJECTED, extra.span, message));
        }
        let Some(principal) = others.first().or(auto.first()) else {
            return self.fail(rustc("E0224", Code::REJECTED, span, "`dyn` needs a trait"));
        };

        // The object's own type is not known yet, so the trait's `Self` stands for it.
        let this = cx.identity(principal.def).types[0];
        let mut clauses = Vec::new();
        self.trait_bound(this, principal, &mut clauses);
        let Clause::Trait(TraitRef { def, args }) = clauses[0] else { return Ty::error() };
        if args.types[1..].contains(&this) {
            let message = format!("`dyn {}` must give the argument that is `Self`", cx.name(def));
            return self.fail(rustc("E0393", Code::ARITY, span, message));
        }
        let mut bindings = Vec::new();
        for &item in cx.object_associated_types(def).iter() {
            let value = |clause: &Clause| match *clause {
                Clause::Projection(it, args, ty) if it == item && args.types[0] == this => Some(ty),
                _ => None,
            };
            let inherited = || cx.elaborate(&clauses).iter().find_map(value);
            let Some(ty) = clauses.iter().find_map(value).or_else(inherited) else {
                if !cx.program[item].generics.predicates.is_empty() {
                    return self
                        .fail(unsupported(span, "`dyn` with a conditional associated type"));
                }
                let message = format!("`dyn {}` must specify `{}`", cx.name(def), cx.name(item));
                return self.fail(rustc("E0191", Code::ARITY, principal.span, message));
            };
            bindings.push(ty);
        }
        Ty::new(TyKind::Dyn(Object {
            trait_: def,
            args: Args { types: &args.types[1..], ..args },
            bindings: list(&bindings),
            region: self.region(lifetime),
        }))
    }
}
